import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.competitions import entering, membership, teams
from arena.competitions.models import Member
from arena.errors import Refused
from arena.finals import freezing, state
from arena.finals.formats import Placing
from arena.grading import assessments, releasing
from arena.grading.adjustments import adjust
from arena.grading.models import Assessment, Marking
from arena.grading.rank_points import set_rank_points
from arena.grading.sheet import sheet
from arena.lifecycle import control
from arena.lifecycle.seasons import copy_competition
from arena.submissions.models import Version
from tests.arena.competitions import events
from tests.arena.competitions.events import fresh
from tests.arena.grading.classes import add, column, finish, give


@pytest.fixture
def cup(organiser):
    return events.create(organiser, team_size=2)


def bands(*pairs):
    return [{"to_place": place, "points": points} for place, points in pairs]


@pytest.mark.parametrize(
    ("result", "at_mark", "on_scale"),
    [(0, 0, 0), (40, 0, 0), (59.99, 0, 6.66), (60, 10, 6.67), (70, 10, 10), (100, 10, 10)],
)
def test_points_come_at_the_pass_mark_or_on_a_scale(result, at_mark, on_scale):
    assert Assessment(pass_mark=60, points=10).points_for(result) == at_mark
    scaled = Assessment(pass_mark=60, points=10, scale_from=40, scale_to=70)
    assert scaled.points_for(result) == on_scale


def test_no_result_yet_is_none_and_none_ever_is_zero(cup, organiser):
    good, gone, cheat = (events.enter(cup, name) for name in ("good", "gone", "cheat"))
    Member.objects.create(competition=cup, on_roster=True, name="absent")
    entering.withdraw(gone, organiser)
    test = add(cup, points=10)
    assert set(column(cup, "total").values()) == {None}

    finish(cup, {good: 1, cheat: 2})
    assert column(cup, "total") == {"absent": 0, "good": None, "gone": 0, "cheat": None}
    give(test, {good: 70, cheat: 90})
    cup.members.filter(user__username="cheat").update(disqualified_at=events.hours(0))
    assert column(cup, "points") == {"absent": [0], "good": [10], "gone": [0], "cheat": [0]}
    assessments.change_assessment(test, organiser, points=4, scale_from=50, scale_to=90)
    assert (column(cup, "total")["good"], sheet(cup).possible) == (2, 4)


def test_the_sheet_and_the_student_have_one_name_for_a_close_result(cup, organiser, client):
    entry, test = events.enter(cup, "ann"), add(cup)
    finish(cup, {entry: 1})
    give(test, {entry: 59.5})
    releasing.release(cup, organiser)
    for reader, page in [(organiser, "manage/grading/"), (entry.bot.owner, "marks/")]:
        client.force_login(reader)
        assert ">close miss<" in client.get(f"/competitions/cup/{page}").text


def test_a_cancelled_competition_gives_no_totals(cup, organiser, client):
    entry, test = events.enter(cup, "ann"), add(cup)
    freezing.freeze(cup)
    give(test, {entry: 90})
    releasing.release(cup, organiser)
    control.cancel(cup, organiser)
    assert column(cup, "total") == {"ann": None}
    assert releasing.own_marks(cup, entry.bot.owner) is None
    client.force_login(organiser)
    page = client.get(f"/competitions/cup/manage/grading/people/{cup.members.get().pk}/").text
    assert "ann has no marks" in page and "to come" not in page


def test_an_entrant_takes_one_place_and_ties_share_the_better(cup, organiser):
    first, second = (events.enter(cup, "ann", name=name) for name in "ab")
    bob, cat, dan, _ = (events.enter(cup, name) for name in ("bob", "cat", "dan", "out"))
    set_rank_points(cup, organiser, bands((3, 5), (1, 10)))
    assert set(column(cup, "rank_points").values()) == {None}

    finish(cup, {first: 1, second: 2, bob: 3, cat: 3, dan: 5})
    assert column(cup, "place") == {"ann": 1, "bob": 2, "cat": 2, "dan": 4, "out": None}
    assert column(cup, "total") == {"ann": 10, "bob": 5, "cat": 5, "dan": 0, "out": 0}
    set_rank_points(cup, organiser, first_place=8, last_place=2)
    assert column(cup, "total") == {"ann": 8, "bob": 6, "cat": 6, "dan": 2, "out": 0}

    state.publish(cup, [Placing(seeding=dan.seeding, rank=1)], "complete", "A ruling")
    assert column(cup, "total") == {"ann": 0, "bob": 0, "cat": 0, "dan": 8, "out": 0}


