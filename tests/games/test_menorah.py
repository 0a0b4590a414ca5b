import copy
import pickle
import statistics

import pytest

from games import IllegalAction
from games.menorah import COLOURS, GAME, TILES, Tile, places, score
from tests.games.support import Stacked, play, play_out

SEVEN = "red2 orange2 yellow2 green2 blue5 purple5 pink5"


def tiles(names):
    return [Tile(name) for name in names.split()]


def start(first="", players=3, held="", coins=12, **options):
    """Seat 0 has `coins` and the tiles `held`, and the deck starts with `first`."""
    state = GAME.start(players, options, Stacked(*first.split()))
    state.coins[0], state.tiles[0] = coins, tiles(held)
    for tile in state.tiles[0]:
        state.deck.remove(tile)
    return state


def test_a_tile_is_its_name():
    tile = Tile("gold10")
    for same in (tile, copy.deepcopy(tile), pickle.loads(pickle.dumps(tile))):
        assert (same, same.colour, same.value) == ("gold10", "gold", 10)


def test_the_box_gives_the_designers_prices():
    values = [[tile.value for tile in TILES if tile.colour == colour] for colour in COLOURS]
    assert len(TILES) == 44
    assert sum(map(min, values)) == 28
    assert sum(map(statistics.mean, values)) == 42


@pytest.mark.parametrize(
    ("held", "coins", "basic", "advanced"),
    [
        ("red2 red6 blue8 gold9 soldier4", 15, 3, 34),
        (f"{SEVEN} white5", 0, 8, 33),
        ("red6 green6 blue8 pink8 white7 gold10", 4, 6, 49),
        (f"{SEVEN} gold9 gold10", 0, 8, 38),
        ("soldier6", 30, 0, 0),
    ],
)
def test_scores(held, coins, basic, advanced):
    assert score(tiles(held), coins, "basic") == basic
    assert score(tiles(held), coins, "advanced") == advanced


def test_gold_moves_aside_for_its_colour():
    assert places(tiles("gold9 red3 red5")) == ["red5", "gold9"]


def test_discarding_earns_half_the_value_rounded_down():
    state = play(start("blue7"), "flip", "discard")
    assert (state.coins[0], state.piles[0], state.seat) == (15, ["blue7"], 1)


def test_a_rival_who_wins_an_auction_pays_the_opener():
    state = play(start("blue7"), "flip", "auction 4", "bid 5")
    view = state.view(2)
    assert (view.phase, view.active, view.bid, view.bidder) == ("auction", 0, 5, 1)
    assert view.legal_actions == ["pass", *(f"bid {amount}" for amount in range(6, 13))]
    state.apply("pass")
    assert (state.coins, state.tiles[1], state.seat) == ([17, 7, 12], ["blue7"], 1)


def test_an_opener_who_wins_pays_the_bank():
    state = play(start("blue7"), "flip", "auction 4", "pass", "pass")
    assert (state.coins, state.tiles[0]) == ([8, 12, 12], ["blue7"])


def test_without_coins_a_candle_can_only_be_discarded():
    assert play(start("red2", coins=0), "flip").legal_actions() == ["discard"]


@pytest.mark.parametrize(
    ("held", "coins", "legal", "stand_in"),
    [
        ("blue8", 6, ["pay coins", "pay blue8"], "pay coins"),
        ("gold9 gold9 red5 pink7", 5, ["pay gold9", "pay pink7"], "pay pink7"),
        ("red5", 5, ["pay all"], "pay all"),
    ],
)
def test_ways_to_pay_a_soldier(held, coins, legal, stand_in):
    state = play(start("soldier6", held=held, coins=coins), "flip")
    assert (state.legal_actions(), state.stand_in()) == (legal, stand_in)


def test_a_paid_soldier_is_kept_and_the_turn_goes_on():
    state = play(start("soldier6 soldier4", coins=5), "flip", "pay all", "flip", "pay soldier6")
    assert (state.seat, state.phase, state.turns, state.coins[0]) == (0, "turn", 0, 0)
    assert (state.tiles[0], state.spent, state.piles[0]) == (["soldier4"], ["soldier6"], [])


def test_a_candle_that_pays_goes_on_the_pile_after_the_fetched_one_has_left():
    state = play(start("red4", players=2, held="blue8"), "flip", "discard", "flip", "discard")
    state.apply("fetch 0 blue8")
    assert (state.tile, state.piles[0], state.coins[0]) == ("red4", ["blue8"], 14)


def test_a_full_menorah_ends_the_game_even_on_a_rivals_turn():
    state = start("red3 white8", players=2, held=SEVEN)
    play(state, "flip", "discard", "flip", "auction 1", "bid 2")
    assert (state.is_over, state.scores()) == (True, [31 + 11 + 5, 0])
    with pytest.raises(IllegalAction, match="after the end"):
        state.apply("flip")


def test_an_empty_deck_is_refilled_from_under_the_piles_tops():
    state = start()
    while len(state.shuffles) == 1:
        state.apply(state.stand_in())
    assert [len(pile) for pile in state.piles] == [1, 1, 1]
    assert len(state.shuffles[1]) == state.view(0).tiles_left > 30
    assert state.is_consistent()


def test_the_game_ends_when_there_is_nothing_to_reshuffle():
    state = start("red2")
    state.deck = state.deck[-1:]
    assert play(state, "flip", "discard").is_over


def test_the_two_hundredth_turn_is_the_last_and_no_reshuffle_follows_it():
    assert play_out(start(), lambda state: state.stand_in()).turns == 200
    state = start("red2")
    state.deck, state.piles[0], state.turns = state.deck[-1:], tiles("red3 red4"), 199
    play(state, "flip", "discard")
    assert (state.is_over, len(state.shuffles)) == (True, 1)


def test_a_series_adds_up_a_round_started_by_each_seat():
    state = start("white8", players=2, held=SEVEN, series=True, scoring="basic")
    view = play(state, "flip", "buy").view(1)
    assert (view.round, view.to_move, view.totals, view.coins) == (1, 1, [8, 0], [12, 12])
    play(state, "flip", "buy")
    assert play_out(state, lambda state: state.stand_in()).round == 1
    assert state.scores()[0] == 8
