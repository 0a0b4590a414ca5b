import dataclasses

import pytest

import games
from games import goofspiel
from games.conformance import ConformanceError, check_game
from games.drawing import Drawing

OPTIONS = {"cards": 4}


def test_a_bid_is_sealed_from_rivals_until_all_have_bid():
    state = goofspiel.GAME.start(3, OPTIONS, b"seed")
    state.apply("2")
    state.apply("4")
    seen = [[move.action for move in state.view(seat).history] for seat in range(3)]
    assert seen == [["2", "?"], ["?", "4"], ["?", "?"]]
    assert state.view(0, since=1).history == [games.Move(1, games.SEALED)]
    state.apply("1")
    assert [move.action for move in state.view(1).history] == ["2", "4", "1"]


class SpendsTheCardAtOnce(goofspiel.State):
    def view(self, seat, since=0):
        view = super().view(seat, since)
        view.game_number = sum(self.bids)
        return view


class MakesItsOwnHistory(goofspiel.State):
    def view(self, seat, since=0):
        view = super().view(seat, since)
        view.history = self.history[since:]
        return view


class CountsFromTheEnd(goofspiel.State):
    def sealed_moves(self, seat):
        return range(-len(self.bids), 0)


class TellingScores(goofspiel.State):
    def scores(self):
        return [won + sum(self.bids) for won in self.won]


class ShowsAllScores(Drawing):
    knows_all_scores = True


@pytest.mark.parametrize(
    ("state", "message"),
    [
        (SpendsTheCardAtOnce, "sealed move of seat 0 shows in seat 1's view, in: game_number"),
        (MakesItsOwnHistory, "sealed move of seat 0 shows in seat 1's view, in: history"),
        (CountsFromTheEnd, "positions in the history, counted from 0"),
        (TellingScores, "sealed move of seat 0 shows in what the drawing shows seat 1"),
    ],
)
def test_the_kit_catches_a_leak(state, message):
    drawing = f"{__name__}:ShowsAllScores"
    leaky = dataclasses.replace(goofspiel.GAME, state=state, drawing=drawing, players=range(2, 3))
    with pytest.raises(ConformanceError, match=message):
        check_game(leaky, OPTIONS, seeds=1)


class OddOrEvenView(goofspiel.View):
    def sample(self, rng=None):
        state = super().sample(rng)
        state.__class__ = TellsOddOrEven
        for index, move in enumerate(self.history):
            if move.action in ("odd", "even"):
                fitting = [card for card in self.hands[move.seat] if parity(card) == move.action]
                state.bids[move.seat] = games.shuffled(fitting, rng)[0]
                state.history[index] = games.Move(move.seat, str(state.bids[move.seat]))
        return state


def parity(card):
    return "odd" if int(card) % 2 else "even"


class TellsOddOrEven(goofspiel.State):
    def seen_as(self, move, seat):
        return games.Move(move.seat, parity(move.action))

    def view(self, seat, since=0):
        view = super().view(seat, since)
        return OddOrEvenView(*(getattr(view, name) for name in view.__struct_fields__))


def test_a_game_may_show_a_part_of_a_sealed_move():
    game = dataclasses.replace(
        goofspiel.GAME, state=TellsOddOrEven, view=OddOrEvenView, drawing=None
    )
    check_game(game, OPTIONS, seeds=2)
    state = game.start(2, OPTIONS, b"seed")
    state.apply("3")
    assert state.view(1).history == [games.Move(0, "odd")]
