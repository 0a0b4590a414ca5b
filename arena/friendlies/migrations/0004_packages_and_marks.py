from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("friendlies", "0003_rules_from_batches"),
    ]

    operations = [
        migrations.AddField(
            model_name="comparison",
            name="packages",
            field=models.JSONField(db_default=[], default=list),
        ),
    ]
