from django.apps.registry import Apps
from django.db import migrations


def pin_rules(apps: Apps, schema_editor: object) -> None:
    """One that is running and already mixes rules can give no honest verdict."""
    Match = apps.get_model("matches", "Match")
    for comparison in apps.get_model("friendlies", "Comparison").objects.all():
        sides = list(comparison.batches.order_by("number").values_list("new", "old"))
        matches = Match.objects.filter(pk__in=[pk for pair in sides for pk in pair])
        if not (played := list(matches.order_by("pk").values_list("rules", flat=True))):
            continue
        comparison.rules = played[0]
        if comparison.status == "running" and len(set(played)) > 1:
            comparison.status = "failed"
            matches.update(sealed=False)
            matches.exclude(status="finished").update(status="failed", cancelled=True)
        comparison.save(update_fields=["rules", "status"])


class Migration(migrations.Migration):
    dependencies = [("friendlies", "0002_comparison_rules")]

    operations = [migrations.RunPython(pin_rules, migrations.RunPython.noop)]
