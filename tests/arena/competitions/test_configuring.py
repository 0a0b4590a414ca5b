from importlib import import_module

import pytest
from django.apps import apps

from arena.competitions import access, configuring, entering, organisers
from arena.competitions.models import Competition
from arena.errors import InvalidField, Refused
from arena.finals.revealing import reveal_all
from arena.grading import assessments
from arena.ladders.open import open_ladder
from arena.lifecycle import control, progress
from arena.lifecycle.seasons import copy_competition
from tests.arena.competitions import events


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("slug", "no-thanks"),
        ("slug", "a b"),
        ("name", " "),
        ("name", "a\0b"),
        ("description", "\ud800"),
        ("game", "chess"),
        ("players", 2),
        ("players", 10**30),
        ("options", {"chips": 0}),
        ("options", ["chips"]),
        ("limits", {"time_ms": "fast"}),
        ("limits", {"cores": 2}),
        ("format", "league"),
        ("budget", 0),
        ("k_factor", float("nan")),
        ("filler", "nobody"),
        ("deadline", events.hours(-1)),
    ],
)
def test_a_bad_setting_is_refused_by_name(organiser, field, value):
    with pytest.raises(InvalidField) as refusal:
        events.create(organiser, **{field: value})
    assert refusal.value.field == field


def test_a_slug_is_taken_in_any_case(organiser):
    events.create(organiser)
    with pytest.raises(InvalidField, match="Another competition"):
        events.create(organiser, slug="CUP")


def test_only_organisers_create_and_each_manages_only_their_own(organiser, owner, outsider):
    with pytest.raises(Refused, match="Only organisers"):
        events.create(owner)
    cup, ladder = events.create(organiser), open_ladder("no-thanks")
    outsider.is_organiser = True
    organisers.add_organiser(cup, organiser, owner)
    assert {*access.managed_competitions(outsider)} == {ladder}
    assert {*access.managed_competitions(owner)} == {cup}
    organisers.remove_organiser(cup, organiser, organiser)
    with pytest.raises(Refused, match="at least one"):
        organisers.remove_organiser(cup, owner, owner)


@pytest.mark.pitfall("mixed table sizes")
def test_the_table_size_is_fixed_by_the_first_entry(organiser, owner):
    cup = events.create(organiser)
    old_ladder = cup.ladder
    configuring.update_competition(cup, organiser, players=5)
    assert cup.players == 5 and cup.ladder != old_ladder
    events.enter(cup, owner)
    with pytest.raises(InvalidField, match="once there are entries"):
        configuring.update_competition(cup, organiser, players=4)


def test_an_assessment_is_never_left_with_opponents_for_another_table_size(organiser):
    cup = events.create(organiser)
    assessment = assessments.add_assessment(
        cup, organiser, "Basic", assessments.possible_opponents(cup)[:1], 50
    )
    with pytest.raises(InvalidField, match="Remove the assessments"):
        configuring.update_competition(cup, organiser, players=5)
    assessments.remove_assessment(assessment, organiser)
    configuring.update_competition(cup, organiser, players=5)
    assert cup.players == 5


def test_once_the_finals_begin_only_words_and_visibility_change(organiser, owner):
    cup = events.create(organiser)
    events.enter(cup, owner)
    control.start(cup, organiser)
    progress.advance_all()
    configuring.update_competition(cup, organiser, name="Grand Cup", format="round-robin")
    assert cup.audit_events.first().text == "name: Cup → Grand Cup"
    with pytest.raises(InvalidField, match="once the finals have begun"):
        configuring.update_competition(cup, organiser, prize_places=1)


def test_a_copy_has_the_settings_and_organisers_but_its_own_secrets(organiser, owner, teammate):
    cup = events.create(organiser, "swiss", options={"chips": 7}, deadline=events.hours(1))
    organisers.add_organiser(cup, organiser, teammate)
    events.enter(cup, owner)
    copy, _ = copy_competition(cup, organiser, slug="cup-2")
    assert (copy.format, copy.options, copy.deadline) == ("swiss", {"chips": 7}, None)
    assert {*copy.organisers.all()} == {organiser, teammate}
    assert copy.seed_hash != cup.seed_hash and copy.join_code != cup.join_code
    assert not copy.entries.entrants().exists() and not copy.members.exists()


def test_an_upgrade_finds_creator_reveal_and_withdrawals_in_the_audit_log(organiser, owner):
    cup = events.create(organiser, hide_results=True)
    withdrawn, retired = (events.enter(cup, owner, name=name) for name in ("one", "two"))
    entering.withdraw(withdrawn, organiser)
    entering.retire(owner, retired.bot)
    reveal_all(cup, organiser)
    Competition.objects.update(creator=None, lifted_by_reveal=[])
    cup.entries.update(withdrawn_by_organiser=False)
    migration = import_module("arena.competitions.migrations.0005_read_the_audit_log")
    migration.read_the_audit_log(apps, None)
    assert events.fresh(cup).creator == organiser and "hide_results" in cup.lifted_by_reveal
    assert cup.entries.get(withdrawn_by_organiser=True) == withdrawn
