from datetime import timedelta

import msgspec
import pytest
from django.utils import timezone

import games
from arena.errors import Refused, TooMany
from arena.ladders.open import ensure_open_ladders, open_ladder
from arena.matches import stored
from arena.matches.claims import MOST_FAILURES
from arena.matches.models import Match
from arena.play import progress, sittings
from arena.play.models import Sitting
from arena.play.progress import sweep, take_bot_turns
from arena.play.showing import shown
from games.records import replay
from tests.arena.competitions.events import CRASHING, enter, fresh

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
    return sittings.sit_down(person, game, options, opponents, seat)


def own_bot(user, source):
    ensure_open_ladders()
    return fresh(enter(open_ladder("no-thanks"), user, source).bot)


def play_out(sitting, referee, choice=0):
    while take_bot_turns(referee) and fresh(sitting).status == "person":
        sittings.move(sitting, shown(sitting).buttons[choice].action, len(sitting.actions))
        assert shown(sitting).animation
    return sitting.match


def lapse():
    Sitting.objects.update(held_until=timezone.now() - timedelta(seconds=1))


@pytest.mark.parametrize(
    ("name", "options"),
    [("no-thanks", {"play_to": 100, "chips": 3}), ("menorah", {"scoring": "basic"})],
)
def test_a_game_played_by_hand_ends_as_an_unrated_match(owner, referee, name, options):
    sitting = sit(owner, game=games.get(name), seat=1, **options)
    match = play_out(sitting, referee)
    (record,) = stored.records(match)
    assert (match.kind, match.pool, match.requested_by) == ("person", None, owner)
    assert record.bots == ["house/starter", "owner", "house/starter#2"]
    assert replay(record).scores() == shown(sitting).animation.result.scores


def test_nothing_waits_for_a_person_who_is_thinking(owner, referee):
    sitting = sit(owner, seat=2)
    assert shown(sitting).animation is None
    assert take_bot_turns(referee)
    assert (fresh(sitting).status, sitting.held_until) == ("person", None)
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
    sitting = sit(owner)
    take_bot_turns(referee)
    other_tab = Sitting.objects.get()
    sittings.move(fresh(sitting), "take", 0)
    take_bot_turns(referee)
    for stale in (other_tab, fresh(sitting)):
        with pytest.raises(Refused, match="moved on"):
            sittings.move(stale, "take", 0)
    assert fresh(sitting).actions == ["take"]


@pytest.mark.parametrize("action", ["", "fold", "take\0", "x" * 10_000], ids=len)
def test_an_illegal_move_is_refused_with_the_legal_ones(owner, referee, action):
    sitting = sit(owner)
    take_bot_turns(referee)
    with pytest.raises(Refused, match="take, pass"):
        sittings.move(fresh(sitting), action, 0)


def test_the_browser_is_told_the_same_whatever_the_deck_holds(owner, referee):
    sitting = sit(owner)
    take_bot_turns(referee)
    told = msgspec.json.encode(shown(fresh(sitting)))
    sitting.shuffles[0][1:] = reversed(sitting.shuffles[0][1:])
    sitting.seed = b"another"
    assert msgspec.json.encode(shown(sitting)) == told


def test_only_house_bots_and_ones_own_may_be_opponents(owner, outsider):
    for opponent in (own_bot(outsider, COUNTING), "nobody", ""):
        with pytest.raises(Refused, match="neither a house bot nor"):
            sit(owner, [opponent, "starter"])
    with pytest.raises(Refused, match="3 to 7 players"):
        sit(owner, ["starter"])
    assert not Sitting.objects.exists()


def test_unfinished_games_are_limited_until_one_is_left(owner):
    first, *_ = [sit(owner) for _ in range(sittings.MOST_OPEN)]
    with pytest.raises(TooMany):
        sit(owner)
    sittings.leave(first)
    assert sit(owner).status == "bots"


def test_a_person_keeps_only_one_worker_busy(owner, outsider):
    first, _, others = sit(owner), sit(owner), sit(outsider)
    assert progress._claim() == first
    sittings.leave(first)
    assert [progress._claim(), progress._claim()] == [others, None]


@pytest.mark.pitfall("killed worker")
def test_the_turn_of_a_killed_worker_is_played_by_another(owner, referee):
    sitting = sit(owner)
    progress._claim()
    assert not take_bot_turns(referee)
    lapse()
    assert take_bot_turns(referee)
    assert (fresh(sitting).status, sitting.failures) == ("person", 0)


def test_a_late_result_changes_nothing(owner, referee, monkeypatch):
    sitting = sit(owner)
    frozen = progress._claim()
    lapse()
    match = play_out(sitting, referee)
    monkeypatch.setattr(progress, "_claim", lambda: frozen)
    take_bot_turns(referee)
    assert (fresh(sitting).status, Match.objects.get()) == ("finished", match)


def test_a_table_that_keeps_failing_is_given_up_and_blames_no_bot(owner, referee):
    sitting = sit(owner)
    Sitting.objects.update(rules=99)
    for _ in range(MOST_FAILURES):
        sweep()
        assert take_bot_turns(referee)
        lapse()
    sweep()
    assert (fresh(sitting).status, sitting.faults, sitting.match) == ("failed", [], None)


def test_games_that_nobody_came_back_to_are_forgotten(owner):
    old, recent = sit(owner), sit(owner)
    Sitting.objects.filter(pk=old.pk).update(moved_at=timezone.now() - progress.KEPT_FOR * 2)
    sweep()
    assert Sitting.objects.get() == recent
