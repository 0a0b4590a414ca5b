import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('competitions', '0005_read_the_audit_log'),
        ('matches', '0002_seat_faulted'),
        ('submissions', '0002_version_entry'),
    ]

    operations = [
        migrations.AddField(
            model_name='competition',
            name='declined_rules',
            field=models.PositiveSmallIntegerField(blank=True, help_text='Installed since, and an organiser chose to go on without', null=True),
        ),
        migrations.AddField(
            model_name='competition',
            name='new_rules',
            field=models.PositiveSmallIntegerField(blank=True, help_text='Installed since, and play waits for an organiser', null=True),
        ),
        migrations.AddField(
            model_name='competition',
            name='rules',
            field=models.PositiveSmallIntegerField(default=1, help_text='The version that it plays'),
        ),
        migrations.AddField(
            model_name='competition',
            name='rules_noted_at',
            field=models.DateTimeField(default=django.utils.timezone.now, help_text='When one of these three last changed'),
        ),
        migrations.AlterField(
            model_name='competition',
            name='limits',
            field=models.JSONField(blank=True, default=dict, help_text='time_ms, move_ms, load_ms, memory_mb and log_kb'),
        ),
        migrations.CreateModel(
            name='Recheck',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('status', models.CharField(choices=[('due', 'Due'), ('queued', 'Queued'), ('failed', 'Failed')], db_index=True, default='due', max_length=10)),
                ('was_chosen', models.BooleanField(default=False, help_text='Its owner went back to it, so a failure earns no extension')),
                ('competition', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rechecks', to='competitions.competition')),
                ('version', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='recheck', to='submissions.version')),
            ],
        ),
        migrations.CreateModel(
            name='EarlierLadder',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField(help_text='From 1')),
                ('rules', models.PositiveSmallIntegerField()),
                ('players', models.PositiveSmallIntegerField()),
                ('options', models.JSONField()),
                ('versions', models.JSONField(help_text='Ids of those that were playing')),
                ('reason', models.TextField()),
                ('ended_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('competition', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='earlier_ladders', to='competitions.competition')),
                ('finals', models.OneToOneField(blank=True, help_text='Given up with it', null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='matches.pool')),
                ('pool', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, related_name='earlier_ladder', to='matches.pool')),
            ],
            options={
                'ordering': ['-id'],
                'constraints': [models.UniqueConstraint(fields=('competition', 'number'), name='one_earlier_ladder')],
            },
        ),
    ]
