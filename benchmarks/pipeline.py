"""Games a second through Celery, with records stored and ratings updated."""

import os
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from benchmarks.harness.inside import attach, new_tokens, simple_bot, stack_name, stack_parser
from benchmarks.harness.reporting import print_table
from benchmarks.harness.site import Site, scratch_stack
from benchmarks.harness.waiting import wait_for

_GAMES_A_MATCH, _GAMES_A_ROUND, _ROUNDS = 240, 1920, 3


@dataclass(frozen=True)
class Speeds:
    """Games a second."""

    bare: float
    one_core: float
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

    def bare(self) -> float:
        from arena.matches.queue import new_seed
        from arena.submissions.versions import submission_of
        from bots.match import MatchSpec, Player
        from bots.referee import Referee

        players = [Player(version.label, submission_of(version)) for version in self.versions]
        with Referee() as referee:
            referee.play(MatchSpec(self.game, {}, players, 6, new_seed()))
            began = time.perf_counter()
            for _ in range(self.matches // 2):
                referee.play(MatchSpec(self.game, {}, players, self.length, new_seed()))
            return self.matches // 2 * self.length / (time.perf_counter() - began)

    def through_celery(self, workers: int) -> float:
        return self.matches * workers * self.length / self._seconds(self.matches * workers)

    def _seconds(self, matches: int) -> float:
        """From queueing the first match until the ratings include the last."""
        from arena.matches.models import Match, Pool
        from arena.matches.queue import MatchSettings, create_match

        pool, began = Pool.objects.create(), time.perf_counter()
        for _ in range(matches):
            create_match(
                Match.Kind.LADDER, MatchSettings(self.game), self.versions, self.length, pool=pool
            )
        wait_for(
            pool.ratings.filter(games=matches * self.length).exists, "the ratings", seconds=600
        )
        return time.perf_counter() - began


def _add_worker(site: Site, total: int) -> None:
    from arena.matches.workers import capacity

    site.start("worker")
    wait_for(lambda: capacity() == total, "the worker")
    time.sleep(2)  # until all its processes have started


def _measure(site: Site, tables: list[_Table]) -> list[Speeds]:
    def medians(figures: Callable[[_Table], list[float]]) -> list[list[float]]:
        by_table = [[figures(table) for _ in range(_ROUNDS)] for table in tables]
        return [list(map(statistics.median, zip(*rounds, strict=True))) for rounds in by_table]

    with _on_one_core():
        site.start("beat")
        _add_worker(site, 1)
        alone = medians(lambda table: [table.bare(), table.through_celery(1)])
    site.stop()
    site.start("beat")
    _add_worker(site, 1)
    one = medians(lambda table: [table.through_celery(1)])
    _add_worker(site, 2)
    two = medians(lambda table: [table.through_celery(2)])
    return [Speeds(*a, *b, *c) for a, b, c in zip(alone, one, two, strict=True)]


def report(games: list[str], production: bool = False, length: int = _GAMES_A_MATCH) -> None:
    """Prints medians of three rounds. It loads Django, so a process can call it once."""
    with scratch_stack(production, ARENA_WORKERS="1", ARENA_LADDER="off") as stack:
        attach(stack.site)
        new_tokens(1)
        found = _measure(stack.site, [_Table(game, length) for game in games])
    print_table(
        [f"Games a second, on {stack_name(production)}", *games],
        [
            ["Bare referee, one core", *(f"{s.bare:.0f}" for s in found)],
            ["Worker and scheduler, the same core", *(f"{s.one_core:.0f}" for s in found)],
            ["… against the bare referee", *(f"{s.one_core / s.bare:.0%}" for s in found)],
            ["One worker, all cores", *(f"{s.one_worker:.0f}" for s in found)],
            ["Two workers, all cores", *(f"{s.two_workers:.0f}" for s in found)],
            ["… against one", *(f"{s.two_workers / s.one_worker:.2f} times" for s in found)],
        ],
    )


if __name__ == "__main__":
    parser = stack_parser(__doc__)
    parser.add_argument("games", nargs="*", default=["no-thanks", "menorah"])
    parser.add_argument("--length", type=int, default=_GAMES_A_MATCH, help="games in a match")
    options = parser.parse_args()
    report(options.games, options.production, options.length)
