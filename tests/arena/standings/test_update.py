import random
import threading

import pytest
from django.db import connection
from django.utils import timezone

from arena.matches.models import Match, Seat
from arena.standings import fitting, played, previews, update
from arena.standings.models import RatingPoint, RunningSums, Scale
from tests.arena.standings.ladders import Ladder, finish, ready_version
from tests.queries import queries_in


def test_finished_matches_are_rated_against_the_anchor(ladder):
    ladder.play([ladder.a, ladder.b, ladder.guide], [[1, 3, 2]] * 30 + [[3, 1, 2]] * 10)
    update.update_all()
    assert ladder.rating(ladder.guide).elo == 1500
    assert ladder.rating(ladder.a).elo > 1600 > 1400 > ladder.rating(ladder.b).elo


def test_finals_have_a_mean_of_1500_instead(ladder):
    ladder.play([ladder.a, ladder.b, ladder.guide], [[1, 2, 3]], kind=Match.Kind.CONTEST)
    update.update_all()
    assert ladder.rating(ladder.b).elo == 1500 > ladder.rating(ladder.guide).elo


def test_statistics_split_shared_wins_and_count_faults(ladder):
    ladder.season()
    update.update_all()
    b, c = ladder.rating(ladder.b), ladder.rating(ladder.c)
    assert (b.played, b.wins, b.total_score, b.faults) == (27, 6.5, 450, {})
    assert c.faults == {"crash": 3} and c.cpu_per_game == pytest.approx(0.002)


