"""Games a second through Celery, with records stored and ratings updated."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from typing import NamedTuple

from benchmarks.harness.inside import attach, new_tokens, simple_bot, stack_name, stack_parser
from benchmarks.harness.reporting import print_table
from benchmarks.harness.site import Site, scratch_stack
from benchmarks.harness.waiting import wait_for
from bots.match import MatchSpec, Player
from bots.referee import Referee

_GAMES_A_MATCH, _GAMES_A_ROUND, _ROUNDS = 240, 1920, 9


class Speeds(NamedTuple):
    """Games a second, in one round."""

    bare: float
    one_core: float
    one_bare: float
    two_bare: float
    one_worker: float
    two_workers: float


@contextmanager
def _on_one_core() -> Iterator[None]:
    """Processes that are started meanwhile stay on it."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def _games_a_second(specs: list[MatchSpec]) -> float:
    with Referee() as referee:
        referee.warm_up()
        began = time.perf_counter()
        return sum(len(referee.play(spec).games) for spec in specs) / (time.perf_counter() - began)


class _Table:
    """Three simple bots, and a pool that rates them."""

    def __init__(self, game: str, length: int) -> None:
        import games
        from arena.accounts.models import User
        from arena.submissions.bots import create_bot
        from arena.submissions.versions import add_version
        from bots import house

        self.game, self.length = game, length
        self.matches = max(2, _GAMES_A_ROUND // length)
        starter = house.source(games.get(game), "starter")
        sources = [simple_bot(n) if game == "no-thanks" else starter for n in (8, 10, 12)]
        owner = User.objects.get(username="student0000")
        self.versions = [
            add_version(create_bot(owner, game, f"bot {number}"), "bot.py", source)
            for number, source in enumerate(sources)
        ]

    def bare(self, referees: int) -> float:
        """Side by side, they show what the machine's cores allow."""
        from arena.submissions.versions import submission_of

        players = [Player(version.label, submission_of(version)) for version in self.versions]
        specs = [
            MatchSpec(self.game, {}, players, self.length, os.urandom(32))
            for _ in range(self.matches // 2)
        ]
        with ProcessPoolExecutor(referees, get_context("fork")) as processes:
            return sum(processes.map(_games_a_second, [specs] * referees))

    def through_celery(self, workers: int) -> float:
        return self.matches * workers * self.length / self._seconds(self.matches * workers)

    def _seconds(self, matches: int) -> float:
        """From queueing the first match until the ratings include the last."""
        from arena.matches.claims import sweep
        from arena.matches.models import Match, Pool
        from arena.matches.queue import MatchSettings, create_match

        pool, began = Pool.objects.create(), time.perf_counter()
        for _ in range(matches):
            create_match(
                Match.Kind.LADDER, MatchSettings(self.game), self.versions, self.length, pool=pool
            )
        sweep()
        wait_for(
            pool.ratings.filter(games=matches * self.length).exists, "the ratings", seconds=600
        )
        return time.perf_counter() - began


def _add_worker(site: Site, total: int) -> subprocess.Popen[bytes]:
    from arena.matches.workers import capacity

    worker = site.start("worker")
    wait_for(lambda: capacity() == total, "the worker")
    time.sleep(2)  # until all its processes have started
    return worker


def _measure(site: Site, tables: list[_Table]) -> list[list[Speeds]]:
    """By table and round. What is compared takes turns, since the machine's speed drifts."""
    found = [[list[float]() for _ in range(_ROUNDS)] for _ in tables]

    def note(round: int, figures: Callable[[_Table], list[float]]) -> None:
        for table, rounds in zip(tables, found, strict=True):
            rounds[round] += figures(table)

    with _on_one_core():
        site.start("beat")
        _add_worker(site, 1)
        for round in range(_ROUNDS):
            note(round, lambda table: [table.bare(1), table.through_celery(1)])
    site.stop()
    site.start("beat")
    _add_worker(site, 1)
    for round in range(_ROUNDS):
        note(round, lambda table: [table.bare(1), table.bare(2), table.through_celery(1)])
        second = _add_worker(site, 2)
        note(round, lambda table: [table.through_celery(2)])
        second.terminate()
        second.wait()
    return [[Speeds(*figures) for figures in rounds] for rounds in found]


_ROWS: list[tuple[str, str, Callable[[Speeds], float]]] = [
    ("Bare referee, one core", "{:.0f}", lambda s: s.bare),
    ("Worker and scheduler, the same core", "{:.0f}", lambda s: s.one_core),
    ("… against the bare referee", "{:.0%}", lambda s: s.one_core / s.bare),
    ("One worker, all cores", "{:.0f}", lambda s: s.one_worker),
    ("Two workers, all cores", "{:.0f}", lambda s: s.two_workers),
    ("… against one", "{:.2f} times", lambda s: s.two_workers / s.one_worker),
    ("Two bare referees against one", "{:.2f} times", lambda s: s.two_bare / s.one_bare),
]


def report(games: list[str], production: bool = False, length: int = _GAMES_A_MATCH) -> None:
    """Prints medians of the rounds. It loads Django, so a process can call it once."""
    with scratch_stack(production, ARENA_WORKERS="1", ARENA_LADDER="off") as stack:
        attach(stack.site)
        new_tokens(1)
        columns = _measure(stack.site, [_Table(game, length) for game in games])
    print_table(
        [f"Games a second, on {stack_name(production)}", *games],
        [
            [name, *(shape.format(statistics.median(map(figure, rounds))) for rounds in columns)]
            for name, shape, figure in _ROWS
        ],
    )


if __name__ == "__main__":
    parser = stack_parser(__doc__)
    parser.add_argument("games", nargs="*", default=["no-thanks", "menorah"])
    parser.add_argument("--length", type=int, default=_GAMES_A_MATCH, help="games in a match")
    options = parser.parse_args()
    report(options.games, options.production, options.length)
