from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("operations", "0002_sent_forms"),
    ]

    operations = [
        migrations.AddField(
            model_name="scheduler",
            name="rules",
            field=models.JSONField(default=dict, help_text="The latest that it has, by game"),
        ),
    ]
