"""Fills the fields of the last migration from the audit log, which alone recorded these things."""

from django.apps.registry import Apps
from django.db import migrations


def read_the_audit_log(apps: Apps, schema_editor: object) -> None:
    Entry, Member = (apps.get_model("competitions", name) for name in ("Entry", "Member"))
    for competition in apps.get_model("competitions", "Competition").objects.all():
        events = competition.audit_events.order_by("pk")
        if created := events.filter(action="create").first():
            competition.creator_id = created.actor_id
        if events.filter(action="reveal", text="Everything").exists():
            # The log does not say which was set. A copy that hides too much loses nothing.
            competition.lifted_by_reveal = ["hide_practice", "hide_results"]
        competition.save(update_fields=["creator", "lifted_by_reveal"])

        withdrawn_by = dict(events.filter(action="withdraw").values_list("text", "actor"))
        retired = Entry.objects.filter(
            competition=competition, role="entrant", bot__retired_at__isnull=False
        )
        for entry in retired.select_related("bot__owner"):
            actor = withdrawn_by.get(f"{entry.bot.owner.username}/{entry.bot.name}")
            is_teammate = entry.team_id and Member.objects.filter(team=entry.team_id, user=actor)
            if actor not in (None, entry.bot.owner_id) and not is_teammate:
                entry.withdrawn_by_organiser = True
                entry.save(update_fields=["withdrawn_by_organiser"])


class Migration(migrations.Migration):
    dependencies = [("competitions", "0004_rulings_and_creator")]

    operations = [migrations.RunPython(read_the_audit_log, migrations.RunPython.noop)]
