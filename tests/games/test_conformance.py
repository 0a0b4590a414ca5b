import dataclasses
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import menorah, no_thanks
from games.conformance import ConformanceError, check_game, check_table
from games.judging import Judge

SEEDS = st.integers(0, 2**32)


@pytest.mark.parametrize("game", [no_thanks.GAME, menorah.GAME], ids=lambda game: game.name)
def test_the_built_in_games_conform(game):
    check_game(game, seeds=1)


@pytest.mark.parametrize("players", no_thanks.GAME.players)
@settings(max_examples=12)
@given(
    options=st.fixed_dictionaries(
        {
            "chips": st.none() | st.integers(1, 55),
            "removed": st.lists(st.integers(3, 35), unique=True, max_size=9),
            "play_to": st.none() | st.integers(0, 150),
        }
    ),
    seed=SEEDS,
)
def test_no_thanks_conforms_with_any_options(players, options, seed):
    # With many chips nobody's total rises, and a hundred rounds would be slow.
    chips = options["chips"] if options["play_to"] is None else None
    check_table(no_thanks.GAME, players, options | {"chips": chips}, seed)


@pytest.mark.parametrize("players", menorah.GAME.players)
@settings(max_examples=3)
@given(scoring=st.sampled_from(["basic", "advanced"]), series=st.booleans(), seed=SEEDS)
def test_menorah_conforms_with_any_options(players, scoring, series, seed):
    check_table(menorah.GAME, players, {"scoring": scoring, "series": series}, seed)


class LeaksTheNextCard(no_thanks.State):
    def view(self, seat, since=0):
        view = super().view(seat, since)
        view.game_number = self.deck[-1] if self.deck else 0
        return view


class LosesChips(no_thanks.State):
    def step(self, action):
        super().step(action)
        self.pot = 0


class CopySharesChips(no_thanks.State):
    def copy(self):
        twin = super().copy()
        twin.chips = self.chips
        return twin


class CopyReshuffles(no_thanks.State):
    def copy(self):
        twin = super().copy()
        twin.deck.reverse()
        return twin


class ViewSharesCards(no_thanks.State):
    def view(self, seat, since=0):
        view = super().view(seat, since)
        view.cards = self.cards
        return view


class IgnoresSince(no_thanks.State):
    def view(self, seat, since=0):
        return super().view(seat)


class ShufflesInSecret(no_thanks.State):
    rng = random.Random(0)

    def step(self, action):
        self.rng.shuffle(self.deck)
        super().step(action)


class NeverEnds(no_thanks.State):
    def step(self, action):
        self.history.append(no_thanks.Move(self.seat, action, self.card))


class SampleForgetsTheBonus(no_thanks.State):
    def scores(self):
        return [score + 1 for score in super().scores()]


class StandInCheats(no_thanks.State):
    def stand_in(self):
        return "fold"


@pytest.mark.parametrize(
    ("state", "complaint"),
    [
        (LeaksTheNextCard, "A secret shows"),
        (LosesChips, "not conserved"),
        (CopySharesChips, "changed the original"),
        (CopyReshuffles, "same future|another game"),
        (ViewSharesCards, "Changing a view changed the game"),
        (IgnoresSince, "leaving out"),
        (ShufflesInSecret, "record"),
        (NeverEnds, "did not end"),
        (SampleForgetsTheBonus, "does not give back the same view"),
        (StandInCheats, "stand-in"),
    ],
)
def test_the_kit_catches_a_broken_game(state, complaint):
    with pytest.raises(ConformanceError, match=f"({complaint}).*3 players.*seed 0"):
        check_game(dataclasses.replace(no_thanks.GAME, state=state))


def test_the_kit_catches_a_rules_page_that_skips_a_field():
    with pytest.raises(ConformanceError, match="does not explain `card`"):
        check_game(dataclasses.replace(no_thanks.GAME, rules_file=menorah.GAME.rules_file))


class Even(Judge):
    def outcomes(self, view, actions, samples, rng):
        return [[rng.random() for _ in range(samples)] for _ in actions]

    def chances(self, states):
        return [[1 / state.players] * state.players for state in states]


class GivesScores(Even):
    def outcomes(self, view, actions, samples, rng):
        return [[view.card] * samples for _ in actions]


class GivesMeans(Even):
    def outcomes(self, view, actions, samples, rng):
        return [rng.random() for _ in actions]


class HasItsOwnChance(Even):
    rng = random.Random(0)

    def outcomes(self, view, actions, samples, rng):
        return super().outcomes(view, actions, samples, self.rng)


class ChangesTheView(Even):
    def seconds_per_outcome(self, view):
        view.pot += 1
        return 0.001


class TakesNoTime(Even):
    def seconds_per_outcome(self, view):
        return 0


class SuggestsFolding(Even):
    def candidates(self, view):
        return ["fold"]


class SkipsTheStart(Even):
    def chances(self, states):
        return super().chances(states)[1:]


def check_judge(name):
    check_game(dataclasses.replace(no_thanks.GAME, judge=f"{__name__}:{name}"), seeds=0)


def test_the_kit_passes_a_sound_judge_and_catches_broken_ones():
    check_judge("Even")
    for name, complaint in [
        ("Missing", "cannot be loaded"),
        ("GivesScores", "3 players: outcomes"),
        ("GivesMeans", "3 players: outcomes"),
        ("HasItsOwnChance", "The same rng"),
        ("ChangesTheView", "changed it"),
        ("TakesNoTime", "above 0"),
        ("SuggestsFolding", "legal actions"),
        ("SkipsTheStart", "a row for each position"),
    ]:
        with pytest.raises(ConformanceError, match=complaint):
            check_judge(name)
