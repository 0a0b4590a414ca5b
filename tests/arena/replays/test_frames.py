import msgspec
import pytest

import games
from arena.errors import Refused
from arena.replays import frames
from arena.replays.frames import animation_of
from games.drawing import CENTRE, drawing_of, moments
from games.menorah.scoring import places
from games.records import Fault, record_of, replay, states
from tests.arena.replays.animations import lying, written
from tests.games.support import Stacked, play, random_record

TABLES = [
    ("no-thanks", 3, {"chips": 55}),
    ("no-thanks", 7, {"removed": [10, 20, 30]}),
    ("no-thanks", 4, {"play_to": 200}),
    ("menorah", 2, {"series": True}),
    ("menorah", 3, {"scoring": "basic"}),
    ("menorah", 4, {}),
]
CLICKED_TABLES = [
    ("four-in-a-row", 2, {"rows": 12, "columns": 4, "line": 6}),
    ("four-in-a-row", 2, {"rows": 4, "columns": 12, "wrap": True}),
    ("reversi", 2, {"size": 6}),
    ("goofspiel", 4, {}),
    ("goofspiel", 2, {"cards": 3}),
]


def told(name, players, deal, *actions):
    game = games.get(name)
    state = play(game.start(players, {}, Stacked(*deal)), *actions)
    return animation_of(record_of(game, state)).frames


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_there_is_a_frame_for_each_move_and_the_parts_add_up_to_the_scores(table):
    record = random_record(*table)
    animation = animation_of(record)
    moves = [frame.move for frame in animation.frames if frame.seat is not None]
    assert moves == list(range(1, len(record.actions) + 1))
    assert animation.frames[-1].scores == animation.result.scores == record.scores
    assert [sum(parts.values()) for parts in animation.result.parts] == record.scores


@pytest.mark.parametrize("table", TABLES + CLICKED_TABLES, ids=str)
def test_pieces_have_their_own_keys_and_lie_inside_their_areas(table):
    record = random_record(*table, seed=1)
    drawing = drawing_of(games.get(record.game))
    for moment in moments(record, drawing.last_round):
        sizes = drawing.table(moment)
        pieces = [piece for piece in drawing.pieces(moment) if not piece.fleeting]
        assert len({piece.key for piece in pieces}) == len(pieces)
        for piece in pieces:
            width, height = sizes.centre if piece.at.area == CENTRE else sizes.mat
            top = -5 if piece.key.startswith("says") else 0  # A bubble straddles the edge.
            assert 0 <= piece.at.x <= width and top <= piece.at.y <= height


@pytest.mark.parametrize("table", TABLES + CLICKED_TABLES, ids=str)
def test_every_legal_action_has_a_button_that_can_be_told_from_the_others(table):
    record = random_record(*table, seed=2)
    drawing = drawing_of(games.get(record.game))
    for state in states(record):
        if not state.is_over:
            buttons = drawing.buttons(state.view(state.seat))
            assert [button.action for button in buttons] == state.legal_actions()
            assert len({(button.group, button.words) for button in buttons}) == len(buttons)
            spots = {spot.at for button in buttons for spot in button.clicks}
            assert (
                len(spots) == len(buttons) * (table in CLICKED_TABLES)
                or "pass" in state.legal_actions()
            )


def test_no_thanks_ends_with_each_hand_on_its_mat_and_the_nine_removed_cards():
    record = random_record("no-thanks", 4, {"removed": [10]})
    animation, state = animation_of(record), replay(record)
    for seat in range(4):
        assert sorted(map(int, written(animation, -1, seat, "card"))) == state.cards[seat]
    out = set(map(int, written(animation, -1, CENTRE, "out ")))
    assert out == set(range(3, 36)) - set(record.shuffles[0])


def test_a_run_is_fanned_under_its_lowest_card():
    game = games.get("no-thanks")
    state = play(game.start(3, {}, Stacked(14, 18, 13)), "take", "take", "take")
    pieces = lying(animation_of(record_of(game, state)), -1)
    low, high, apart = (pieces[f"card {number}"] for number in (13, 14, 18))
    assert high["at"][1] - low["at"][1] < 20 < 44 < apart["at"][1] - high["at"][1]
    assert low["layer"] > high["layer"]