@pytest.mark.pitfall("result sent twice")
def test_two_schedulers_at_once_count_each_match_once(transactional_db, owner):
    ladder = Ladder(owner)
    for _ in range(5):
        ladder.season()
    start, errors = threading.Barrier(3), []

    def scheduler():
        try:
            start.wait()
            update.update_all()
        except Exception as error:
            errors.append(error)
        finally:
            connection.close()

    threads = [threading.Thread(target=scheduler) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    update.update_all()
    assert errors == [] and ladder.rating(ladder.a).games == 5 * 27


@pytest.mark.pitfall("late result of an old upload")
def test_a_late_result_of_the_old_version_leaves_the_new_one_alone(ladder):
    late = ladder.queue([ladder.a, ladder.b, ladder.c], 1)
    newer = ready_version(ladder.a.bot)
    finish(late, [[3, 2, 1]])
    update.update_all()
    assert ladder.a.pk in ladder.ratings() and newer.pk not in ladder.ratings()


def test_open_and_failed_matches_are_not_rated(ladder):
    ladder.queue([ladder.a, ladder.b, ladder.c], 1)
    failed = ladder.queue([ladder.a, ladder.b, ladder.c], 1)
    Match.objects.filter(pk=failed.pk).update(status=Match.Status.FAILED)
    update.update_all()
    assert ladder.ratings() == {} and not Match.objects.filter(counted=True).exists()


@pytest.mark.parametrize("k_factor", [None, 32])
def test_a_rebuild_gives_the_same_numbers_though_matches_ended_out_of_order(ladder, k_factor):
    update.set_k_factor(ladder.pool, k_factor)
    slow = ladder.queue([ladder.a, ladder.b, ladder.c], 2)
    ladder.season()
    update.update_all()
    finish(slow, [[3, 2, 1]] * 2)
    update.update_all()
    before = ladder.ratings(), list(Seat.objects.values_list("elo_change"))
    update.rebuild(ladder.pool)
    assert (ladder.ratings(), list(Seat.objects.values_list("elo_change"))) == before


def test_a_match_that_is_counted_during_a_rebuild_is_kept(ladder, monkeypatch):
    ladder.season()
    read = played.read

    def read_while_a_match_ends(*arguments):
        if connection.savepoint_ids == outside:
            monkeypatch.undo()
            ladder.play([ladder.a, ladder.b, ladder.c], [[1, 2, 3]])
            update.update_all()
        return read(*arguments)

    outside = list(connection.savepoint_ids)
    monkeypatch.setattr(played, "read", read_while_a_match_ends)
    update.rebuild(ladder.pool)
    assert ladder.rating(ladder.a).games == 28


def test_a_slow_fit_does_not_overwrite_a_later_one(ladder):
    ladder.season()
    update.update_all()
    stale = Scale.objects.get()
    ladder.pool.ratings.update(elo=1234)
    fitting.refit(stale)
    assert ladder.rating(ladder.a).elo == 1234


def test_classic_elo_shows_each_matchs_change_until_it_is_switched_off(ladder):
    update.set_k_factor(ladder.pool, 24)
    match = ladder.play([ladder.a, ladder.b, ladder.guide], [[1, 3, 2]])
    update.update_all()
    assert [seat.elo_change for seat in match.seats.all()] == [12, -12, 0]
    assert ladder.rating(ladder.a).elo == 1512
    update.set_k_factor(ladder.pool, None)
    assert [seat.elo_change for seat in match.seats.all()] == [None] * 3
    assert ladder.rating(ladder.a).elo > 1600


def test_excluding_a_bot_voids_its_matches_whole_as_the_preview_said(ladder):
    ladder.season()
    update.update_all()
    before = ladder.ratings()
    preview, is_estimate = previews.preview(ladder.pool, without_bots=[ladder.c.bot_id])
    assert ladder.ratings() == before and not is_estimate

    update.exclude(ladder.pool, ladder.c.bot)
    assert ladder.ratings() == {version: rating.estimate for version, rating in preview.items()}
    assert ladder.c.pk not in ladder.ratings() and ladder.rating(ladder.b).games == 12

    update.include(ladder.pool, ladder.c.bot)
    assert ladder.ratings() == before


def test_a_match_of_an_excluded_bot_that_ends_later_is_void_too(ladder):
    update.exclude(ladder.pool, ladder.c.bot)
    ladder.play([ladder.a, ladder.b, ladder.c], [[1, 2, 3]])
    update.update_all()
    assert ladder.ratings() == {}


def test_a_rebuild_drops_cancelled_matches(ladder):
    ladder.season()
    update.update_all()
    ladder.pool.matches.filter(seats__version=ladder.c).update(cancelled=True)
    update.rebuild(ladder.pool)
    assert ladder.c.pk not in ladder.ratings()


def test_the_history_follows_a_rating_but_stays_short(ladder):
    table = [ladder.a, ladder.b, ladder.c]
    for games in (20, 80, 1, 1, 10):
        ladder.play(table, [[1, 2, 3]] * games)
        update.update_all()
    history = RatingPoint.objects.filter(version=ladder.a).order_by("id")
    assert [point.games for point in history] == [20, 100, 112]
    assert history.last().elo == ladder.rating(ladder.a).elo


def test_counting_takes_the_same_queries_for_few_matches_as_for_many(ladder):
    def queries_after(seasons):
        for _ in range(seasons):
            ladder.season()
        # The pause between fits depends on how long the last one took.
        Scale.objects.update(next_fit_at=timezone.now())
        return queries_in(update.update_all)

    queries_after(1)  # This also makes the pool's rows.
    assert queries_after(1) == queries_after(10) <= 25
    assert queries_after(0) <= 2


def test_a_pool_whose_game_was_uninstalled_does_not_hold_up_the_others(ladder, outsider):
    orphan = Ladder(outsider)
    orphan.season()
    orphan.pool.matches.update(game="gone")
    ladder.season()
    update.update_all()
    assert ladder.ratings() and not orphan.ratings()


def test_excluding_and_including_read_only_that_bots_matches_and_equal_a_rebuild(
    ladder, monkeypatch
):
    def stored():
        sums = RunningSums.objects.filter(pool=ladder.pool).values_list("version", "data")
        figures = ["version", "elo", "low", "games", "played", "wins", "faults", "faulty_matches"]
        rows = ladder.pool.ratings.order_by("version").values_list(*figures)
        return {version: bytes(data) for version, data in sums}, list(rows)

    ladder.season()
    a, b, c, guide = ladder.a, ladder.b, ladder.c, ladder.guide
    # Without its match against c, b has faulted twice in a row.
    ladder.play([a, b, guide], [[1, 3, 2]] * 3, faulted=1)
    ladder.play([b, c, guide], [[1, 2, 3]] * 3)
    ladder.play([a, b, guide], [[1, 3, 2]] * 3, faulted=1)
    update.update_all()
    steps = [(update.exclude, c, 2), (update.exclude, a, 0), (update.include, c, 0)]
    for step, version, in_a_row in [*steps, (update.include, a, 1)]:
        with monkeypatch.context() as patch:
            patch.delattr(update, "_revise")
            step(ladder.pool, version.bot)
        shifted = stored()
        assert (
            sum(ladder.pool.ratings.filter(version=b).values_list("faulty_matches", flat=True))
            == in_a_row
        )
        update.rebuild(ladder.pool)
        assert stored() == shifted
    with monkeypatch.context() as patch:
        patch.delattr(update, "_revise")
        update.pardon_faults(ladder.pool)
    pardoned = stored()
    update.rebuild(ladder.pool)
    assert stored() == pardoned != shifted


@pytest.fixture
def long_ladder(ladder, monkeypatch):
    for _ in range(3):
        ladder.season()
    update.update_all()
    monkeypatch.setattr(update, "_MATCHES_IN_A_REQUEST", 2)
    monkeypatch.setattr(update, "_MATCHES_AT_ONCE", 2)
    monkeypatch.setattr(update, "_REBUILDING_SECONDS", 0)
    return ladder


def elos(ladder):
    return dict(ladder.pool.ratings.values_list("version", "elo"))


def test_a_long_ladder_is_rated_again_by_the_scheduler_in_small_steps(long_ladder):
    ladder, before = long_ladder, elos(long_ladder)
    update.set_k_factor(ladder.pool, 32)
    update.rebuild_outdated()
    assert elos(ladder) == before
    update.exclude(ladder.pool, ladder.c.bot)
    ladder.play([ladder.a, ladder.b, ladder.guide], [[1, 2, 3]])
    for _ in range(30):
        update.update_all()
        update.rebuild_outdated()
    after = elos(ladder)
    assert ladder.c.pk in before.keys() - after and not Scale.objects.get().is_outdated
    update.rebuild(ladder.pool)
    assert elos(ladder) == after
    assert ladder.rating(ladder.a).classic_elo == pytest.approx(after[ladder.a.pk], abs=0.01)


def test_the_finals_are_not_seeded_by_outdated_ratings(long_ladder):
    before = elos(long_ladder)
    update.set_k_factor(long_ladder.pool, 32)
    update.update(long_ladder.pool)
    assert elos(long_ladder) != before
    update.set_k_factor(long_ladder.pool, None)
    update.update(long_ladder.pool)
    assert elos(long_ladder) == before and not Seat.objects.exclude(elo_change=None)


def test_a_long_ladders_elo_changes_are_stored_batch_by_batch(long_ladder):
    def changes():
        return list(Seat.objects.order_by("pk").values_list("elo_change", flat=True))

    update.set_k_factor(long_ladder.pool, 32)
    update.rebuild_outdated()
    assert Seat.objects.exclude(elo_change=None).count() == 2 * 3
    update.exclude(long_ladder.pool, long_ladder.c.bot)
    for _ in range(30):
        update.rebuild_outdated()
    stored = changes()
    assert Seat.objects.exclude(elo_change=None).count() == 6 * 3
    update.rebuild(long_ladder.pool)
    assert changes() == stored


def test_a_ruling_that_is_undone_during_a_rebuild_leaves_no_elo_change_behind(long_ladder):
    pool, b, c = long_ladder.pool, long_ladder.b, long_ladder.c
    update.set_k_factor(pool, 24)
    update.update(pool)
    for bot in (c.bot, b.bot):
        update.exclude(pool, bot)
        update.rebuild_outdated()
    update.include(pool, b.bot)
    for _ in range(30):
        update.rebuild_outdated()
    changed = Seat.objects.exclude(elo_change=None)
    assert changed.count() == 6 * 3 and not changed.filter(match__seats__version=c)


def test_a_preview_during_a_rebuild_counts_no_match_twice(long_ladder):
    pool = long_ladder.pool
    update.set_k_factor(pool, 24)
    update.update(pool)
    played_before = dict(pool.ratings.values_list("version", "played"))
    update.exclude(pool, long_ladder.c.bot)
    undone, is_estimate = previews.preview(pool, without_bots=[])
    assert is_estimate
    assert {version: rating.played for version, rating in undone.items()} == played_before


@pytest.mark.parametrize(("k_factor", "tolerance"), [(None, 0), (48, 15)])
def test_a_long_ladders_preview_reads_only_that_bots_matches_and_comes_close(
    ladder, monkeypatch, k_factor, tolerance
):
    a, b, c, guide, rng = ladder.a, ladder.b, ladder.c, ladder.guide, random.Random(0)
    update.set_k_factor(ladder.pool, k_factor)
    for _ in range(40):
        # Only beside c does a always beat b.
        for table, wins in (([a, b, guide], 2), ([a, b, c], 6)):
            ranks = [[1, 3, 2]] * wins + [[3, 1, 2]] * (6 - wins)
            openings = [100 * game + rng.randrange(100) for game in range(6)]
            finish(ladder.queue(table, 6), ranks, openings=openings)
    update.update_all()
    before, read, real = elos(ladder), set(), played.read
    with monkeypatch.context() as patch:
        patch.setattr(update, "_MATCHES_IN_A_REQUEST", 2)
        patch.setattr(played, "read", lambda ids: read.update(ids) or real(ids))
        foreseen, is_estimate = previews.preview(ladder.pool, [c.bot_id])
    assert is_estimate and len(read) == 40

    update.exclude(ladder.pool, c.bot)
    assert elos(ladder)[b.pk] > before[b.pk] + 100
    foreseen = {version: rating.elo for version, rating in foreseen.items()}
    assert foreseen == pytest.approx(elos(ladder), abs=tolerance)
