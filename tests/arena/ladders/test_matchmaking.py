from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

import games
from arena.competitions.configuring import update_competition
from arena.competitions.house_bots import house_entries
from arena.competitions.models import Recheck, Team
from arena.ladders.matchmaking import contenders_of, fill, fill_all
from arena.ladders.open import open_ladder
from arena.matches.models import Match, Priority
from arena.matches.queue import create_match
from arena.matches.workers import report_alive
from arena.ratings.batches import usual_opponents
from arena.ratings.needs import MATCHES_TO_BENCH
from arena.standings import export
from arena.standings.update import rebuild, update, update_all
from arena.submissions.models import Version
from tests.arena.competitions.events import person
from tests.arena.ladders.entries import enter, quick_ladder
from tests.arena.matches.helpers import claim_next
from tests.arena.standings.ladders import finish, ready_version


@pytest.fixture
def ladder(db, settings):
    settings.ARENA_LADDER = True
    return quick_ladder()


def seated(match):
    return [seat.version for seat in match.seats.all()]


def crowd(ladder, size):
    return [enter(ladder, person(f"student{number}"), "bot") for number in range(size)]


def record_match(ladder, versions, ranks):
    match = create_match(
        Match.Kind.LADDER, ladder.match_settings(), versions, len(ranks), pool=ladder.ladder
    )
    return finish(match, ranks)


def test_the_queue_is_kept_short_and_only_while_a_worker_lives(ladder):
    fill_all()
    assert not Match.objects.exists()
    report_alive("worker", 2, "test")
    fill_all()
    first = ladder.ladder.matches.filter(kind="ladder", players=4).count()
    fill_all()
    assert 2 <= first == Match.objects.count() <= 12


def test_a_newcomer_goes_before_the_house_bots_matches_that_are_queued(ladder, owner):
    report_alive("worker", 2, "test")
    fill_all()
    assert {match.priority for match in Match.objects.all()} == {Priority.IDLE}
    version = enter(ladder, owner, "new")
    fill_all()
    assert version in seated(claim_next("worker"))


@pytest.mark.parametrize(("cpu_per_game", "queued"), [(0.0001, range(12, 25)), (0.4, [2])])
def test_the_queue_holds_a_second_for_each_slot_however_quick_the_bots_are(
    ladder, cpu_per_game, queued
):
    crowd(ladder, 8)
    Version.objects.update(cpu_per_game=cpu_per_game)
    report_alive("worker", 4, "test")
    fill_all()
    assert Match.objects.count() in queued


def test_a_bot_that_is_checked_again_waits_for_the_verdict(ladder):
    (version,) = crowd(ladder, 1)
    assert version.pk in [each.id for each in contenders_of(ladder)]
    Recheck.objects.create(competition=ladder, version=version)
    assert version.pk not in [each.id for each in contenders_of(ladder)]


def test_a_paused_ladder_gets_no_matches(ladder):
    ladder.paused = True
    ladder.save()
    report_alive("worker", 1, "test")
    fill_all()
    assert not Match.objects.exists()


@pytest.mark.pitfall("helper bots fed a leader")
def test_one_owner_or_team_never_has_two_seats(ladder, owner, teammate, outsider):
    team = Team.objects.create(competition=ladder, name="team")
    together = {enter(ladder, owner, "a", team=team), enter(ladder, teammate, "b", team=team)}
    alone = {enter(ladder, outsider, "c"), enter(ladder, outsider, "d")}
    tables = [set(seated(match)) for match in fill(ladder, 20, Random(0))]
    assert max(len(table & group) for table in tables for group in (together, alone)) == 1
    assert set.union(*tables) >= together | alone


def test_only_playing_versions_of_active_entries_are_drawn(ladder, owner):
    replaced = enter(ladder, owner, "a")
    current = ready_version(replaced.bot)
    enter(ladder, owner, "b", disqualified_at=timezone.now())
    assert [each.id for each in contenders_of(ladder) if not each.is_house] == [current.pk]


def test_games_count_as_pending_until_they_are_rated_or_fail(ladder):
    played, failed = fill(ladder, 2, Random(0))
    assert sum(each.pending for each in contenders_of(ladder)) == 4 * (played.games + failed.games)
    Match.objects.filter(pk=failed.pk).update(status=Match.Status.FAILED)
    finish(played, [[1, 2, 3, 4]] * played.games)
    assert sum(each.pending for each in contenders_of(ladder)) == 4 * played.games
    update_all()
    assert {(each.games, each.pending) for each in contenders_of(ladder)} == {(played.games, 0)}