def test_of_several_entries_the_one_with_most_points_counts_whole(cup, organiser):
    winner, passer = (events.enter(cup, "ann", name=name) for name in "ab")
    bob, test = events.enter(cup, "bob"), add(cup, points=3)
    finish(cup, {winner: 1, bob: 2, passer: 3})
    give(test, {winner: 10, bob: 10, passer: 90})
    for prize, best, total in [(2, passer, 3), (5, winner, 5)]:
        set_rank_points(cup, organiser, bands((1, prize)))
        assert (column(cup, "entry")["ann"], column(cup, "total")["ann"]) == (best, total)


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ({"bands": bands((1, 5), (1, 4))}, "Two bands"),
        ({"bands": bands((1, 5), (2, 6))}, "more than place 1"),
        ({"bands": bands((0, 5))}, "from 1"),
        ({"bands": bands((1, float("nan")))}, "from 1"),
        ({"bands": bands((1, 5)), "first_place": 2, "last_place": 1}, "not both"),
        ({"first_place": 2}, "and for the last"),
        ({"first_place": 2, "last_place": 3}, "more than the first"),
    ],
)
def test_a_senseless_rule_for_ranks_is_refused(cup, organiser, rule, words):
    with pytest.raises(Refused, match=words):
        set_rank_points(cup, organiser, **rule)
    assert Marking.of(cup).rank_possible == 0


def test_an_adjustment_is_one_persons_needs_a_reason_and_is_logged(cup, organiser, owner, teammate):
    teams.join_team(teammate, cup, teams.create_team(owner, cup, "Red").code)
    entry, test = events.enter(cup, owner), add(cup, points=10)
    finish(cup, {entry: 1})
    give(test, {entry: 70})
    member = membership.member_of(owner, cup)
    for half in ({"points": -2}, {"reason": "Late"}):
        with pytest.raises(Refused, match="reason"):
            adjust(member, organiser, **half)
    for points, total in [(-2.5, 7.5), (-12, 0), (1, 11), (1, 11), (0, 10)]:
        adjust(member, organiser, points=points, reason="Late")
        assert column(cup, "total") == {"owner": total, "teammate": 10}
    logged = [each.text for each in cup.audit_events.filter(action="adjust", actor=organiser)]
    assert (len(logged), logged[-1]) == (4, "owner: +0 → -2.5 points. Late")


def test_an_adjustment_follows_a_person_to_their_row_of_the_roster(cup, organiser, owner):
    row = Member.objects.create(competition=cup, on_roster=True, student_id="007")
    adjust(membership.join(owner, cup), organiser, points=1, reason="Found a bug")
    membership.join(owner, cup, row.code)
    assert column(cup, "adjustment") == {"owner": 1}


def test_absent_teammates_and_house_bots_are_noted(cup, owner):
    team = teams.create_team(owner, cup, "Red")
    Member.objects.create(competition=cup, on_roster=True, name="Zoë", team=team)
    waiting = cup.teams.create(name="Blue")
    for name in "AB":
        Member.objects.create(competition=cup, on_roster=True, name=name, team=waiting)
    assert column(cup, "notes")["owner"] == ["Teammate has not joined: Zoë"]
    assert column(cup, "notes")["A"] == []
    waiting.members.all().delete()
    Version.objects.filter(bot=events.enter(cup, owner).bot).update(house_bot="expert")
    freezing.freeze(cup)
    copied = "Is the house bot expert, unchanged"
    assert column(cup, "notes") == {
        "Zoë": ["Never joined, and shares the team's result", copied],
        "owner": ["Teammate never joined: Zoë", copied],
    }


def test_steps_can_be_moved_and_the_next_season_keeps_the_scheme(cup, organiser):
    add(cup, "A", points=3, scale_from=0, scale_to=50, extra_matches=2, practice=True)
    gone, last = add(cup, "B"), add(cup, "C")
    assessments.change_assessment(last, organiser, position=1)
    assessments.remove_assessment(gone, organiser)
    add(cup, "D", position=2)
    set_rank_points(cup, organiser, bands((1, 5)))
    adjust(membership.join(organiser, cup), organiser, comment="Not copied")
    copy, _ = copy_competition(cup, organiser, slug="next", name="Next")
    assert [*copy.assessments.values_list("position", "name")] == [(1, "C"), (2, "D"), (3, "A")]
    old, new = ([*each.assessments.values(*assessments.CHANGEABLE)] for each in (cup, copy))
    assert old == new and Marking.of(copy).bands == bands((1, 5))


@pytest.mark.parametrize(
    "change",
    [{"scale_from": 10}, {"scale_from": 50, "scale_to": 50}, {"name": "B"}, {"points": -1}],
)
def test_a_refused_change_leaves_the_assessment_as_it_was(cup, organiser, change):
    test, _ = add(cup, "A"), add(cup, "B")
    with pytest.raises(Refused):
        assessments.change_assessment(test, organiser, pass_mark=1, **change)
    assert test.pass_mark == fresh(test).pass_mark == 60


def test_the_sheets_queries_do_not_grow_with_the_class(organiser, client):
    client.force_login(organiser)
    counts = []
    for size in (1, 4):
        cup = events.create(organiser, slug=f"of-{size}", team_size=2)
        people = [events.person(f"student{number}") for number in range(size)]
        for person in people:
            teams.create_team(person, cup, person.username)
            adjust(membership.member_of(person, cup), organiser, points=1, reason="Bonus")
        entries = [events.enter(cup, person) for person in people]
        finish(cup, dict.fromkeys(entries, 1))
        give(add(cup), dict.fromkeys(entries, 60))
        with CaptureQueriesContext(connection) as queries:
            assert "with +1" in client.get(f"/competitions/{cup.slug}/manage/grading/").text
        counts.append(len(queries))
    assert counts[0] == counts[1]
