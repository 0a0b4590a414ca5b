"""Earlier results had one match each, and assessments came in the order in which they were made."""

from collections import Counter
from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def fill(apps: Any, schema_editor: Any) -> None:
    own_match = apps.get_model("matches", "Match").objects.filter(pk=OuterRef("match"))
    measured = apps.get_model("grading", "Grade").objects.exclude(result=None)
    measured.update(games=Subquery(own_match.values("games")))

    steps: Counter[int] = Counter()
    for assessment in apps.get_model("grading", "Assessment").objects.order_by("position", "pk"):
        steps[assessment.competition_id] += 1
        assessment.position = steps[assessment.competition_id]
        assessment.save(update_fields=["position"])


class Migration(migrations.Migration):
    dependencies = [("grading", "0005_marks")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
