import pytest
from django.db import connection

from arena.competitions import entering
from arena.competitions.models import Entry
from arena.errors import Refused
from arena.finals import rankings, rejudging, rulings, state
from arena.finals.archive import writing
from arena.finals.state import tables_of
from arena.lifecycle import control, progress
from arena.matches.models import Match
from arena.matches.queue import create_match
from arena.standings.update import update
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, GREEDY, fresh


def after(changes):
    return [change.after for change in changes if change.after]


def test_a_disqualification_voids_whole_tables_as_previewed_and_can_be_undone(
    organiser, run_jobs, tmp_path
):
    cup, entries = events.finished(organiser, run_jobs, "round-robin", [CAREFUL] * 3 + [GREEDY])
    original, cheat = events.rows(cup), entries[0]
    preview = rulings.preview_disqualify(cheat)
    assert events.rows(cup) == original and (preview[-1].entry, preview[-1].after) == (cheat, None)

    rulings.disqualify(cheat, organiser, "Copied code")
    assert events.rows(cup) == after(preview)
    assert [row.games for row in events.rows(cup)] == [6, 6, 6]
    assert events.verified(cup, tmp_path).problem is None

    undoing = rulings.preview_reinstate(cheat)
    assert after(undoing) == original
    assert {each.entry: each.before for each in undoing} == {
        each.entry: each.after for each in preview
    }
    rulings.reinstate(cheat, organiser, "It was their own")
    assert events.rows(cup) == original
    revisions = [rankings.finals_rows(cup, final.rows) for final in cup.final_standings.all()]
    assert revisions == [original, after(preview), original]
    assert [(each.actor, each.action, each.text) for each in cup.audit_events.all()[:2]] == [
        (organiser, "reinstate", "student01/bot: It was their own"),
        (organiser, "disqualify", "student01/bot: Copied code"),
    ]


def test_on_a_ladder_a_disqualification_takes_its_games_out_of_the_ratings(organiser, run_jobs):
    cup, entries = events.with_entries(organiser, "ladder", [GREEDY] + [CAREFUL] * 3)
    for table in (entries[:3], entries[1:]):
        seats = [entry.bot.playing for entry in table]
        create_match(Match.Kind.LADDER, cup.match_settings(), seats, 6, pool=cup.ladder)
    run_jobs()
    update(cup.ladder)
    original, preview = events.rows(cup), rulings.preview_disqualify(entries[0])
    rulings.disqualify(entries[0], organiser, "Threw games")
    assert events.rows(cup) == after(preview)
    assert [row.games for row in events.rows(cup) if row.games] == [6, 6, 6]
    assert after(rulings.preview_reinstate(entries[0])) == original


def test_the_filler_sits_in_where_a_disqualified_entry_had_yet_to_play(organiser, run_jobs):
    cup, entries = events.with_entries(organiser, "round-robin", [CAREFUL] * 3)
    control.start(cup, organiser)
    progress.advance_all()
    rulings.disqualify(entries[0], organiser, "Copied code")
    events.play_out(cup, run_jobs)
    assert [row.games for row in events.rows(cup)] == [6, 6]


def test_the_matches_are_read_before_a_ruling_or_withdrawal_takes_the_lock(organiser, monkeypatch):
    cup, entries = events.with_entries(organiser, "round-robin", [CAREFUL] * 4)
    control.start(cup, organiser)
    progress.advance_all()
    unlocked, depths, history_of = len(connection.atomic_blocks), [], state.history_of

    def watched(competition):
        depths.append(len(connection.atomic_blocks))
        return history_of(competition)

    monkeypatch.setattr(state, "history_of", watched)
    rulings.disqualify(fresh(entries[0]), organiser, "Copied code")
    entering.withdraw(entries[1], organiser)
    progress.advance_all()
    assert set(depths) == {unlocked}
    assert {*events.order(cup)} == {*entries[2:]}


def interrupt(monkeypatch, module, name, interruption):
    """The interruption comes just after the function's first call."""
    function = getattr(module, name)

    def interrupted(*arguments):
        monkeypatch.setattr(module, name, function)
        result = function(*arguments)
        interruption()
        return result

    monkeypatch.setattr(module, name, interrupted)


def test_a_ruling_that_overtakes_another_or_a_download_is_not_lost(
    organiser, run_jobs, monkeypatch, tmp_path
):
    cup, entries = events.finished(organiser, run_jobs, "round-robin", [CAREFUL] * 4)

    def disqualifying(index):
        entry = Entry.objects.get(pk=entries[index].pk)
        return lambda: rulings.disqualify(entry, organiser, "Copied code")

    interrupt(monkeypatch, state, "ranking_of", disqualifying(1))
    disqualifying(0)()
    assert {*events.order(cup)} == {*entries[2:]}
    interrupt(monkeypatch, writing, "finalists_by_seeding", disqualifying(2))
    report = events.verified(cup, tmp_path)
    assert report.problem is None and len(report.notes) == 3


