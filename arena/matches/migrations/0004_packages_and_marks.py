from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0003_pool_rules"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="packages",
            field=models.TextField(
                blank=True, db_default="", help_text="Names, with spaces between"
            ),
        ),
        migrations.AddField(
            model_name="worker",
            name="packages",
            field=models.JSONField(
                db_default={},
                help_text="For each that it plays with, the versions of all that it takes",
            ),
        ),
        migrations.AddField(
            model_name="worker",
            name="python",
            field=models.CharField(blank=True, db_default="", max_length=50),
        ),
    ]
