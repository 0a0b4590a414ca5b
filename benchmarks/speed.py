"""The sandboxed referee beside other ways of running three simple bots, on one core."""

import argparse
import os
import statistics
import time
from collections.abc import Callable
from typing import NamedTuple

import games
from benchmarks import pipeline
from benchmarks.baselines import interpreters, kaggle, pipe
from benchmarks.baselines.observations import BOTS
from benchmarks.harness.reporting import print_table
from benchmarks.simple_match import simple_match
from bots import seating
from bots.match import MatchResult
from bots.referee import Referee

_ROUNDS, _GAMES, _SHORT_GAMES, _BASELINE_GAMES = 5, 480, 60, 3

_Baseline = Callable[[games.State, list[str]], None]


class _Round(NamedTuple):
    """Times are in seconds."""

    round_trip: float
    decision: float
    game: float
    game_in_short_match: float
    interpreters: float
    kaggle: float


def _measure(referee: Referee, game: str, seed: bytes) -> _Round:
    round_trip = pipe.round_trip_seconds()
    result = referee.play(simple_match(game, _GAMES, seed))
    decisions = sum(byte > 0 for played in result.games for byte in played.move_times)
    return _Round(
        round_trip,
        result.seconds / decisions,
        result.seconds / _GAMES,
        referee.play(simple_match(game, _SHORT_GAMES, seed)).seconds / _SHORT_GAMES,
        _baseline(interpreters.play, result, seed),
        _baseline(kaggle.play, result, seed) if kaggle.is_installed() else 0,
    )


def _baseline(play: _Baseline, result: MatchResult, seed: bytes) -> float:
    """Plays the match's first games again, and checks that they come out the same."""
    began = time.perf_counter()
    for number, played in enumerate(result.games[:_BASELINE_GAMES]):
        game = games.get(played.record.game)
        state = game.start(3, {}, seating.deal(seed, game, 3, {}, number))
        play(state, [BOTS[game.name][player] for player in played.seating])
        if [move.action for move in state.history] != played.record.actions:
            raise RuntimeError(f"{play.__module__} played game {number} differently")
    return (time.perf_counter() - began) / _BASELINE_GAMES


_ROWS: list[tuple[str, str, Callable[[_Round], float]]] = [
    ("Bare pipe round trip", "{:.1f} µs", lambda r: r.round_trip * 1e6),
    ("Sandboxed decision, with rules and start-up", "{:.1f} µs", lambda r: r.decision * 1e6),
    ("… against the round trip", "{:.1f} times", lambda r: r.decision / r.round_trip),
    (
        f"Games a second, in matches of {_SHORT_GAMES}",
        "{:.0f}",
        lambda r: 1 / r.game_in_short_match,
    ),
    (f"Games a second, in matches of {_GAMES}", "{:.0f}", lambda r: 1 / r.game),
    ("A new interpreter per bot and game", "{:.1f}", lambda r: 1 / r.interpreters),
    ("… the referee against that", "{:.0f} times", lambda r: r.interpreters / r.game),
]
_KAGGLE_ROWS: list[tuple[str, str, Callable[[_Round], float]]] = [
    ("kaggle-environments", "{:.1f}", lambda r: 1 / r.kaggle),
    ("… the referee against that", "{:.0f} times", lambda r: r.kaggle / r.game),
]


def report() -> None:
    """Prints medians of interleaved rounds, after one round to warm up."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    with Referee() as referee:
        columns = [
            [_measure(referee, game, bytes([number])) for number in range(_ROUNDS + 1)][1:]
            for game in BOTS
        ]
    os.sched_setaffinity(0, cores)
    print_table(
        [f"One core, {referee.mode} mode", *BOTS],
        [
            [name, *(shape.format(statistics.median(map(figure, rounds))) for rounds in columns)]
            for name, shape, figure in _ROWS + (_KAGGLE_ROWS if kaggle.is_installed() else [])
        ],
    )
    if not kaggle.is_installed():
        print(f"\nFor the kaggle-environments rows: {kaggle.INSTALL}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-celery", action="store_true", help="leave out the workers' table")
    arguments = parser.parse_args()
    report()
    if not arguments.no_celery:
        print()
        pipeline.report(list(BOTS))
