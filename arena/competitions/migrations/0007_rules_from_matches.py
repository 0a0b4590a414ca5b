"""Reads each competition's rules from its matches, which have always had theirs.

Earlier releases went on under new rules with no notice, so a pool may hold results of several.
"""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F, Max, Q, QuerySet

import games


def installed_rules(name: str) -> int | None:
    try:
        return games.get(name).rules
    except games.SetupError:
        return None


def rules_in(matches: QuerySet[Any]) -> list[int]:
    """The versions, in the order in which they were last played."""
    last = matches.order_by().values("rules").annotate(last=Max("pk")).order_by("last")
    return [row["rules"] for row in last]


def pinned(played: list[int], installed: int | None) -> int:
    """Of several, one that is not installed, so that the organisers are asked what to do."""
    return next((rules for rules in played if rules != installed), played[0])


def pin_rules(apps: Apps, schema_editor: object) -> None:
    Match = apps.get_model("matches", "Match")
    for competition in apps.get_model("competitions", "Competition").objects.all():
        installed = installed_rules(competition.game)
        on_ladder = rules_in(Match.objects.filter(pool=competition.ladder_id))
        checks = Match.objects.filter(kind="check", seats__bot__entry__competition=competition)
        competition.rules = (on_ladder or rules_in(checks) or [installed or 1])[-1]
        if competition.status in ("open", "starting"):
            for rules in on_ladder[:-1]:
                set_apart(apps, competition, rules)
            if on_ladder[:-1]:
                count_again(apps, competition.ladder)
            recheck(apps, competition, checks)
        else:
            pin_finals(apps, competition, installed)
        competition.rules_noted_at = competition.created_at
        competition.save(update_fields=["rules", "rules_noted_at"])


def pin_finals(apps: Apps, competition: Any, installed: int | None) -> None:
    matches = apps.get_model("matches", "Match").objects
    assessments = apps.get_model("grading", "Assessment").objects.filter(competition=competition)
    in_finals = Q(pool=competition.finals_id)
    if competition.status == "running":
        if played := rules_in(matches.filter(in_finals | Q(pool__in=assessments.values("pool")))):
            competition.rules = pinned(played, installed)
        return
    competition.rules = (rules_in(matches.filter(in_finals)) or [competition.rules])[-1]
    for assessment in assessments:
        if played := rules_in(matches.filter(pool=assessment.pool_id)):
            assessment.pool.rules = pinned(played, installed)
            assessment.pool.save(update_fields=["rules"])


def set_apart(apps: Apps, competition: Any, rules: int) -> None:
    """Gives the ladder's matches of earlier rules a ladder of their own."""
    pool = apps.get_model("matches", "Pool").objects.create()
    matches = apps.get_model("matches", "Match").objects
    matches.filter(pool=competition.ladder_id, rules=rules).update(pool=pool)
    matches.filter(pool=pool).exclude(status="finished").update(
        status="failed", cancelled=True, held_until=None
    )
    for scale in apps.get_model("standings", "Scale").objects.filter(pool=competition.ladder_id):
        scale.pool = pool
        scale.save(force_insert=True)
    count_again(apps, pool)
    seats = apps.get_model("matches", "Seat").objects.filter(match__pool=pool).exclude(bot=None)
    latest = seats.order_by().values("bot").annotate(latest=Max("version"))
    last = matches.filter(pool=pool).latest("pk")
    competition.earlier_ladders.create(
        number=competition.earlier_ladders.count() + 1,
        pool=pool,
        rules=rules,
        players=competition.players,
        options=competition.options,
        versions=[row["latest"] for row in latest],
        reason=f"The game's rules changed. These games were played under version {rules}.",
        ended_at=last.finished_at or last.created_at,
    )


def count_again(apps: Apps, pool: Any) -> None:
    """The scheduler then rates the pool from its stored results."""
    for name in ("Rating", "RunningSums", "RatingPoint"):
        apps.get_model("standings", name).objects.filter(pool=pool).delete()
    apps.get_model("standings", "ClassicTurn").objects.filter(match__pool=pool).delete()
    apps.get_model("matches", "Match").objects.filter(pool=pool).update(counted=False)


def recheck(apps: Apps, competition: Any, checks: QuerySet[Any]) -> None:
    """Those that play, or wait for a verdict, with a check under other rules."""
    Recheck = apps.get_model("competitions", "Recheck")
    stale = apps.get_model("submissions", "Version").objects.filter(
        Q(bot__playing=F("pk"), bot__retired_at=None) | Q(status="checking"),
        seats__match__in=checks.exclude(rules=competition.rules),
    )
    for version in set(stale.values_list("pk", flat=True)):
        Recheck.objects.create(competition=competition, version_id=version)


class Migration(migrations.Migration):
    dependencies = [
        ("competitions", "0006_rules_and_restarts"),
        ("grading", "0002_field_validators"),
        ("matches", "0003_pool_rules"),
        ("standings", "0002_pardoned_until"),
    ]

    operations = [migrations.RunPython(pin_rules, migrations.RunPython.noop)]
