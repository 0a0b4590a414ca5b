"""Whether a review finds planted blunders, and whether its mean loss orders the house bots."""

import argparse
import json
import random
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np

import games
from benchmarks.harness.site import ARENA
from benchmarks.house_bots import contenders
from bots import house, in_process
from bots.review import Played, review, usual_seconds
from games.judging import rivals_beaten
from games.no_thanks import added_points
from games.records import record_of, to_lines

BLUNDER_COSTS = 22
_LABEL = "reviewed"


def is_blunder_to_take(state: games.State) -> bool:
    view = state.view(state.seat)
    assert isinstance(view, games.no_thanks.View)
    return added_points(view.card, view.cards[view.seat]) - view.pot >= BLUNDER_COSTS


def play(
    game: games.Game, bot: str, rivals: Sequence[str], count: int, seed: str, plant: float = 0
) -> tuple[list[Played], set[tuple[int, int]], float]:
    """The games, the planted moves, and the share of rivals beaten.

    The bot takes turns at seats, and its rivals are drawn for each game, alike for every bot.
    With chance `plant`, at most once a game, a pass of a dear card becomes a take.
    """
    rng, known, seats = random.Random(seed), contenders(game), game.ladder_players
    random.seed(seed)
    tables, load = random.Random(seed), cache(lambda name, place: in_process.load(known[name]))
    played, planted, beaten = [], set[tuple[int, int]](), []
    for number in range(1, count + 1):
        own, may_plant = number % seats, True
        names = [bot, *tables.choices(rivals, k=seats - 1)]
        loaded = [load(name, place) for place, name in enumerate(names)]
        state = game.start(seats, game.ladder_options, f"{seed} {number}".encode())
        state.game_number = number
        for action in game.opening_moves(state):
            state.step(action)
        while not state.is_over:
            action, *others = state.legal_actions()
            if others:
                action = loaded[state.seat - own].act(state.view(state.seat))
            is_open = plant and may_plant and state.seat == own and action == "pass"
            if is_open and is_blunder_to_take(state) and rng.random() < plant:
                action, may_plant = "take", False
                planted.add((number, len(state.history) + 1))
            state.apply(action)
        for seat in range(seats):
            loaded[seat - own].game_over(state.view(seat))
        labels = [_LABEL if seat == own else names[seat - own] for seat in range(seats)]
        played.append(Played(number, record_of(game, state, bots=labels), [own]))
        beaten.append(rivals_beaten(state, own))
    return played, planted, float(np.mean(beaten))


def top_ten(played: Sequence[Played], cpu_seconds: float | None) -> set[tuple[int, int]]:
    """As the command finds them, on all cores."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "games.jsonl")
        file.write_bytes(to_lines(each.record for each in played))
        effort = ["--cpu-seconds", str(cpu_seconds)] if cpu_seconds else []
        command = [*ARENA, "review", str(file), "--bot", _LABEL, "--json", *effort]
        found = json.loads(subprocess.check_output(command))
    return {(move["game"], move["move"]) for move in found["moves"]}


def blunders(args: argparse.Namespace) -> Iterator[str]:
    game, rivals = games.get("no-thanks"), args.against or ["guide"]
    yield "| Bot | Planted | Of the top ten, by seed | Seconds, at most |\n|---|---|---|---|"
    for bot in args.bot or ("master", "expert", "step3", "guide"):
        counts, found, seconds = [], [], []
        for seed in map(str, range(args.seeds)):
            played, planted, _ = play(game, bot, rivals, args.games, seed, args.plant)
            start = time.monotonic()
            found.append(len(top_ten(played, args.cpu_seconds) & planted))
            seconds.append(time.monotonic() - start)
            counts.append(len(planted))
        cells = f"{min(counts)} to {max(counts)}", ", ".join(map(str, found)), f"{max(seconds):.0f}"
        yield f"| `{bot}` | {' | '.join(cells)} |"


def order(args: argparse.Namespace) -> Iterator[str]:
    yield "| Game | Bot | Rivals beaten | Games reviewed | Mean loss |\n|---|---|---|---|---|"
    for name in args.game or games.available():
        game = games.get(name)
        rivals = args.against or [each for each in house.names(game) if each != "master"]
        for bot in args.bot or house.names(game):
            played, _, beaten = play(game, bot, rivals, args.games, "order")
            effort = args.cpu_seconds or usual_seconds(args.games)
            found = review(game, played, seconds=effort, seed="order")
            loss = f"{found.mean_loss:.2%} ±{found.doubt:.2%}"
            yield f"| {game.title} | `{bot}` | {beaten:.0%} | {found.games} | {loss} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["blunders", "order"])
    parser.add_argument("--game", action="append", help="for `order`; by default, all")
    parser.add_argument("--bot", action="append", help="a house bot, or step1 to step3")
    parser.add_argument("--against", nargs="+", help="by default, guide; for `order`, a mix")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seeds", type=int, default=3, help="for `blunders`")
    parser.add_argument("--plant", type=float, default=0.15, help="the chance at each dear card")
    parser.add_argument("--cpu-seconds", type=float, help="by default, as `arena review`")
    args = parser.parse_args()
    for line in {"blunders": blunders, "order": order}[args.what](args):
        print(line, flush=True)


if __name__ == "__main__":
    main()