def test_a_ladder_goes_idle_and_wakes_for_an_upload(ladder, owner):
    rng = Random(0)
    for _ in range(200):
        if not (matches := fill(ladder, 3, rng)):
            break
        for match in matches:
            finish(match, [rng.sample([1, 2, 3, 4], 4) for _ in range(match.games)])
        update_all()
    assert not matches
    version = enter(ladder, owner, "new")
    assert version in seated(fill(ladder, 1)[0])


@pytest.mark.pitfall("leader starved")
@pytest.mark.parametrize(("minutes", "matches"), [(20, 0), (40, 1)])
def test_a_settled_leader_gets_a_match_on_a_busy_ladder_once_it_has_waited_long(
    ladder, owner, minutes, matches
):
    leader, others = enter(ladder, owner, "leader"), crowd(ladder, 4)
    last = record_match(ladder, [leader, *others[:3]], [[1, 2, 3, 4], [1, 4, 3, 2]] * 2000)
    last.finished_at -= timedelta(minutes=minutes)
    last.save()
    record_match(ladder, others, [[1, 2, 3, 4], [4, 3, 2, 1]] * 10)
    update(ladder.ladder)
    tables = [seated(match) for match in fill(ladder, 30, Random(0))]
    assert len(tables) == 30
    assert sum(leader in table for table in tables) == matches


@pytest.mark.pitfall("broken bot took most games")
def test_a_faulting_bot_gets_only_a_few_short_matches_before_it_is_benched(ladder, owner):
    rng = Random(0)
    others = crowd(ladder, 4)
    record_match(ladder, others, [rng.sample([1, 2, 3, 4], 4) for _ in range(400)])
    update(ladder.ladder)
    broken = enter(ladder, owner, "broken")
    ahead = 4
    queue, its_games = fill(ladder, ahead, rng), []
    for _ in range(20):
        queue += fill(ladder, 1, rng)
        match = queue.pop(0)
        table = seated(match)
        ranks = [
            [4 if version == broken else rng.randint(1, 3) for version in table]
            for _ in range(match.games)
        ]
        finish(match, ranks, table.index(broken) if broken in table else None)
        update(ladder.ladder)
        its_games += [match.games] * (broken in table)
    assert MATCHES_TO_BENCH <= len(its_games) <= MATCHES_TO_BENCH + ahead
    assert max(its_games) <= 36


@pytest.mark.pitfall("broken bot took most games")
def test_a_bot_that_keeps_faulting_is_benched_until_its_next_version(
    ladder, owner, run_jobs, client
):
    broken = enter(ladder, owner, "broken", b"def act(view):\n    return 'neither'\n")

    def on_the_ladder():
        return [each.id for each in contenders_of(ladder) if not each.is_house]

    run_jobs(ladder=True, until=lambda: not on_the_ladder())
    assert "neither" not in client.get(f"/bots/{broken.bot_id}/").text
    client.force_login(owner)
    page = client.get(f"/bots/{broken.bot_id}/").text
    assert "Version 1 is benched" in page and "neither" in page
    mended = ready_version(broken.bot)
    assert on_the_ladder() == [mended.pk]


def test_raising_the_limits_ends_a_benching_and_voids_its_matches(ladder, organiser, owner):
    others, slow = crowd(ladder, 3), enter(ladder, owner, "slow")
    record_match(ladder, [*others, slow], [[2, 3, 4, 1]] * 4)
    for _ in range(MATCHES_TO_BENCH):
        match = create_match(
            Match.Kind.LADDER, ladder.match_settings(), [*others, slow], 4, pool=ladder.ladder
        )
        finish(match, [[1, 2, 3, 4]] * 4, faulted=3)
    update(ladder.ladder)

    def plays():
        return slow.pk in [each.id for each in contenders_of(ladder)]

    update_competition(ladder, organiser, limits={"time_ms": 100, "log_kb": 900})
    assert not plays()
    update_competition(ladder, organiser, limits={"time_ms": 900})
    assert plays()
    rebuild(ladder.ladder)
    assert plays() and slow.ratings.get().games == len([*export.lines(ladder.ladder)]) == 4


@pytest.mark.parametrize("game", ["no-thanks", "menorah"])
def test_master_is_on_the_ladder_but_is_nobodys_opponent_by_default(db, game):
    ladder = open_ladder(game)
    master = house_entries(ladder)["master"].bot.playing
    assert [each.id for each in contenders_of(ladder) if each.is_slow_house_bot] == [master.pk]
    assert sum(master in seated(match) for match in fill(ladder, 10, Random(0))) <= 1
    assert usual_opponents(games.get(game)) == ["starter", "guide", "expert"]
