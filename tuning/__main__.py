"""python -m tuning GAME WEIGHTS: trains that game's expert, and writes its weights."""

import argparse
import gc
import random
import time
from pathlib import Path

import numpy as np

from tuning import menorah, no_thanks
from tuning.course import Course
from tuning.network import Network
from tuning.practice import PracticeGame, practise

COURSES = {course.game.name: course for course in (no_thanks.COURSE, menorah.COURSE)}
GAMES_PER_LESSON = 256
BATCH = 512
PASSES = 4
LESSONS_PER_REPORT = 40


def untrained(course: Course, rng: random.Random) -> Network:
    table = PracticeGame(course, rng)
    inputs, _ = table.observer.consider(table.state.view(table.state.seat))
    network = Network.fresh(len(inputs), course.hidden, course.slots, rng.getrandbits(64))
    network.standardise(practise(course, network, GAMES_PER_LESSON, 1, rng)[0].features)
    return network


def train(course: Course, games: int, seed: int, out: Path, start: Path | None = None) -> None:
    # Tuning draws its deals from this stream alone, so no match or benchmark ever meets them.
    rng = random.Random(f"tuning {seed}")
    random.seed(rng.random())
    order = np.random.default_rng(rng.getrandbits(64))
    network = Network.load(start) if start else untrained(course, rng)
    lessons = max(1, games // GAMES_PER_LESSON)
    shares = []
    for lesson in range(1, lessons + 1):
        # Steps, exploration and the reward for a mere lead all fade as the run goes on.
        left = (1 - (lesson - 1) / lessons) * (0.5 if start else 1)
        decisions, share = practise(course, network, GAMES_PER_LESSON, 0.15 + 0.85 * left, rng)
        shares.append(share)
        rows = len(decisions.slot)
        for _ in range(PASSES):
            for batch in np.array_split(order.permutation(rows), max(1, rows // BATCH)):
                gradients = network.gradients(decisions[batch], curiosity=0.003 + 0.03 * left)
                network.descend(gradients, rate=1e-5 + 6e-4 * left)
        if lesson % LESSONS_PER_REPORT == 0 or lesson == lessons:
            network.save(out)
            print(
                f"{lesson * GAMES_PER_LESSON} games, {time.process_time():.0f} s of CPU: "
                f"wins {np.mean(shares):.2f} times its share",
                flush=True,
            )
            shares.clear()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tuning", description=__doc__)
    parser.add_argument("game", choices=COURSES)
    parser.add_argument("weights", type=Path, help="the .npz file to write")
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=Path, help="weights to train further, more gently")
    args = parser.parse_args()
    gc.set_threshold(200_000)  # Play makes a great many small lists, and no cycles.
    train(COURSES[args.game], args.games, args.seed, args.weights, args.start)


if __name__ == "__main__":
    main()
