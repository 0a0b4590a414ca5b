from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("competitions", "0007_rules_from_matches"),
    ]

    operations = [
        migrations.AddField(
            model_name="competition",
            name="allow_compiled",
            field=models.BooleanField(
                db_default=True, default=True, help_text="Uploads may hold files of machine code"
            ),
        ),
        migrations.AddField(
            model_name="competition",
            name="packages",
            field=models.JSONField(
                blank=True,
                db_default=[],
                default=list,
                help_text="What bots may import besides numpy",
            ),
        ),
    ]
