"""These tables exist already: `competitions` made them."""

import arena.matches.queue
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('competitions', '0001_initial'),
        ('matches', '0001_initial'),
    ]

    models_taken_over = [
        migrations.CreateModel(
            name='Assessment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('opponents', models.JSONField(help_text='Ids of house or reference bots, one per other seat')),
                ('opponent_versions', models.JSONField(default=list, help_text='Fixed when play begins')),
                ('games', models.PositiveIntegerField()),
                ('pass_mark', models.FloatField(help_text='Percentage of opponents to finish ahead of')),
                ('seed', models.BinaryField(default=arena.matches.queue.new_seed)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('finished_at', models.DateTimeField(blank=True, null=True)),
                ('competition', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='assessments', to='competitions.competition')),
                ('pool', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='matches.pool')),
            ],
            options={
                'db_table': 'competitions_assessment',
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Grade',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('result', models.FloatField(blank=True, null=True)),
                ('low', models.FloatField(blank=True, null=True)),
                ('high', models.FloatField(blank=True, null=True)),
                ('faults', models.PositiveIntegerField(default=0, help_text='Games lost to a fault')),
                ('assessment', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='grades', to='grading.assessment')),
                ('entry', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='grades', to='competitions.entry')),
                ('match', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='matches.match')),
            ],
            options={
                'db_table': 'competitions_grade',
                'constraints': [models.UniqueConstraint(fields=('assessment', 'entry'), name='one_grade')],
            },
        ),
    ]

    operations = [migrations.SeparateDatabaseAndState(state_operations=models_taken_over)]
