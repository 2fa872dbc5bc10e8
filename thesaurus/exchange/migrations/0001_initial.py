import django.db.models.deletion
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('thesaurus', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Upload',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('at', models.DateTimeField(auto_now_add=True)),
                ('name', models.CharField(max_length=255)),
                ('content', models.BinaryField()),
                ('by', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL)),
                ('thesaurus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='uploads', to='thesaurus.thesaurus')),
            ],
        ),
        migrations.CreateModel(
            name='Import',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('at', models.DateTimeField(auto_now_add=True)),
                ('name', models.CharField(max_length=255)),
                ('state', models.CharField(choices=[('reading', 'Reading'), ('previewed', 'Previewed'), ('storing', 'Storing'), ('done', 'Done')], default='reading', max_length=9)),
                ('starts_thesaurus', models.BooleanField(default=False)),
                ('options', models.JSONField(default=dict)),
                ('report', models.JSONField(default=dict)),
                ('problem', models.TextField(blank=True)),
                ('by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL)),
                ('thesaurus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='imports', to='thesaurus.thesaurus')),
                ('upload', models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, to='exchange.upload')),
            ],
            options={
                'ordering': ['-at'],
            },
        ),
        migrations.CreateModel(
            name='Edition',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('is_rdf', models.BooleanField()),
                ('grouping', models.TextField()),
                ('packed_vocabulary', models.BinaryField()),
                ('packed_triples', models.BinaryField()),
                ('prefixes', models.JSONField(default=dict)),
                ('thesaurus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='editions', to='thesaurus.thesaurus')),
            ],
            options={
                'constraints': [models.UniqueConstraint(models.F('thesaurus'), models.F('is_rdf'), name='edition_once')],
            },
        ),
    ]
