"""Finals from start to end, in the real sandbox."""

import pytest

from arena.competitions import configuring, entering
from arena.finals.formats import FORMATS
from arena.lifecycle import control, progress
from arena.matches.models import Match
from arena.submissions import bots
from bots import house
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, GREEDY

every_format = pytest.mark.parametrize("format", FORMATS)


@every_format
@pytest.mark.parametrize("size", [0, 1])
def test_finals_with_nobody_to_meet_still_end(format, size, organiser, run_jobs, tmp_path):
    cup, entries = events.finished(organiser, run_jobs, format, [CAREFUL] * size, budget=1)
    assert events.order(cup) == entries
    assert all(row.games == 6 and row.prize for row in events.rows(cup))
    assert events.verified(cup, tmp_path).problem is None


def test_games_already_played_still_count_after_a_withdrawal(organiser, run_jobs, tmp_path):
    cup, entries = events.with_entries(organiser, "round-robin", [CAREFUL] * 4)
    control.start(cup, organiser)
    run_jobs(until=cup.finals.matches.filter(status="finished").exists)
    leaving = cup.finals.matches.get(status="finished").seats.first().bot
    entering.retire(leaving.owner, leaving)
    events.play_out(cup, run_jobs)
    assert {*events.order(cup)} == {*entries} - {leaving.entry}
    assert [row.games for row in events.rows(cup)] == [18] * 3
    assert Match.objects.filter(seats__bot=leaving, status="finished").count() == 1
    report = events.verified(cup, tmp_path)
    assert (report.problem, report.notes) == (None, [f"{leaving}@1 withdrew."])


def test_the_finals_end_when_everyone_has_left(organiser, run_jobs, tmp_path):
    cup, entries = events.with_entries(organiser, "swiss", [CAREFUL] * 4)
    control.start(cup, organiser)
    progress.advance_all()
    for entry in entries:
        bots.erase(entry.bot)
    events.play_out(cup, run_jobs)
    assert events.rows(cup) == []
    assert events.verified(cup, tmp_path).problem is None


@pytest.mark.pitfall("helper bots fed a leader")
def test_two_bots_of_one_owner_never_share_a_table(organiser, owner, run_jobs):
    cup, _ = events.with_entries(organiser, "round-robin", [CAREFUL] * 2)
    events.enter(cup, owner, name="leader")
    events.enter(cup, owner, GREEDY, name="helper")
    events.play_out(cup, run_jobs)
    assert [match.seats.filter(bot__owner=owner).count() for match in cup.finals.matches.all()] == [
        1,
        1,
    ]


@pytest.mark.pitfall("mixed table sizes")
def test_all_matches_have_the_same_size_and_length_and_fresh_deals(organiser, run_jobs):
    cup, _ = events.with_entries(organiser, "swiss", [CAREFUL] * 4, games_per_match=7)
    events.play_out(cup, run_jobs)
    matches = list(cup.finals.matches.all())
    assert {(match.players, match.games) for match in matches} == {(3, 12)}
    assert len({bytes(match.seed) for match in matches}) == len(matches) == 6


def test_a_game_with_replayed_deals_and_reshuffles_verifies(organiser, run_jobs, tmp_path):
    first_legal = b"def act(view):\n    return view.legal_actions[0]\n"
    cup, _ = events.with_entries(
        organiser, "knockout", [first_legal] * 3, game="menorah", players=2
    )
    events.play_out(cup, run_jobs)
    report = events.verified(cup, tmp_path)
    assert (report.problem, report.matches, report.games) == (None, 2, 12)


def test_final_standings_outlast_a_retirement_and_an_erasure(organiser, run_jobs):
    cup, entries = events.with_entries(organiser, "round-robin", [CAREFUL, GREEDY])
    events.play_out(cup, run_jobs)
    before = events.rows(cup)
    entering.retire(entries[0].bot.owner, entries[0].bot)
    bots.erase(entries[1].bot)
    run_jobs()
    assert events.rows(cup) == before


@pytest.mark.parametrize(("chosen", "filler"), [("", "starter"), ("guide", "guide")])
def test_a_house_bot_added_later_stalls_nothing(organiser, run_jobs, monkeypatch, chosen, filler):
    with monkeypatch.context() as earlier:
        earlier.setattr(house, "names", lambda game: ["random", "starter"])
        competition, _ = events.with_entries(organiser, "round-robin", [events.CAREFUL] * 2)
    configuring.update_competition(competition, organiser, filler=chosen)
    events.play_out(competition, run_jobs)
    assert competition.entries.get(role="house", frozen__isnull=False).bot.name == filler
