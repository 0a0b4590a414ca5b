"""These tables exist already: `competitions` made them."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('competitions', '0001_initial'),
        ('matches', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    models_taken_over = [
        migrations.CreateModel(
            name='Round',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField(help_text='From 1')),
                ('withdrawn', models.JSONField(default=list, help_text='Seedings, when it was drawn')),
                ('disqualified', models.JSONField(default=list, help_text='Seedings, when it was drawn')),
                ('standings', models.JSONField(default=list, help_text='After this round, or so far')),
                ('ranked_tables', models.PositiveIntegerField(default=0, help_text='How many they include')),
                ('ranked_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('competition', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rounds', to='competitions.competition')),
            ],
            options={
                'db_table': 'competitions_round',
                'ordering': ['competition_id', 'number'],
            },
        ),
        migrations.CreateModel(
            name='Table',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField(help_text='From 1')),
                ('drawn', models.JSONField()),
                ('is_bye', models.BooleanField(default=False)),
                ('seated', models.JSONField(default=list, help_text='As drawn, less those who had left')),
                ('rejudged_after', models.PositiveSmallIntegerField(blank=True, help_text='The last round drawn before its result was replaced', null=True)),
                ('match', models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='table', to='matches.match')),
                ('round', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='tables', to='finals.round')),
            ],
            options={
                'db_table': 'competitions_table',
                'ordering': ['round_id', 'number'],
            },
        ),
        migrations.CreateModel(
            name='Rejudge',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('status', models.CharField(choices=[('playing', 'Playing'), ('ready', 'Ready'), ('applied', 'Applied'), ('discarded', 'Discarded')], default='playing', max_length=10)),
                ('reason', models.TextField()),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('competition', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rejudges', to='competitions.competition')),
                ('pool', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='matches.pool')),
                ('requested_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('tables', models.ManyToManyField(related_name='+', to='finals.table')),
            ],
            options={
                'db_table': 'competitions_rejudge',
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='FinalStandings',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('revision', models.PositiveSmallIntegerField(help_text='From 1')),
                ('rows', models.JSONField()),
                ('ending', models.CharField(help_text='A key of `rounds.ENDINGS`', max_length=20)),
                ('reason', models.TextField(blank=True, help_text='The ruling that led to this revision')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('competition', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='final_standings', to='competitions.competition')),
            ],
            options={
                'verbose_name_plural': 'final standings',
                'db_table': 'competitions_finalstandings',
                'ordering': ['competition_id', 'revision'],
                'constraints': [models.UniqueConstraint(fields=('competition', 'revision'), name='one_revision')],
            },
        ),
        migrations.AddConstraint(
            model_name='round',
            constraint=models.UniqueConstraint(fields=('competition', 'number'), name='one_round'),
        ),
        migrations.AddConstraint(
            model_name='table',
            constraint=models.UniqueConstraint(fields=('round', 'number'), name='one_table'),
        ),
    ]

    operations = [migrations.SeparateDatabaseAndState(state_operations=models_taken_over)]
