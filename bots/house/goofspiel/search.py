"""Imagines how the rivals will bid for every prize left, and searches for the best plan.

A plan gives each of our cards to a prize. Its first bid is played, and then we plan again.
"""

import random
from itertools import combinations

from games.goofspiel import View

SAMPLES = 30  # Imagined sets of bids for each prize. More is stronger, and slower.
SECONDS_PER_BID = 10e-6  # A generous guess at what imagining one costs, for tight limits.
USUAL_HABITS = (-4, -2, -1, 0, 0, 1, 2)  # What we expect before we have seen a rival bid.
WILD = 3  # A bid further than this from the matching card suggests that any card may come.


def act(view: View) -> str:
    prizes, hand = sorted([view.prize, *view.unseen]), view.hands[view.seat]
    affordable = view.time_left / (len(prizes) + 4) / (len(prizes) * view.players * SECONDS_PER_BID)
    samples = min(SAMPLES, int(affordable))
    if samples == 0:
        return str(hand[prizes.index(view.prize)])

    rivals = [(view.hands[s], habits(view, s)) for s in range(view.players) if s != view.seat]
    gains = {}
    for place, prize in enumerate(prizes):
        guesses = [guess(cards, habit, place, samples) for cards, habit in rivals]
        to_beat = [max(bids) for bids in zip(*guesses, strict=True)]
        for card in hand:
            wins, losses = sum(card > bid for bid in to_beat), sum(card < bid for bid in to_beat)
            gains[prize, card] = prize * (wins * len(rivals) - losses)
    return str(best_plan(prizes, hand, gains)[view.prize])


def habits(view: View, seat: int) -> list[int]:
    """How many places above the matching card each of a rival's bids was.

    The matching card for the third lowest prize left is the third lowest in its hand.
    """
    prizes = list(range(1, view.options["cards"] + 1))
    hand, seen = prizes.copy(), []
    for prize, bids in zip(view.past_prizes, view.past_bids, strict=True):
        seen.append(hand.index(bids[seat]) - prizes.index(prize))
        hand.remove(bids[seat])
        prizes.remove(prize)
    return [*USUAL_HABITS, *seen, *seen]


def guess(hand: list[int], habit: list[int], place: int, samples: int) -> list[int]:
    """Bids that a rival might make for the prize that is `place` from the lowest."""
    likely = []
    for above in habit:
        if abs(above) > WILD:
            likely += [random.choice(hand), random.choice(hand)]
        else:
            likely.append(hand[max(0, min(place + above, len(hand) - 1))])
    return random.choices(likely, k=samples)


def best_plan(
    prizes: list[int], hand: list[int], gains: dict[tuple[int, int], int]
) -> dict[int, int]:
    """Hill climbing: swap the cards of two prizes, for as long as some swap gains."""
    plan = dict(zip(prizes, hand, strict=True))
    improved = True
    while improved:
        improved = False
        for a, b in combinations(prizes, 2):
            if gains[a, plan[b]] + gains[b, plan[a]] > gains[a, plan[a]] + gains[b, plan[b]]:
                plan[a], plan[b] = plan[b], plan[a]
                improved = True
    return plan
