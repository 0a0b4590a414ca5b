from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("submissions", "0002_version_entry"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="version",
            name="house_bot",
            field=models.CharField(
                blank=True,
                db_default="",
                help_text="The one that it is a mere copy of",
                max_length=100,
            ),
        ),
        migrations.AddField(
            model_name="version",
            name="is_compiled",
            field=models.BooleanField(
                blank=True, help_text="It holds machine code. Empty: not looked at yet", null=True
            ),
        ),
        migrations.AddIndex(
            model_name="version",
            index=models.Index(
                condition=models.Q(("is_compiled", None)), fields=["id"], name="version_unmarked"
            ),
        ),
    ]
