"""Does a real worker's memory stay flat, match after match?"""

import argparse
import resource
from pathlib import Path

from benchmarks.harness.inside import attach, new_tokens
from benchmarks.harness.processes import family
from benchmarks.harness.reporting import print_table
from benchmarks.harness.site import scratch_stack
from benchmarks.harness.waiting import wait_for

_MATCH_GAMES, _STEPS = 250, 5


def _footprint(worker: int) -> list[object]:
    pids = family(worker)
    pages = sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in pids)
    descriptors = sum(len(list(Path(f"/proc/{pid}/fd").iterdir())) for pid in pids)
    return [f"{pages * resource.getpagesize() / 2**20:.1f} MB", len(pids), descriptors]


def report(games: int) -> None:
    with scratch_stack(False, ARENA_WORKERS="1", ARENA_LADDER="off") as stack:
        attach(stack.site)
        new_tokens(1)
        from arena.matches.models import Match
        from arena.matches.queue import MatchSettings, create_match

        stack.site.start("beat")
        worker = stack.site.start("worker")
        finished = Match.objects.filter(status=Match.Status.FINISHED)
        rows = []
        for _ in range(_STEPS):
            for _ in range(max(1, games // _STEPS // _MATCH_GAMES)):
                seats = ["starter", "starter", "random"]
                create_match(Match.Kind.LADDER, MatchSettings("no-thanks"), seats, _MATCH_GAMES)
            wait_for(lambda: finished.count() == Match.objects.count(), "the matches", seconds=3600)
            rows.append([f"{finished.count() * _MATCH_GAMES:,}", *_footprint(worker.pid)])
    print_table(["Games", "Resident, with fork servers", "Processes", "Descriptors"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    report(parser.parse_args().games)
