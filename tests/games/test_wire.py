import dataclasses
from random import Random

import pytest

import games
from games import menorah
from games.wire import question_encoder, view_decoder


def assert_each_question_arrives_as_the_view(game, players, options=None):
    rng, state = Random(0), game.start(players, options, b"deal")
    state.game_number, state.bots = 7, state.bots[::-1]
    while not state.is_over:
        legal, since = state.legal_actions(), rng.randint(0, len(state.history))
        state.time_left = rng.random()
        arrived = view_decoder(game)(question_encoder(game)(state, legal, since))
        assert arrived == state.view(state.seat, since)
        state.step(rng.choice(legal))


@pytest.mark.parametrize("game", games.available().values(), ids=lambda game: game.name)
def test_a_question_arrives_as_the_view(game):
    for players in game.players:
        assert_each_question_arrives_as_the_view(game, players)


@pytest.mark.parametrize(
    ("name", "options"), [("menorah", {"series": True}), ("no-thanks", {"play_to": 200})]
)
def test_in_later_rounds_too(name, options):
    assert_each_question_arrives_as_the_view(games.get(name), 3, options)


def test_a_game_that_extends_another_keeps_its_own_secrets_and_fields():
    class View(menorah.View):
        next_tile: str = ""

    class State(menorah.State):
        def view(self, seat, since=0):
            usual = super().view(seat, since)
            view = View(*(getattr(usual, name) for name in usual.__struct_fields__))
            view.coins, view.next_tile = [view.coins[seat]], self.deck[-1] if self.deck else ""
            return view

    game = dataclasses.replace(games.get("menorah"), state=State, view=View)
    assert_each_question_arrives_as_the_view(game, 3)
