from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("friendlies", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="comparison",
            name="rules",
            field=models.PositiveSmallIntegerField(default=1),
        ),
    ]
