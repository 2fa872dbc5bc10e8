import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('classifier', '0001_initial'),
        ('thesaurus', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Document',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200)),
                ('set_name', models.CharField(blank=True, max_length=200)),
                ('at', models.DateTimeField(auto_now_add=True)),
                ('state', models.CharField(choices=[('waiting', 'Waiting'), ('ready', 'Ready'), ('refused', 'Refused')], default='waiting', max_length=7)),
                ('error', models.TextField(blank=True)),
                ('digest', models.CharField(blank=True, max_length=64)),
                ('word_count', models.PositiveIntegerField(default=0)),
                ('warnings', models.JSONField(default=list)),
                ('method', models.CharField(default='refined', max_length=20)),
                ('depth', models.PositiveSmallIntegerField(default=3)),
                ('corrections', models.JSONField(default=dict)),
                ('namings', models.JSONField(default=list)),
                ('build', models.UUIDField(null=True)),
                ('outline', models.JSONField(default=list)),
                ('confidence', models.FloatField(null=True)),
                ('by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL)),
                ('domain', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='documents', to='thesaurus.domain')),
                ('passage', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, to='classifier.passageblock')),
                ('suggested', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='thesaurus.domain')),
                ('thesaurus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='documents', to='thesaurus.thesaurus')),
            ],
            options={
                'ordering': ['-pk'],
            },
        ),
        migrations.CreateModel(
            name='Content',
            fields=[
                ('document', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to='concepts.document')),
                ('suffix', models.CharField(blank=True, max_length=10)),
                ('file', models.BinaryField(null=True)),
                ('text', models.TextField(blank=True)),
                ('graph', models.JSONField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name='Dismissal',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=200)),
                ('label', models.TextField()),
                ('thesaurus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='dismissals', to='thesaurus.thesaurus')),
            ],
            options={
                'ordering': ['-pk'],
            },
        ),
        migrations.CreateModel(
            name='Library',
            fields=[
                ('thesaurus', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to='thesaurus.thesaurus')),
                ('method', models.CharField(blank=True, max_length=20)),
                ('telling', models.JSONField(default=dict)),
                ('corpus', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, to='classifier.corpus')),
            ],
            options={
                'verbose_name_plural': 'libraries',
            },
        ),
        migrations.CreateModel(
            name='Phrase',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=200)),
                ('label', models.TextField()),
                ('uses', models.PositiveIntegerField()),
                ('weight', models.FloatField()),
                ('stands_alone', models.BooleanField()),
                ('sentences', models.JSONField()),
                ('document', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='phrases', to='concepts.document')),
            ],
        ),
        migrations.AddIndex(
            model_name='document',
            index=models.Index(fields=['thesaurus', 'state'], name='concepts_do_thesaur_c12595_idx'),
        ),
        migrations.AddIndex(
            model_name='document',
            index=models.Index(fields=['thesaurus', 'digest'], name='concepts_do_thesaur_5d380a_idx'),
        ),
        migrations.AddConstraint(
            model_name='dismissal',
            constraint=models.UniqueConstraint(models.F('thesaurus'), models.F('key'), name='dismissal_once'),
        ),
        migrations.AddIndex(
            model_name='phrase',
            index=models.Index(fields=['document', 'key'], name='concepts_ph_documen_c7d875_idx'),
        ),
        migrations.AddIndex(
            model_name='phrase',
            index=models.Index(fields=['key'], name='concepts_ph_key_037b22_idx'),
        ),
    ]
