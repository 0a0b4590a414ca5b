"""Judges of No Thanks! whose truth is known."""

from dataclasses import replace

from games import no_thanks
from games.judging import Judge


def judged_by(judge):
    return replace(no_thanks.GAME, judge=f"{judge.__module__}:{judge.__name__}")


class Indifferent(Judge):
    """No action is better than another, and every future is a toss of a coin."""

    def outcomes(self, view, actions, samples, rng):
        return [
            [float(rng.random() < self.worth(view, action)) for _ in range(samples)]
            for action in actions
        ]

    def worth(self, view, action):
        return 0.5


class GivesUpHalfway(Judge):
    """Until then each take costs 10%, and from then on nothing matters."""

    def outcomes(self, view, actions, samples, rng):
        shares = [0.55 - 0.1 * (action == "take") for action in actions]
        return [[share * (view.cards_left >= 12)] * samples for share in shares]


class FearsHighCards(Indifferent):
    def worth(self, view, action):
        return 0.5 - self.cost(view.card) * (action == "take")

    @staticmethod
    def cost(card):
        return card / 100 if card >= 30 else 0
