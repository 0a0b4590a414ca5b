"""`finals` and `grading` own these models now. No table changes."""

from django.apps.registry import Apps
from django.db import migrations

MOVED = {
    "finals": ["finalstandings", "rejudge", "table", "round"],
    "grading": ["grade", "assessment"],
}


def move_content_types(apps: Apps, schema_editor: object) -> None:
    """So that their permissions are not made a second time."""
    types = apps.get_model("contenttypes", "ContentType").objects
    for app, names in MOVED.items():
        types.filter(app_label="competitions", model__in=names).update(app_label=app)


class Migration(migrations.Migration):
    dependencies = [
        ("competitions", "0001_initial"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("finals", "0001_from_competitions"),
        ("grading", "0001_from_competitions"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.DeleteModel(name) for names in MOVED.values() for name in names
            ]
        ),
        migrations.RunPython(move_content_types),
    ]
