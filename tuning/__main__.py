"""python -m tuning GAME WEIGHTS: trains that game's master, and writes its weights."""

import argparse
import time
from importlib import import_module
from pathlib import Path

import numpy as np

from bots.house.master.network import Array
from bots.house.master.player import AIMS
from tuning.course import Course
from tuning.learner import Examples, Learner
from tuning.lineups import Rivals
from tuning.practice import practise, start

COURSES = ("no-thanks", "menorah")
AT_LADDER_SIZE, AT_OTHER_SIZE = 1024, 512
"""The games of one lesson."""
BATCH = 1024
LESSONS_PER_REPORT = 50


def course_of(game: str) -> Course:
    course: Course = import_module(f"tuning.{game.replace('-', '_')}").COURSE
    return course


def untrained(course: Course, rng: np.random.Generator, games: int = 128) -> Learner:
    inputs, allowed = course.features.observe(start(course, course.game.ladder_players, 1, rng))
    network = Learner.fresh(len(inputs), course.hidden, len(allowed), rng)
    tables = [start(course, players, games, rng) for players in course.game.players]
    played = [practise(Rivals(course), network, at, np.ones(3), rng)[0] for at in tables]
    network.standardise(Examples.joined(played).features)
    return network


def lesson(rivals: Rivals, network: Learner, left: float, rng: np.random.Generator) -> Array:
    """Play, then learn. Steps, exploration and the reward for a mere lead fade with `left`."""
    course = rivals.course
    shares = np.array(list(course.other_sizes.values()))
    other_size = int(rng.choice(list(course.other_sizes), p=shares / shares.sum()))
    aims = np.array([*AIMS, 0.15 * left**4], np.float32)
    at = start(course, course.game.ladder_players, AT_LADDER_SIZE, rng)
    usual, wins = practise(rivals, network, at, aims, rng)
    other, _ = practise(rivals, network, start(course, other_size, AT_OTHER_SIZE, rng), aims, rng)
    examples = Examples.joined([usual, other])
    examples.advantage /= examples.advantage[examples.is_own].std()
    rows = len(examples.slot)
    for batch in np.array_split(rng.permutation(rows), max(1, rows // BATCH)):
        gradients = network.gradients(examples[batch], curiosity=0.003 + 0.02 * left**2)
        network.descend(gradients, rate=5e-6 + 7e-4 * left)
    return wins


def train(rivals: Rivals, games: int, seed: int, out: Path, begun: Path | None = None) -> None:
    # Training deals from this stream alone, so no match or benchmark ever meets its games.
    rng = np.random.default_rng(seed)
    network = Learner.load(begun) if begun else untrained(rivals.course, rng)
    size = AT_LADDER_SIZE + AT_OTHER_SIZE
    lessons, wins = max(1, games // size), []
    for done in range(1, lessons + 1):
        left = (1 - (done - 1) / lessons) * (0.5 if begun else 1)
        wins.append(lesson(rivals, network, left, rng))
        if done % LESSONS_PER_REPORT == 0 or done == lessons:
            network.save(out)
            print(
                f"{done * size} games, {time.process_time():.0f} s of CPU: "
                f"wins {np.concatenate(wins).mean():.1%} against experts",
                flush=True,
            )
            wins.clear()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tuning", description=__doc__)
    parser.add_argument("game", choices=COURSES)
    parser.add_argument("weights", type=Path, help="the .npz file to write")
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--average", action="store_true", help="write the mean of the result and --start"
    )
    parser.add_argument("--start", type=Path, help="weights to train further, more gently")
    parser.add_argument(
        "--mixed", type=float, default=0, help="the share of tables to give to mixed rivals instead"
    )
    args = parser.parse_args()
    if args.average and not args.start:
        parser.error("--average needs --start")
    begun = Learner.load(args.start).weights if args.average else None
    train(Rivals(course_of(args.game), args.mixed), args.games, args.seed, args.weights, args.start)
    if begun:
        ended = Learner.load(args.weights).weights
        Learner({name: (begun[name] + ended[name]) / 2 for name in ended}).save(args.weights)


if __name__ == "__main__":
    main()
