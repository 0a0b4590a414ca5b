import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('competitions', '0003_field_validators'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='competition',
            name='creator',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='competition',
            name='lifted_by_reveal',
            field=models.JSONField(blank=True, default=list, help_text='Which of the two were set, for the next season'),
        ),
        migrations.AddField(
            model_name='entry',
            name='withdrawn_by_organiser',
            field=models.BooleanField(default=False, help_text='Only they can undo it'),
        ),
        migrations.AddField(
            model_name='member',
            name='disqualified_at',
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name='member',
            name='disqualified_reason',
            field=models.TextField(blank=True),
        ),
    ]
