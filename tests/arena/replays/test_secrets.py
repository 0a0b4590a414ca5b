"""The frames for a person who is playing hold nothing that their seat may not see."""

import msgspec
import pytest

import games
from arena.replays.frames import animation_of
from games.records import record_of
from tests.arena.replays.animations import written
from tests.games.support import Stacked, play, random_record


def sent(game, players, deal, actions, person):
    state = play(game.start(players, {}, Stacked(*deal)), *actions)
    return msgspec.json.encode(animation_of(record_of(game, state), person))


@pytest.mark.parametrize(
    ("name", "seen", "one", "other", "actions"),
    [
        ("no-thanks", [20, 9], [3, 4], [35, 34], ["pass", "take", "pass"]),
        ("menorah", ["red3", "blue7"], ["gold9"], ["soldier4"], ["flip", "buy", "flip"]),
    ],
)
def test_the_order_of_the_deck_changes_nothing(name, seen, one, other, actions):
    game = games.get(name)
    assert sent(game, 3, seen + one, actions, 1) == sent(game, 3, seen + other, actions, 1)
    assert sent(game, 3, seen + one, actions, 1) != sent(game, 3, seen[::-1] + one, actions, 1)


def test_a_rivals_private_card_changes_nothing_in_the_default_drawing(kuhn):
    one, other = ["queen", "king"], ["queen", "jack"]
    assert sent(kuhn, 2, one, ["check"], 0) == sent(kuhn, 2, other, ["check"], 0)
    assert sent(kuhn, 2, one, ["check"], 1) != sent(kuhn, 2, other, ["check"], 1)


@pytest.mark.parametrize(
    ("name", "public"),
    [("no-thanks", ("card", "pouch", "says")), ("menorah", ("pile", "screen", "says"))],
)
def test_rivals_chips_coins_menorahs_and_scores_stay_out_until_the_end(name, public):
    animation = animation_of(random_record(name, 3), person=1)
    for frame in animation.frames[:-2]:
        assert frame.scores[0] is frame.scores[2] is None
        assert frame.scores[1] is not None
        assert all(p["key"].startswith(public) for p in frame.put if p["at"][0] in (0, 2))
    assert animation.swings == animation.chances == []
    assert written(animation, -3, 1, "count") and not written(animation, -3, 0, "count")
    assert written(animation, -1, 0, "count")


def test_a_person_is_told_of_rounds_from_the_first():
    game = games.get("no-thanks")
    for options, has_rounds in [({"play_to": 0}, True), ({}, False)]:
        record = record_of(game, game.start(3, options, b""))
        assert animation_of(record, person=0).has_rounds is has_rounds


def test_only_its_seat_is_told_that_a_take_was_forced():
    game = games.get("no-thanks")
    record = record_of(game, play(game.start(3, {"chips": 1}, b""), *["pass"] * 3, "take"))
    asides = [animation_of(record, person).frames[-1].aside for person in (None, 0, 1)]
    assert asides == ["no chips left", "no chips left", ""]