def test_a_ruling_needs_a_reason_and_an_entrant(organiser, owner):
    cup = events.create(organiser)
    entry = events.enter(cup, owner)
    with pytest.raises(Refused, match="reason"):
        rulings.disqualify(entry, organiser, " ")
    with pytest.raises(Refused, match="not disqualified"):
        rulings.reinstate(entry, organiser, "Why not")
    with pytest.raises(Refused, match="House"):
        rulings.disqualify(cup.entries.get(bot__name="guide"), organiser, "Too good")


def rejudged(cup, organiser, run_jobs, **choice):
    rejudge = rejudging.request_rejudge(cup, organiser, "On appeal", **choice)
    with pytest.raises(Refused, match="not ready"):
        rejudging.apply_rejudge(rejudge, organiser)
    run_jobs(until=lambda: fresh(rejudge).status == "ready")
    return rejudge


def test_a_rejudge_plays_the_same_deals_and_changes_nothing_if_discarded(organiser, run_jobs):
    cup, _ = events.finished(organiser, run_jobs, "round-robin", [CAREFUL] * 3)
    rejudge = rejudged(cup, organiser, run_jobs)
    changes = rejudging.preview_rejudge(rejudge).changes
    assert [change.before for change in changes] == after(changes) == events.rows(cup)
    rejudging.discard_rejudge(rejudge, organiser)
    assert cup.final_standings.count() == 1
    assert tables_of(cup).get().match.pool == cup.finals


@pytest.mark.parametrize("format", ["round-robin", "swiss"])
def test_a_rejudge_gives_back_the_games_that_a_disqualification_voided(
    format, organiser, run_jobs, tmp_path
):
    cup, entries = events.finished(organiser, run_jobs, format, [CAREFUL] * 4, swiss_rounds=2)
    games = events.rows(cup)[0].games
    rulings.disqualify(entries[0], organiser, "Copied code")
    rejudge = rejudged(cup, organiser, run_jobs, entry=entries[0])
    preview = rejudging.preview_rejudge(rejudge)
    assert min(row.games for row in events.rows(cup)) < games
    rejudging.apply_rejudge(rejudge, organiser)
    assert events.rows(cup) == after(preview.changes)
    assert [row.games for row in events.rows(cup)] == [games] * 3
    report = events.verified(cup, tmp_path)
    assert report.problem is None and any("rejudged" in note for note in report.notes)
    with pytest.raises(Refused, match="applied"):
        rejudging.apply_rejudge(rejudge, organiser)


def test_a_rejudge_that_changes_who_goes_through_replays_the_bracket(organiser, run_jobs, tmp_path):
    cup, _ = events.finished(organiser, run_jobs, "knockout", [CAREFUL] * 4)
    champion, *_, beaten = events.order(cup)
    rulings.disqualify(champion, organiser, "Copied code")
    rejudge = rejudged(cup, organiser, run_jobs, entry=champion)
    assert rejudging.preview_rejudge(rejudge).redrawn_from == 2
    rejudging.apply_rejudge(rejudge, organiser)
    assert fresh(cup).status == "running"
    events.play_out(cup, run_jobs)
    assert beaten.seeding in tables_of(cup).last().seated
    assert [row.note for row in events.rows(cup)] == ["Final"] * 3
    assert events.verified(cup, tmp_path).problem is None


@pytest.mark.parametrize("format", ["swiss", "ladder", "round-robin", "knockout"])
def test_an_entry_whose_matches_were_rejudged_without_it_comes_back_last(
    format, organiser, run_jobs, tmp_path
):
    settings = {"swiss_rounds": 2, "budget": 3, "prize_places": 7}
    cup, _ = events.finished(organiser, run_jobs, format, [CAREFUL] * 6 + [GREEDY], **settings)
    last = events.order(cup)[-1]
    rulings.disqualify(last, organiser, "Copied code")
    rejudging.apply_rejudge(rejudged(cup, organiser, run_jobs, entry=last), organiser)
    events.play_out(cup, run_jobs)
    rulings.reinstate(last, organiser, "It was their own")
    row = events.rows(cup)[-1]
    assert (row.entry, row.games, row.prize, row.points or 0) == (last, 0, False, 0) and row.missed
    assert events.verified(cup, tmp_path).problem is None
