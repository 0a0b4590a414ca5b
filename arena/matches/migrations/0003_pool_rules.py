from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0002_seat_faulted"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="why_cancelled",
            field=models.CharField(
                blank=True,
                db_default="",
                help_text="For all who see it, unlike `error`",
                max_length=500,
            ),
        ),
        migrations.AddField(
            model_name="pool",
            name="rules",
            field=models.PositiveSmallIntegerField(
                blank=True, help_text="Of its matches. Empty: those of its competition", null=True
            ),
        ),
    ]
