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
            name='Correction',
            fields=[
                ('term', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to='thesaurus.term')),
                ('words', models.TextField(blank=True)),
                ('struck', models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name='Gate',
            fields=[
                ('source', models.CharField(max_length=40, primary_key=True, serialize=False)),
                ('open_at', models.FloatField(default=0)),
                ('busy_until', models.FloatField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='ParentSuggestion',
            fields=[
                ('term', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='parent_suggestion', serialize=False, to='thesaurus.term')),
                ('ranked', models.JSONField()),
                ('revision', models.PositiveBigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name='Corpus',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.UUIDField(default=uuid.uuid4, unique=True)),
                ('name', models.CharField(max_length=255)),
                ('passage_count', models.PositiveIntegerField(default=0)),
                ('at', models.DateTimeField(auto_now_add=True)),
                ('thesaurus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='corpora', to='thesaurus.thesaurus')),
            ],
            options={
                'verbose_name_plural': 'corpora',
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Lease',
            fields=[
                ('term', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to='thesaurus.term')),
                ('until', models.DateTimeField()),
                ('reviewer', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='leases', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='NearMatch',
            fields=[
                ('term', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='near_match', serialize=False, to='thesaurus.term')),
                ('label', models.TextField()),
                ('other', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='thesaurus.term')),
            ],
            options={
                'verbose_name_plural': 'near matches',
            },
        ),
        migrations.CreateModel(
            name='PassageBlock',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('passages', models.JSONField()),
                ('corpus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='blocks', to='classifier.corpus')),
            ],
        ),
        migrations.CreateModel(
            name='TrainedModel',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('revision', models.PositiveBigIntegerField()),
                ('at', models.DateTimeField(auto_now_add=True)),
                ('domain_keys', models.JSONField()),
                ('example_count', models.PositiveIntegerField()),
                ('accepting', models.BooleanField()),
                ('expected_precision', models.FloatField(null=True)),
                ('note', models.TextField(blank=True)),
                ('arrays', models.BinaryField()),
                ('thesaurus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='trained_models', to='thesaurus.thesaurus')),
            ],
        ),
        migrations.CreateModel(
            name='Setup',
            fields=[
                ('thesaurus', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to='thesaurus.thesaurus')),
                ('method', models.CharField(default='hybrid', max_length=20)),
                ('weighting', models.CharField(default='sf-icf', max_length=20)),
                ('similarity', models.CharField(default='gravity', max_length=20)),
                ('target_precision', models.FloatField(default=0.95)),
                ('sources', models.JSONField(default=list)),
                ('snippets_per_term', models.PositiveSmallIntegerField(default=10)),
                ('by_qualifier', models.BooleanField(default=True)),
                ('hint', models.CharField(blank=True, max_length=100)),
                ('wikipedia_declined', models.BooleanField(default=False)),
                ('unknown_count', models.PositiveIntegerField(default=0)),
                ('matched_revision', models.PositiveBigIntegerField(default=0)),
                ('searched_revision', models.PositiveBigIntegerField(default=0)),
                ('model', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='classifier.trainedmodel')),
            ],
        ),
        migrations.CreateModel(
            name='WebSetup',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('source', models.CharField(max_length=40)),
                ('setting', models.TextField(blank=True)),
                ('failures', models.PositiveSmallIntegerField(default=0)),
                ('paused', models.TextField(blank=True)),
                ('thesaurus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='web_setups', to='thesaurus.thesaurus')),
            ],
        ),
        migrations.CreateModel(
            name='StoredReply',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=32)),
                ('limit', models.PositiveSmallIntegerField()),
                ('found', models.JSONField()),
                ('web', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='replies', to='classifier.websetup')),
            ],
            options={
                'verbose_name_plural': 'stored replies',
            },
        ),
        migrations.CreateModel(
            name='Search',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('rank', models.PositiveSmallIntegerField(choices=[(0, 'Asked For'), (1, 'First Example'), (2, 'Undecided'), (3, 'Decided'), (4, 'Failed Before')])),
                ('attempts', models.PositiveSmallIntegerField(default=0)),
                ('term', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='searches', to='thesaurus.term')),
                ('web', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='searches', to='classifier.websetup')),
            ],
            options={
                'verbose_name_plural': 'searches',
            },
        ),
        migrations.CreateModel(
            name='Evidence',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('source', models.CharField(max_length=40)),
                ('query', models.TextField()),
                ('limit', models.PositiveSmallIntegerField()),
                ('outcome', models.CharField(choices=[('found', 'found'), ('empty', 'empty'), ('failed', 'failed')], max_length=6)),
                ('failure', models.CharField(blank=True, choices=[('try later', 'try later'), ('needs operator', 'needs operator'), ('invalid term', 'invalid term')], max_length=14)),
                ('is_telling', models.BooleanField(default=False)),
                ('found', models.JSONField(default=list)),
                ('error', models.TextField(blank=True)),
                ('revision', models.PositiveBigIntegerField(db_index=True)),
                ('at', models.DateTimeField(auto_now_add=True)),
                ('term', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='evidence', to='thesaurus.term')),
            ],
            options={
                'verbose_name_plural': 'evidence',
                'indexes': [models.Index(fields=['outcome', 'term'], name='classifier__outcome_fb8eba_idx'), models.Index(fields=['term', 'is_telling'], name='classifier__term_id_6210dd_idx')],
                'constraints': [models.UniqueConstraint(models.F('term'), models.F('source'), name='evidence_once')],
            },
        ),
        migrations.CreateModel(
            name='Report',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('group', 'Groups'), ('audit', 'Misfiled'), ('evaluate', 'Quality')], max_length=10)),
                ('at', models.DateTimeField(auto_now=True)),
                ('example_count', models.PositiveIntegerField()),
                ('data', models.JSONField()),
                ('thesaurus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='reports', to='thesaurus.thesaurus')),
            ],
            options={
                'constraints': [models.UniqueConstraint(models.F('thesaurus'), models.F('kind'), name='report_once')],
            },
        ),
        migrations.CreateModel(
            name='Skip',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField(auto_now=True)),
                ('reviewer', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='skips', to=settings.AUTH_USER_MODEL)),
                ('term', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='skips', to='thesaurus.term')),
            ],
            options={
                'constraints': [models.UniqueConstraint(models.F('term'), models.F('reviewer'), name='skip_once')],
            },
        ),
        migrations.CreateModel(
            name='Suggestion',
            fields=[
                ('term', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to='thesaurus.term')),
                ('confidence', models.FloatField()),
                ('runners_up', models.JSONField(default=list)),
                ('also_count', models.PositiveSmallIntegerField(default=0)),
                ('route', models.CharField(choices=[('accept', 'accept'), ('review', 'review'), ('out-of-topic', 'out-of-topic')], max_length=12)),
                ('priority', models.FloatField()),
                ('domain', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='suggestions', to='thesaurus.domain')),
                ('thesaurus', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='suggestions', to='thesaurus.thesaurus')),
            ],
            options={
                'indexes': [models.Index(fields=['thesaurus', 'route', '-priority', 'term'], name='classifier__thesaur_1d09b0_idx'), models.Index(fields=['thesaurus', 'route', 'domain', '-confidence', 'term'], name='classifier__thesaur_d1fef3_idx')],
            },
        ),
        migrations.CreateModel(
            name='Unticked',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('batch', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='thesaurus.batch')),
                ('domain', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='unticked', to='thesaurus.domain')),
                ('term', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='thesaurus.term')),
            ],
            options={
                'constraints': [models.UniqueConstraint(models.F('domain'), models.F('term'), name='unticked_once')],
            },
        ),
        migrations.CreateModel(
            name='Vector',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('encoder', models.CharField(max_length=100)),
                ('data', models.BinaryField()),
                ('term', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='vectors', to='thesaurus.term')),
            ],
            options={
                'constraints': [models.UniqueConstraint(models.F('term'), models.F('encoder'), name='vector_once')],
            },
        ),
        migrations.AddConstraint(
            model_name='websetup',
            constraint=models.UniqueConstraint(models.F('thesaurus'), models.F('source'), name='web_setup_once'),
        ),
        migrations.AddConstraint(
            model_name='storedreply',
            constraint=models.UniqueConstraint(models.F('web'), models.F('key'), name='reply_once'),
        ),
        migrations.AddIndex(
            model_name='search',
            index=models.Index(fields=['web', 'rank', 'attempts', 'term'], name='classifier__web_id_61c3c1_idx'),
        ),
        migrations.AddConstraint(
            model_name='search',
            constraint=models.UniqueConstraint(models.F('term'), models.F('web'), name='search_once'),
        ),
    ]
