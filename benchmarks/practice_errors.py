"""How often practice and the ladder's milestones are wrong, on simulated bots of known strength."""

import argparse
import math
from dataclasses import asdict
from typing import TYPE_CHECKING

import numpy as np

from arena.hosting import setup_django
from arena.ratings.elo import ELO_PER_LOGIT
from arena.ratings.fit import fit
from arena.ratings.rated_match import RatedMatch
from arena.ratings.tally import Tally
from benchmarks.harness.reporting import print_table
from benchmarks.simulation.games import Dealing, play, random_players

if TYPE_CHECKING:
    from arena.milestones.models import Run

GAMES = 600
# The bot, the anchor that it is compared with, and the rest of the ladder.
_LADDER = (0.0, -400.0, -150.0, 100.0, 250.0)
_GAMES_A_MATCH = 48


def practise(
    rng: np.random.Generator, truth: float, pass_mark: float, seats: int, dealing: Dealing
) -> "Run":
    """A run of a bot that finishes ahead of `truth` percent of its opponents."""
    from arena.grading.results import measure
    from arena.milestones.looks import looks
    from arena.milestones.models import Run

    elos = np.array([ELO_PER_LOGIT * math.log(truth / (100 - truth)), 0])
    run, players = Run(assessment_id=0), [0] + [1] * (seats - 1)
    played: list[RatedMatch] = []
    for games in looks(GAMES):
        played.append(play(rng, players, elos, games - run.games, dealing))
        for name, value in asdict(measure(played, len(looks(GAMES)))).items():
            setattr(run, name, value)
        if not run.needs_games(pass_mark):
            break
    return run


def ever_beats(rng: np.random.Generator, lead: float, matches: int) -> bool:
    """Whether a bot that leads a house bot by so much is said to have beaten it after any match."""
    from arena.milestones.house_steps import is_beyond_doubt

    elos, tally = np.array([lead, *_LADDER]), Tally()
    for _ in range(matches):
        tally.add(play(rng, random_players(rng, len(elos), 4), elos, _GAMES_A_MATCH))
        rated = fit(tally, {1: 1500})
        if {0, 1} <= rated.keys() and is_beyond_doubt(rated[0], rated[1]):
            return True
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=2000, help="for each row of practice")
    count = parser.parse_args().runs
    setup_django()
    cases: list[tuple[int, int, int, Dealing]] = [
        (60, 60, 2, "fresh"),
        (60, 60, 4, "favours a bot"),
        (95, 95, 2, "fresh"),
        (58, 60, 4, "fresh"),
        (65, 60, 4, "fresh"),
        (80, 60, 4, "fresh"),
    ]
    rows = []
    for seed, (truth, mark, seats, dealing) in enumerate(cases):
        rng = np.random.default_rng(seed)
        runs = [practise(rng, truth, mark, seats, dealing) for _ in range(count)]
        verdicts = [run.verdict(mark) for run in runs]
        shares = [verdicts.count(verdict) / count for verdict in ("above", "below", "close")]
        shares.append(sum(run.low <= truth <= run.high for run in runs) / count)
        table = f"{seats} seats, {'fresh' if dealing == 'fresh' else 'replayed'} deals"
        games = f"{np.median([run.games for run in runs]):.0f}"
        rows.append([truth, mark, table, *(f"{share:.1%}" for share in shares), games])
    headings = ["True result", "Mark", "Table", "Passed", "Not passed", "Close", "Interval held"]
    print_table([*headings, "Median games"], rows)

    print()
    rng, ladders = np.random.default_rng(0), count // 10
    beaten = {lead: sum(ever_beats(rng, lead, 100) for _ in range(ladders)) for lead in (0, 50)}
    print_table(
        ["Lead over a house bot", "Ever said to have beaten it, in 100 matches"],
        [[lead, f"{times} of {ladders}"] for lead, times in beaten.items()],
    )


if __name__ == "__main__":
    main()