def test_the_menorahs_light_the_candles_that_score():
    record = random_record("menorah", 3)
    animation, state = animation_of(record), replay(record)
    for seat, tiles in enumerate(state.tiles):
        lit = sorted(map(int, written(animation, -1, seat, "candle")))
        assert lit == sorted(tile.value for tile in places(tiles))
        cups = {p["at"][1] for key, p in lying(animation, -1).items() if f"candle {seat}" in key}
        assert len(cups) == len(lit)


def test_the_table_is_shown_as_each_round_left_it():
    record = random_record("no-thanks", 3, {"play_to": 300})
    animation = animation_of(record)
    end = next(index for index, frame in enumerate(animation.frames) if frame.open)
    assert sum(len(written(animation, end, seat, "card")) for seat in range(3)) == 24
    assert animation.frames[end + 1].words == "Round 2: {seat 1} starts"
    assert not any(written(animation, end + 1, seat, "card") for seat in range(3))


def test_no_thanks_in_words():
    found = told("no-thanks", 3, [13, 15, 14], "pass", "take", "take", "take")
    assert [frame.words for frame in found] == [
        "{seat 0} starts",
        "{seat 0} passes the 13",
        "{seat 1} takes the 13 with 1 chip",
        "{seat 1} takes the 15",
        "{seat 1} takes the 14, joining two runs",
    ]


def test_the_menorah_game_in_words():
    deal = ["blue7", "soldier4", "red3"]
    actions = ["flip", "auction 2", "bid 4", "flip", "pay blue7", "flip", "discard"]
    found = told("menorah", 2, deal, *actions, "fetch 1 coins", "buy")
    assert [frame.words for frame in found[1:]] == [
        "{seat 0} turns up blue 7",
        "{seat 0} auctions blue 7, opening at 2",
        "{seat 1} bids 4. Sold: blue 7 to {seat 1} for 4",
        "{seat 1} turns up soldier 4",
        "{seat 1} pays off soldier 4 with blue 7",
        "{seat 1} turns up red 3",
        "{seat 1} discards red 3 for 1 coin",
        "{seat 0} fetches red 3 from the pile of {seat 1}, paying 3 coins",
        "{seat 0} buys red 3",
    ]
    coins = [piece for piece in found[3].fly if piece["at"][0] == 0]
    assert [piece["comes_from"][0] for piece in coins] == [1] * 4


def test_without_chances_the_biggest_change_of_score_is_marked(judged):
    judged(None)
    game = games.get("no-thanks")
    state = play(game.start(3, {}, Stacked(35)), *["pass"] * 4, "take", "pass")
    (swing,) = animation_of(record_of(game, state)).swings
    assert (swing.frame, swing.seat, swing.change) == (5, 1, 31)


def test_a_faulted_seat_comes_last_whatever_its_stand_in_scored():
    record = random_record()
    best = record.ranks.index(1)
    record.faults = [Fault(best, 0, "crash")]
    animation = animation_of(record)
    assert animation.result.ranks[best] == 3
    assert f"{{seat {best}}}" not in animation.frames[-1].words


def test_names_are_shortened_while_they_can_be_told_apart():
    labels = ["owner/a@1", "outsider/a@2", "owner/b@3", "owner/b@3#2", "house/guide", "my.py"]
    shorts = [name.short for name in animation_of(random_record(players=6, bots=labels)).seats]
    assert shorts == ["owner/a@1", "outsider/a@2", "b", "b#2", "guide", "my.py"]


def test_a_game_past_the_limit_is_refused_before_it_is_drawn():
    record = msgspec.structs.replace(random_record(), actions=["pass"] * (frames.MOST_MOVES + 1))
    with pytest.raises(Refused, match="20,001 moves"):
        animation_of(record)


def test_a_game_without_a_drawing_shows_each_view_on_its_mat(kuhn):
    state = play(kuhn.start(2, {}, Stacked("king", "jack")), "bet")
    animation = animation_of(record_of(kuhn, state))
    assert written(animation, -1, 0, "name") == ["card", "stakes", "winnings", "shown"]
    assert {"king", "[2, 1]"} < set(written(animation, -1, 0, "value"))
    assert "jack" in written(animation, -1, 1, "value")
    assert animation.frames[-1].words == "{seat 0} plays bet"
