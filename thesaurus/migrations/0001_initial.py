import django.db.models.deletion
import django.utils.timezone
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Batch',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token', models.UUIDField(default=uuid.uuid4, unique=True)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('origin', models.CharField(choices=[('review', 'in review'), ('spot check', 'in a spot check'), ('audit', 'in the audit'), ('approval', 'as the model suggested'), ('edit', 'by hand'), ('file', 'from a file'), ('undo', 'by undoing')], max_length=10)),
                ('size', models.PositiveIntegerField()),
                ('by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL)),
                ('undoes', models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='undone_by', to='thesaurus.batch')),
            ],
            options={
                'verbose_name_plural': 'batches',
            },
        ),
        migrations.CreateModel(
            name='Domain',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('iri', models.TextField()),
                ('name', models.CharField(max_length=500)),
                ('description', models.TextField(blank=True)),
            ],
            options={
                'ordering': ['name', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='Thesaurus',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200, unique=True)),
                ('slug', models.SlugField(allow_unicode=True, max_length=80, unique=True)),
                ('language', models.CharField(default='en', max_length=35)),
                ('other_languages', models.JSONField(default=list)),
                ('namespace', models.TextField(help_text="The start of every new term's IRI.")),
                ('revision', models.PositiveBigIntegerField(default=0)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
            ],
            options={
                'verbose_name_plural': 'thesauri',
                'ordering': ['name'],
            },
        ),
        migrations.CreateModel(
            name='Change',
            fields=[
                ('batch', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to='thesaurus.batch')),
                ('title', models.TextField()),
                ('subject', models.TextField()),
                ('is_final', models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name='Decision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('state', models.CharField(choices=[('undecided', 'Undecided'), ('assigned', 'Assigned'), ('approved', 'Approved'), ('no domain', 'No Domain'), ('synonym', 'Synonym'), ('rejected', 'Rejected')], max_length=10)),
                ('reason', models.TextField(blank=True)),
                ('confidence', models.FloatField(null=True)),
                ('batch', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='decisions', to='thesaurus.batch')),
                ('previous', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='thesaurus.decision')),
                ('domains', models.ManyToManyField(related_name='decisions', to='thesaurus.domain')),
                ('suggested', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='thesaurus.domain')),
            ],
        ),
        migrations.CreateModel(
            name='Intake',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token', models.UUIDField(default=uuid.uuid4, unique=True)),
                ('name', models.CharField(max_length=200)),
                ('at', models.DateTimeField(auto_now_add=True)),
                ('withdrawn_at', models.DateTimeField(null=True)),
                ('delimiter', models.CharField(default=',', max_length=1)),
                ('header_line', models.PositiveIntegerField(null=True)),
                ('column_names', models.JSONField()),
                ('batch', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, to='thesaurus.batch')),
                ('by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL)),
                ('thesaurus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='intakes', to='thesaurus.thesaurus')),
            ],
            options={
                'ordering': ['-pk'],
            },
        ),
        migrations.CreateModel(
            name='Term',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('iri', models.TextField()),
                ('notation', models.TextField(blank=True)),
                ('label', models.TextField()),
                ('label_language', models.CharField(blank=True, max_length=35)),
                ('sort_key', models.CharField(max_length=500)),
                ('deprecated', models.BooleanField(default=False)),
                ('state', models.CharField(choices=[('undecided', 'Undecided'), ('assigned', 'Assigned'), ('approved', 'Approved'), ('no domain', 'No Domain'), ('synonym', 'Synonym'), ('rejected', 'Rejected')], default='undecided', max_length=10)),
                ('revision', models.PositiveBigIntegerField(default=0)),
                ('broader', models.ManyToManyField(related_name='narrower', to='thesaurus.term')),
                ('decision', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='standing_for', to='thesaurus.decision')),
                ('domains', models.ManyToManyField(related_name='terms', to='thesaurus.domain')),
                ('intake', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='terms', to='thesaurus.intake')),
                ('related', models.ManyToManyField(to='thesaurus.term')),
                ('replaced_by', models.ManyToManyField(related_name='replaces', to='thesaurus.term')),
                ('thesaurus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='terms', to='thesaurus.thesaurus')),
            ],
        ),
        migrations.CreateModel(
            name='Note',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('definition', 'Definition'), ('scopeNote', 'Scope note'), ('example', 'Example'), ('note', 'Note'), ('historyNote', 'History note'), ('editorialNote', 'Editorial note'), ('changeNote', 'Change note')], default='definition', max_length=13)),
                ('language', models.CharField(blank=True, max_length=35)),
                ('text', models.TextField()),
                ('term', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='notes', to='thesaurus.term')),
            ],
        ),
        migrations.CreateModel(
            name='Mapping',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('exactMatch', 'Exact match'), ('closeMatch', 'Close match'), ('broadMatch', 'Broader match'), ('narrowMatch', 'Narrower match'), ('relatedMatch', 'Related match')], max_length=12)),
                ('iri', models.TextField()),
                ('term', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='mappings', to='thesaurus.term')),
            ],
        ),
        migrations.AddField(
            model_name='decision',
            name='synonym_of',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='thesaurus.term'),
        ),
        migrations.AddField(
            model_name='decision',
            name='term',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='decisions', to='thesaurus.term'),
        ),
        migrations.CreateModel(
            name='Label',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('pref', 'Preferred'), ('alt', 'Alternative'), ('hidden', 'Hidden')], default='pref', max_length=6)),
                ('language', models.CharField(blank=True, max_length=35)),
                ('text', models.TextField()),
                ('folded', models.CharField(max_length=500)),
                ('lent_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='lent_labels', to='thesaurus.term')),
                ('term', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='labels', to='thesaurus.term')),
                ('thesaurus', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='labels', to='thesaurus.thesaurus')),
            ],
        ),
        migrations.AddField(
            model_name='domain',
            name='thesaurus',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='domains', to='thesaurus.thesaurus'),
        ),
        migrations.AddField(
            model_name='batch',
            name='thesaurus',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='batches', to='thesaurus.thesaurus'),
        ),
        migrations.CreateModel(
            name='ParentChoice',
            fields=[
                ('change', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to='thesaurus.change')),
            ],
        ),
        migrations.CreateModel(
            name='Edit',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('is_added', models.BooleanField()),
                ('kind', models.CharField(max_length=13)),
                ('language', models.CharField(blank=True, max_length=35)),
                ('text', models.TextField(blank=True)),
                ('other', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='thesaurus.term')),
                ('term', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='edits', to='thesaurus.term')),
                ('change', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='edits', to='thesaurus.change')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.AddField(
            model_name='change',
            name='domain',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='thesaurus.domain'),
        ),
        migrations.AddField(
            model_name='change',
            name='term',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='thesaurus.term'),
        ),
        migrations.CreateModel(
            name='IntakeRow',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('line', models.PositiveIntegerField()),
                ('cells', models.JSONField()),
                ('outcome', models.CharField(blank=True, choices=[('added', 'Added'), ('known', 'Already there'), ('refused', 'Refused')], max_length=7)),
                ('reason', models.TextField(blank=True)),
                ('intake', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='rows', to='thesaurus.intake')),
                ('term', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='intake_rows', to='thesaurus.term')),
            ],
            options={
                'indexes': [models.Index(fields=['intake', 'outcome', 'line'], name='thesaurus_i_intake__c5743f_idx')],
            },
        ),
        migrations.AddIndex(
            model_name='term',
            index=models.Index(fields=['thesaurus', 'sort_key'], name='thesaurus_t_thesaur_9f4370_idx'),
        ),
        migrations.AddIndex(
            model_name='term',
            index=models.Index(fields=['thesaurus', 'deprecated', 'state'], name='thesaurus_t_thesaur_7dadef_idx'),
        ),
        migrations.AddIndex(
            model_name='term',
            index=models.Index(fields=['thesaurus', 'revision'], name='thesaurus_t_thesaur_1bc14d_idx'),
        ),
        migrations.AddConstraint(
            model_name='term',
            constraint=models.UniqueConstraint(models.F('thesaurus'), models.F('iri'), name='term_iri'),
        ),
        migrations.AddIndex(
            model_name='label',
            index=models.Index(fields=['thesaurus', 'folded', 'term'], name='thesaurus_l_thesaur_6003df_idx'),
        ),
        migrations.AddConstraint(
            model_name='domain',
            constraint=models.UniqueConstraint(models.F('thesaurus'), models.F('iri'), name='domain_iri'),
        ),
        migrations.AddIndex(
            model_name='batch',
            index=models.Index(fields=['thesaurus', 'origin'], name='thesaurus_b_thesaur_1fb557_idx'),
        ),
        migrations.AddField(
            model_name='parentchoice',
            name='parent',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='thesaurus.term'),
        ),
        migrations.AddField(
            model_name='parentchoice',
            name='term',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='parent_choices', to='thesaurus.term'),
        ),
    ]
