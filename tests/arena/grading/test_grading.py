import numpy as np
import pytest

from arena.competitions import access, membership, teams
from arena.competitions.models import Member
from arena.errors import Refused
from arena.grading import assessments
from arena.grading.results import measure
from arena.grading.sheet import sheet
from arena.lifecycle import control, progress
from arena.matches import stored
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, CRASHING, GREEDY, fresh
from tests.arena.finals.formats.simulated import games_with


def reference(cup, organiser, source, passes=True):
    version = assessments.add_reference(cup, organiser, "secret", "bot.py", source)
    events.pass_check(version, passes)
    return version.bot


def test_everyone_gets_the_same_secret_games_and_a_row_on_the_sheet(
    organiser, owner, teammate, outsider, run_jobs
):
    cup = events.create(organiser, team_size=2)
    teams.join_team(teammate, cup, teams.create_team(owner, cup, "Team").code)
    entry = events.enter(cup, owner)
    events.enter(cup, "crasher", b"raise ValueError\n" + CAREFUL)
    Member.objects.create(competition=cup, on_roster=True, student_id="007", user=outsider)
    Member.objects.create(competition=cup, on_roster=True, student_id="008")
    assessment = assessments.add_assessment(
        cup, organiser, "Basic", [reference(cup, organiser, GREEDY)], 60, 12
    )
    control.start(cup, organiser)
    progress.advance_all()
    matches = list(assessment.pool.matches.all())
    assert [access.can_see_records(organiser, match) for match in matches] == [False, False]

    run_jobs(until=lambda: fresh(assessment).finished_at)
    assert all(access.can_see_records(organiser, fresh(match)) for match in matches)
    assert not {*matches} & {*access.visible_matches(owner)}
    deals = [[record.shuffles for record in stored.records(match)] for match in matches]
    assert deals[0] == deals[1]
    assert np.array_equal(*(stored.outcomes(match).seats for match in matches))

    rows = sheet(cup).rows
    assert [(row.member.student_id, row.remark, row.passes) for row in rows] == [
        ("007", "Nothing submitted", 0),
        ("008", "Has not joined", 0),
        ("", "", 1),
        ("", "", 1),
        ("", "", 0),
    ]
    assert rows[2].version == rows[3].version == entry.bot.playing
    (crashed,) = rows[4].grades
    assert (crashed.result, crashed.low, crashed.faults) == (0, 0, 12) and crashed.high > 0
    assessments.set_pass_mark(assessment, organiser, 0)
    assert sheet(cup).rows[4].passes == 1


def test_taking_a_roster_row_after_the_freeze_keeps_ones_entry_on_the_sheet(organiser, owner):
    cup = events.create(organiser, team_size=2)
    team = teams.add_team(cup, "Red", from_roster=True)
    row = Member.objects.create(competition=cup, on_roster=True, student_id="007", team=team)
    entry = events.enter(cup, owner)
    control.start(cup, organiser)
    progress.advance_all()
    membership.join(owner, cup, row.code)
    assert [(each.member, each.entry) for each in sheet(cup).rows] == [(row, entry)]


def test_a_broken_reference_bot_alerts_the_organiser(organiser):
    cup, _ = events.with_entries(organiser, "swiss", [CAREFUL])
    version = assessments.add_reference(cup, organiser, "secret", "bot.py", CRASHING)
    assessments.add_assessment(cup, organiser, "Basic", [version.bot], 50)
    events.pass_check(version, False)
    control.start(cup, organiser)
    progress.advance_all()
    assert "Basic waits for secret" in fresh(cup).alert


def test_an_entrant_cannot_be_the_yardstick(organiser, owner):
    cup = events.create(organiser)
    with pytest.raises(Refused, match="house or reference"):
        assessments.add_assessment(cup, organiser, "Basic", [events.enter(cup, owner).bot], 50)


def test_a_tie_counts_half_and_a_fault_nothing():
    faulted = [[False] * 3, [False] * 3, [True] * 3]
    played = games_with([[2, 1, 1], [1, 1, 2], [9, 1, 1]], faulted)
    assert measure([played.for_rating(range(3))]).result == 41.67


@pytest.mark.parametrize("players", [2, 5])
def test_the_interval_holds_the_true_result_about_95_times_in_100(players):
    rng = np.random.default_rng(players)
    lead = np.eye(players)[0] * np.log(3)
    played = (games_with(rng.gumbel(size=(120, players)) + lead) for _ in range(1000))
    found = [measure([games.for_rating(range(players))]) for games in played]
    assert 930 <= sum(each.low <= 75 <= each.high for each in found) <= 970
