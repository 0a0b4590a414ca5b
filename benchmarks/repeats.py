"""How often 95% intervals hold the truth when simulated bots always play a position the same way.

Who wins from a start is drawn once, by the Elo formula, and is the same ever after.
"""

import argparse
from collections.abc import Sequence
from random import Random

import numpy as np

from arena.grading.results import measure
from arena.ratings.elo import CENTRE, expected_score
from arena.ratings.fit import fit
from arena.ratings.rated_match import RatedMatch
from arena.ratings.sequential import Evidence
from arena.ratings.tally import Tally
from bots.repeats import Fingerprint

BOTS, MATCHES, GAMES = 8, 84, 20
OPENINGS = (1, 7, 49, 2401)


class Field:
    """Bots that never vary, at a game for two with so many openings."""

    def __init__(self, rng: Random, elos: Sequence[float], openings: int) -> None:
        self.elos, self._rng, self._openings = elos, rng, openings
        self._first_wins: dict[tuple[int, int, int], bool] = {}

    def openings(self, games: int) -> list[int]:
        return [self._rng.randrange(self._openings) for _ in range(games // 2)]

    def play(self, players: Sequence[int], openings: Sequence[int]) -> RatedMatch:
        """Each opening from both seats."""
        ranks, fingerprints = [], []
        for opening in openings:
            for seating in (0, 1), (1, 0):
                first, second = (players[position] for position in seating)
                if (opening, first, second) not in self._first_wins:
                    chance = expected_score(self.elos[first] - self.elos[second])
                    self._first_wins[opening, first, second] = self._rng.random() < chance
                won = self._first_wins[opening, first, second]
                ranks.append([1, 2] if won == (seating[0] == 0) else [2, 1])
                fingerprints.append(Fingerprint(opening, seating, won))
        deals = np.arange(len(ranks)) // (1 if self._openings == 1 else 2)
        faulted = np.zeros((len(ranks), 2), bool)
        return RatedMatch(players, np.array(ranks), faulted, deals, fingerprints)


def ladder_coverage(openings: int, trials: int, anchored: bool = False) -> float:
    rng, held = Random(openings), []
    for _ in range(trials):
        elos = np.array([rng.gauss(0, 150) for _ in range(BOTS)])
        elos += CENTRE - (elos[0] if anchored else elos.mean())
        field, tally = Field(rng, elos.tolist(), openings), Tally()
        for _ in range(MATCHES):
            tally.add(field.play(rng.sample(range(BOTS), 2), field.openings(GAMES)))
        for bot, rating in fit(tally, {0: CENTRE} if anchored else {}).items():
            if bot or not anchored:
                held.append(rating.low <= elos[bot] <= rating.high)
    return float(np.mean(held))


def mark_coverage(openings: int, trials: int) -> float:
    rng, held = Random(openings), []
    for _ in range(trials):
        field = Field(rng, [lead := rng.gauss(0, 150), 0], openings)
        found = measure([field.play([0, 1], field.openings(200))])
        held.append(found.low <= 100 * expected_score(lead) <= found.high)
    return float(np.mean(held))


def comparison_coverage(openings: int, trials: int) -> float:
    rng, held = Random(openings), []
    for _ in range(trials):
        field, evidence = Field(rng, [lead := rng.gauss(0, 100), 0, -50, 50], openings), Evidence()
        for _ in range(10):
            for table, opponent in enumerate([2, 3]):
                drawn = field.openings(48)
                new, old = (field.play([own, opponent], drawn) for own in (0, 1))
                evidence.add(new, old, table)
            if evidence.is_over(2, 25):
                break
        conclusion = evidence.conclude()
        held.append(conclusion.low <= lead <= conclusion.high)
    return float(np.mean(held))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ladders", type=int, default=200, help="for each cell")
    ladders = parser.parse_args().ladders
    print("| Openings | " + " | ".join(f"{count:,}" for count in OPENINGS) + " |")
    print("|---" * (1 + len(OPENINGS)) + "|")
    for name, cells in {
        "Ladder or finals": (ladder_coverage(count, ladders) for count in OPENINGS),
        "Ladder, one bot pinned": (ladder_coverage(count, ladders, True) for count in OPENINGS),
        "Assessment": (mark_coverage(count, 10 * ladders) for count in OPENINGS),
        "Comparison": (comparison_coverage(count, 2 * ladders) for count in OPENINGS),
    }.items():
        print(f"| {name} | " + " | ".join(f"{cell:.1%}" for cell in cells) + " |", flush=True)


if __name__ == "__main__":
    main()
