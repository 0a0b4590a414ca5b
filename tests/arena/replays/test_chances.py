import pytest

import games
from arena.replays.frames import animation_of
from games.records import Fault, record_of
from tests.arena.replays.records import brisk_record
from tests.games.support import play, random_record


def short_record(**fields):
    """Seats 0, 1 and 2 pass in turn."""
    game = games.get("no-thanks")
    return record_of(game, play(game.start(3, {}, b""), *["pass"] * 4), **fields)


@pytest.mark.parametrize(
    ("name", "players", "options"), [("no-thanks", 4, {"play_to": 200}), ("menorah", 2, None)]
)
def test_every_frame_has_chances_and_they_end_on_the_winner(name, players, options):
    record = brisk_record(name, players, options)
    animation = animation_of(record)
    assert list(map(sum, animation.chances)) == pytest.approx([1] * len(animation.frames), abs=0.01)
    assert [chance > 0 for chance in animation.chances[-1]] == [rank == 1 for rank in record.ranks]
    assert animation.swings and all(abs(swing.chance) >= 0.1 for swing in animation.swings)


def test_games_whose_judge_cannot_tell_have_none(kuhn):
    for name in ("goofspiel", "kuhn-poker"):
        assert animation_of(random_record(name, 2)).chances == []


def test_a_swing_is_the_largest_change_and_the_movers_if_two_are_equal(judged):
    judged([[0.3, 0.3, 0.4], [0.35, 0.3, 0.35], [0.55, 0.1, 0.35], *[[0.2, 0.3, 0.5]] * 2])
    swings = animation_of(short_record()).swings
    assert [(s.frame, s.seat, s.change, s.chance) for s in swings] == [
        (2, 1, 1, -0.2),
        (3, 0, 0, -0.35),
    ]


def test_a_seat_has_no_chance_after_its_fault(judged):
    judged([[0.1, 0.6, 0.3]] * 4 + [[0, 1, 0]])
    chances = animation_of(short_record(faults=[Fault(1, 1, "crash")])).chances
    assert chances == [[0.1, 0.6, 0.3]] * 2 + [[0.25, 0, 0.75]] * 2 + [[0.5, 0, 0.5]]


@pytest.mark.parametrize("rows", [[[0.5, 0.5]] * 5, [[1, 0, 0]], [[float("nan")] * 3] * 5])
def test_a_judge_that_gives_nonsense_is_named(judged, rows):
    judged(rows)
    with pytest.raises(ValueError, match="The judge of No Thanks!"):
        animation_of(short_record())
