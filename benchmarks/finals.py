"""Finals between simulated bots: how often "settled" is wrong, and what large fields cost."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from arena.finals import formats
from arena.finals.formats import Fixture, History, Plan
from arena.finals.formats.history import Games
from arena.ratings.elo import ELO_PER_LOGIT

RUNS = 200
LARGE_FIELD = 200
FIELDS = {
    "2 equal bots, 2 seats, 1 prize": ([0, 0], 2, 1),
    "6 bots, the top two equal, 4 seats, 1 prize": ([200, 200, 0, 0, 0, 0], 4, 1),
    "6 bots 50 Elo apart, 4 seats, 3 prizes": ([250, 200, 150, 100, 50, 0], 4, 3),
}


@dataclass
class Outcome:
    ending: str = ""
    order: list[int] = field(default_factory=list)
    rounds: int = 0
    matches: int = 0
    slowest_step: float = 0


def play(name: str, elos: Sequence[float], players: int, prizes: int, run: int) -> Outcome:
    """With the format's defaults. Gumbel noise makes each duel follow the Elo curve."""
    kind, rng = formats.FORMATS[name], np.random.default_rng(run)
    plan = Plan(
        format=name,
        players=players,
        games=kind.default_games,
        budget=kind.default_budget(len(elos), players),
        prize_places=prizes,
        lower_is_better=False,
        entrants=tuple(range(len(elos))),
    )
    format, strengths = formats.load(plan, rng.bytes(32)), np.array([0, *elos]) / ELO_PER_LOGIT
    rounds: list[list[Fixture]] = []
    outcome = Outcome()
    while True:
        history, began = History(rounds), time.process_time()
        standings = format.standings(history)
        ending = format.ending(history, standings)
        draws = [] if ending else format.draw(history)
        outcome.slowest_step = max(outcome.slowest_step, time.process_time() - began)
        if ending:
            outcome.ending, outcome.rounds = ending, len(rounds)
            outcome.order = [placing.seeding for placing in standings]
            return outcome
        rounds.append([Fixture(draw) for draw in draws])
        for index, draw in enumerate(draws):
            if not draw.is_bye:
                scores = rng.gumbel(size=(plan.games, players)) + strengths[list(draw.seats)]
                ranks = 1 + (-scores).argsort().argsort()
                games = Games(scores, ranks, np.zeros(ranks.shape, np.bool_), 1)
                rounds[-1][index] = Fixture(draw, draw.seats, games)
                outcome.matches += 1


def main() -> None:
    print(f"| Ladder finals, {RUNS} runs | Settled | Settled wrongly | Mean matches |")
    print("|---|---|---|---|")
    for label, (elos, players, prizes) in FIELDS.items():
        runs = [play("ladder", elos, players, prizes, run) for run in range(RUNS)]
        settled = [each for each in runs if each.ending == "settled"]
        wrong = sum(
            any(
                elos[each.order[place] - 1] <= elos[below - 1]
                for place in range(prizes)
                for below in each.order[place + 1 :]
            )
            for each in settled
        )
        matches = sum(each.matches for each in runs) / RUNS
        print(f"| {label} | {len(settled) / RUNS:.1%} | {wrong / RUNS:.1%} | {matches:.0f} |")

    print(f"\n| {LARGE_FIELD} entries, 4 seats | Rounds | Matches | Slowest step (CPU s) |")
    print("|---|---|---|---|")
    large = np.random.default_rng(0).normal(0, 100, LARGE_FIELD).tolist()
    for name in formats.FORMATS:
        outcome = play(name, large, 4, 3, 0)
        print(f"| {name} | {outcome.rounds} | {outcome.matches:,} | {outcome.slowest_step:.1f} |")


if __name__ == "__main__":
    main()
