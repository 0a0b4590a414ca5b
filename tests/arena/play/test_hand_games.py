from datetime import timedelta

import msgspec
import pytest
from django.utils import timezone

import games
from arena.competitions import access
from arena.errors import Refused, TooMany
from arena.jobs.heartbeat import Heartbeat
from arena.jobs.playing import play_next
from arena.ladders.open import ensure_open_ladders, open_ladder
from arena.matches import claims, queue, stored
from arena.matches.claims import MOST_FAILURES
from arena.matches.models import Match
from arena.matches.specs import spec_of
from arena.operations import health, retention
from arena.play import hand_games, turns
from arena.play.models import HandGame
from arena.play.showing import shown
from games.records import replay
from tests.arena.competitions.events import CRASHING, create, enter, fresh
from tests.arena.matches.helpers import claim_next

NO_THANKS = games.get("no-thanks")
COUNTING = b"""
calls = 0
def act(view):
    global calls
    calls += 1
    print("call", calls)
    return "pass"
"""


def sit(person, opponents=("starter", "starter"), game=NO_THANKS, seat=0, **options):
    return hand_games.start(person, game, options, opponents, seat)


def own_bot(user, source):
    ensure_open_ladders()
    return fresh(enter(open_ladder("no-thanks"), user, source).bot)


def play_out(hand_game, referee, choice=0):
    while take_bot_turns(referee) and fresh(hand_game).status == "person":
        hand_games.move(
            hand_game, shown(hand_game).buttons[choice]["action"], len(hand_game.actions)
        )
        assert shown(hand_game).animation
    return hand_game.match


def take_bot_turns(referee):
    return play_next(referee, Heartbeat("test"))


def lapse():
    Match.objects.update(held_until=timezone.now() - timedelta(seconds=1))
    claims.sweep()


@pytest.mark.parametrize(
    ("name", "options"),
    [("no-thanks", {"play_to": 100, "chips": 3}), ("menorah", {"scoring": "basic"})],
)
def test_a_game_played_by_hand_ends_as_an_unrated_match(owner, referee, name, options):
    hand_game = sit(owner, game=games.get(name), seat=1, **options)
    match = play_out(hand_game, referee)
    (record,) = stored.records(match)
    assert (match.kind, match.pool, match.requested_by) == ("person", None, owner)
    assert record.bots == ["house/starter", "owner", "house/starter#2"]
    assert replay(record).scores() == shown(hand_game).animation.result.scores


def test_nothing_waits_for_a_person_who_is_thinking(owner, referee):
    hand_game = sit(owner, seat=2)
    assert shown(hand_game).animation is None
    assert take_bot_turns(referee)
    assert (fresh(hand_game).status, Match.objects.count()) == ("person", 0)
    assert not take_bot_turns(referee)


def test_a_bots_globals_last_through_the_game_and_its_log_is_kept(owner, referee):
    match = play_out(sit(owner, [own_bot(owner, COUNTING), "starter"]), referee, choice=-1)
    calls = "".join(entry.text for entry in stored.log(match, 1)).splitlines()
    assert len(calls) > 5
    assert calls == [f"call {number}" for number in range(1, len(calls) + 1)]


def test_a_bot_that_crashes_is_replaced_by_a_stand_in(owner, referee):
    match = play_out(sit(owner, [own_bot(owner, CRASHING), "starter"], seat=2), referee)
    assert [(fault.seat, fault.kind) for fault in stored.record(match, 0).faults] == [(0, "crash")]
    assert stored.failure(match, 0).exception == "ValueError"


def test_a_second_click_on_the_same_position_plays_nothing(owner, referee):
    hand_game = sit(owner)
    take_bot_turns(referee)
    other_tab = HandGame.objects.get()
    hand_games.move(fresh(hand_game), "take", 0)
    take_bot_turns(referee)
    for stale in (other_tab, fresh(hand_game)):
        with pytest.raises(Refused, match="moved on"):
            hand_games.move(stale, "take", 0)
    assert fresh(hand_game).actions == ["take"]


@pytest.mark.parametrize("action", ["", "fold", "take\0", "x" * 10_000], ids=len)
def test_an_illegal_move_is_refused_with_the_legal_ones(owner, referee, action):
    hand_game = sit(owner)
    take_bot_turns(referee)
    with pytest.raises(Refused, match="take, pass"):
        hand_games.move(fresh(hand_game), action, 0)


def test_the_browser_is_told_the_same_whatever_the_deck_holds(owner, referee):
    hand_game = sit(owner)
    take_bot_turns(referee)
    told = msgspec.json.encode(shown(fresh(hand_game)))
    hand_game.shuffles[0][1:] = reversed(hand_game.shuffles[0][1:])
    hand_game.seed = b"another"
    assert msgspec.json.encode(shown(hand_game)) == told


def test_only_house_bots_and_ones_own_may_be_opponents(owner, outsider):
    for opponent in (own_bot(outsider, COUNTING), "nobody", ""):
        with pytest.raises(Refused, match="neither a house bot nor"):
            sit(owner, [opponent, "starter"])
    with pytest.raises(Refused, match="3 to 7 players"):
        sit(owner, ["starter"])
    assert not HandGame.objects.exists()


