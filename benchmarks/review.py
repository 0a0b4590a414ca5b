"""Whether a review finds planted blunders, and whether its mean loss orders the house bots."""

import argparse
import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

import games
from benchmarks.house_bots import contenders
from bots import house, in_process
from bots.review import Played, review, usual_seconds
from games.judging import rivals_beaten
from games.no_thanks import added_points
from games.records import record_of

BLUNDER_COSTS = 22
_TOP = 10


def is_blunder_to_take(state: games.State) -> bool:
    view = state.view(state.seat)
    assert isinstance(view, games.no_thanks.View)
    return added_points(view.card, view.cards[view.seat]) - view.pot >= BLUNDER_COSTS


def play(
    game: games.Game, bot: str, rivals: Sequence[str], count: int, seed: str, plant: float = 0
) -> tuple[list[Played], set[tuple[int, int]], float]:
    """The games, the planted moves, and the share of rivals beaten. The bot takes turns at seats.

    With chance `plant`, at most once a game, a pass of a dear card becomes a take.
    """
    rng, known, seats = random.Random(seed), contenders(game), game.ladder_players
    random.seed(seed)
    names = [bot, *(rivals[n % len(rivals)] for n in range(seats - 1))]
    loaded = [in_process.load(known[name]) for name in names]
    played, planted, beaten = [], set[tuple[int, int]](), []
    for number in range(1, count + 1):
        own, may_plant = number % seats, True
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
        played.append(Played(number, record_of(game, state), [own]))
        beaten.append(rivals_beaten(state, own))
    return played, planted, float(np.mean(beaten))


def blunders(args: argparse.Namespace) -> Iterator[str]:
    game = judged(games.get("no-thanks"), args)
    yield "| Sound bot | Planted | Of the top ten, by seed | CPU seconds |\n|---|---|---|---|"
    for bot in args.bot or ("guide", "step3", "expert"):
        counts, found, seconds = [], [], []
        for seed in map(str, range(args.seeds)):
            played, planted, _ = play(game, bot, args.against, args.games, seed, args.plant)
            start, effort = time.process_time(), args.cpu_seconds or usual_seconds(args.games)
            findings = review(game, played, seconds=effort, seed=seed, top=_TOP)
            seconds.append(time.process_time() - start)
            counts.append(len(planted))
            found.append(sum((move.game, move.move) in planted for move in findings.moves))
        cells = f"{min(counts)} to {max(counts)}", ", ".join(map(str, found)), f"{max(seconds):.0f}"
        yield f"| `{bot}` | {' | '.join(cells)} |"


def order(args: argparse.Namespace) -> Iterator[str]:
    yield "| Game | Bot | Rivals beaten | Games reviewed | Mean loss | In a game | CPU seconds |"
    yield "|---" * 7 + "|"
    for name in args.game or games.available():
        game = judged(games.get(name), args)
        for bot in args.bot or house.names(game):
            played, _, beaten = play(game, bot, args.against, args.games, "order")
            start, effort = time.process_time(), args.cpu_seconds or usual_seconds(args.games)
            found = review(game, played, seconds=effort, seed="order")
            losses = f"{found.mean_loss:.2%} ±{found.doubt:.2%} | {found.loss_per_game:.0%}"
            yield (
                f"| {game.title} | `{bot}` | {beaten:.0%} | {found.games} | {losses} | "
                f"{time.process_time() - start:.0f} |"
            )


def judged(game: games.Game, args: argparse.Namespace) -> games.Game:
    return replace(game, judge="bots.judges.playouts:PlayoutJudge") if args.playouts else game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["blunders", "order"])
    parser.add_argument("--game", action="append", help="for `order`; by default, all")
    parser.add_argument("--bot", action="append", help="a house bot, or step1 to step3")
    parser.add_argument("--against", nargs="+", default=["guide"], help="in the other seats")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seeds", type=int, default=3, help="for `blunders`")
    parser.add_argument("--plant", type=float, default=0.15, help="the chance at each dear card")
    parser.add_argument("--cpu-seconds", type=float, help="by default, as `arena review`")
    parser.add_argument("--playouts", action="store_true", help="even if it has a better judge")
    args = parser.parse_args()
    for line in {"blunders": blunders, "order": order}[args.what](args):
        print(line, flush=True)


if __name__ == "__main__":
    main()