def test_unfinished_games_are_limited_until_one_is_left(owner):
    first, *_ = [sit(owner) for _ in range(hand_games.MOST_OPEN)]
    with pytest.raises(TooMany):
        sit(owner)
    hand_games.leave(first)
    assert sit(owner).status == "bots"


def test_a_person_keeps_only_one_worker_busy(owner, outsider):
    first, _, others = sit(owner), sit(owner), sit(outsider)
    assert claim_next("one") == first.match
    hand_games.leave(first)
    assert [claim_next("two"), claim_next("three")] == [others.match, None]


@pytest.mark.pitfall("killed worker")
def test_the_turn_of_a_killed_worker_is_played_by_another(owner, referee):
    hand_game = sit(owner)
    claim_next("killed")
    assert not take_bot_turns(referee)
    lapse()
    assert take_bot_turns(referee)
    assert (fresh(hand_game).status, Match.objects.count()) == ("person", 0)


def test_a_late_result_changes_nothing(owner, referee):
    hand_game = sit(owner)
    frozen = claim_next("frozen")
    late = turns.play(referee, spec_of(frozen), lambda: False)
    lapse()
    match = play_out(hand_game, referee)
    assert not turns.accept(frozen, late)
    assert (fresh(hand_game).status, Match.objects.get()) == ("finished", match)


def test_a_table_that_keeps_failing_is_given_up_and_blames_no_bot(owner, referee):
    hand_game = sit(owner)
    Match.objects.update(options={"gone": 1})
    for _ in range(MOST_FAILURES):
        assert take_bot_turns(referee)
        lapse()
    assert (fresh(hand_game).status, hand_game.faults) == ("failed", [])
    assert not access.visible_matches(owner).exists()

    assert health.given_up().get() == hand_game.match
    Match.objects.update(options=hand_game.options)
    queue.retry(health.given_up())
    assert play_out(hand_game, referee).status == "finished"


def test_games_that_nobody_came_back_to_are_forgotten(owner):
    old, recent = sit(owner), sit(owner)
    HandGame.objects.filter(pk=old.pk).update(
        moved_at=timezone.now() - retention.HAND_GAMES_LAST * 2
    )
    retention.prune()
    assert (HandGame.objects.get(), Match.objects.get()) == (recent, recent.match)


def test_a_forgotten_game_keeps_its_replay(owner, referee):
    match = play_out(sit(owner), referee)
    hand_games.forget(HandGame.objects.all())
    assert not HandGame.objects.exists()
    assert stored.records(access.visible_matches(owner).get()) == stored.records(match)


def test_a_game_that_is_left_during_its_last_turn_leaves_no_replay(owner, referee):
    hand_game = sit(owner)
    while not (
        turn := turns.play(referee, spec_of(match := claim_next("one")), lambda: False)
    ).is_over:
        turns.accept(match, turn)
        hand_games.move(fresh(hand_game), "take", len(hand_game.actions))
    hand_games.leave(hand_game)
    assert turns.accept(match, turn)
    assert not Match.objects.exists()


def test_a_bot_has_the_limits_of_its_own_competition(owner, organiser, referee):
    slow = b"""
import time
def act(view):
    while time.process_time() < 0.8: pass
    return "take"
"""
    patient = create(organiser, limits={"time_ms": 5000})
    kept = sit(owner, [fresh(enter(patient, owner, slow).bot), "starter"], seat=2)
    stopped = sit(owner, [own_bot(owner, slow), "starter"], seat=2)
    while take_bot_turns(referee):
        pass
    assert fresh(kept).faults == []
    assert [fault["kind"] for fault in fresh(stopped).faults] == ["timeout"]


def test_the_operator_sees_games_and_their_waiting_turns(owner, referee):
    sit(owner), sit(owner)
    take_bot_turns(referee)
    found = health.measure()
    assert (found.hand_games, found.queues[0].waiting) == (2, 1)


def test_a_turn_goes_ahead_of_matches_that_are_only_watched(owner):
    queue.create_match(Match.Kind.TRY, queue.MatchSettings("no-thanks"), ["starter"] * 3, 1)
    assert sit(owner).match == claim_next("one")


@pytest.mark.parametrize(
    ("name", "options"), [("no-thanks", {"play_to": 100, "chips": 3}), ("menorah", {})]
)
def test_the_latest_frames_are_the_end_of_all_the_frames(owner, referee, name, options):
    def drawn(animation):
        frames = msgspec.to_builtins(animation.frames)
        for frame in frames:
            for piece in [*frame.get("put", ()), *frame.get("fly", ())]:
                piece["art"] = animation.art[piece["art"]]
        return frames

    hand_game = sit(owner, game=games.get(name), **options)
    play_out(hand_game, referee)
    whole, end = drawn(shown(hand_game).animation), len(hand_game.actions)
    for since in range(end + 2):
        latest = [frame for frame in whole if frame["move"] >= min(since, end)]
        assert drawn(shown(hand_game, since).animation) == latest
