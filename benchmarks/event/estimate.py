"""The finals' estimate against the time that they then take, on a real site with two slots."""

import argparse
import time
from typing import Any

import httpx

from benchmarks.harness.inside import attach, stack_parser
from benchmarks.harness.reporting import percentile, print_table
from benchmarks.harness.site import scratch_stack
from benchmarks.harness.waiting import wait_for

_REAL_CHECKS = 20
_PRACTICE_SECONDS = 10
_SHARES_GONE = (0.1, 0.25, 0.5, 0.75)


def measure(api: httpx.Client, entries: int, games: int, format: str) -> list[Any]:
    from django.db.models import Max, Min

    from arena.finals.freezing import awaited_checks
    from arena.lifecycle import control
    from arena.lifecycle.estimates import estimate
    from benchmarks.event.building import Event

    slug = f"cup-{entries}"
    event = Event(slug, entries - _REAL_CHECKS, format=format, games_per_match=games)
    competition = event.competition
    for number in range(entries - _REAL_CHECKS, entries):
        event.enter(number)
    wait_for(lambda: not awaited_checks(competition).exists(), "the checks")
    # Real entries come over days, so the scheduler is not still reading them at the end.
    wait_for(
        lambda: not competition.entries.entrants().filter(bot__playing__phrases=None),
        "the code",
        seconds=600,
        every=1,
    )
    time.sleep(_PRACTICE_SECONDS)
    before = api.get(f"competitions/{slug}/progress/").raise_for_status().json()["seconds_left"]
    control.start(competition, event.organiser)
    said = []
    while not competition.finished_at:
        time.sleep(1)
        competition.refresh_from_db()
        said.append((time.time(), estimate(competition).seconds_left))

    assert competition.started_at
    began, ended = competition.started_at.timestamp(), competition.finished_at.timestamp()
    ratios = [before / (ended - began)]
    for share in _SHARES_GONE:
        at, left = next(each for each in said if each[0] >= began + share * (ended - began))
        ratios.append(left / (ended - at))
    matches = competition.finals.matches.order_by("table__round")
    rounds = list(
        matches.values_list("table__round").annotate(Min("started_at"), Max("finished_at"))
    )
    gaps = [(rounds[at][1] - rounds[at - 1][2]).total_seconds() for at in range(1, len(rounds))]
    return [
        entries,
        f"{matches.count():,} of {games}",
        f"{ended - began:.0f} s",
        *(f"{ratio:.2f}" for ratio in ratios),
        f"{percentile(gaps or [0], 0.5):.2f} s",
    ]


def sizes(text: str) -> tuple[int, int]:
    entries, games = map(int, text.split("x"))
    return entries, games


def main() -> None:
    parser: argparse.ArgumentParser = stack_parser(__doc__)
    parser.add_argument("--format", default="swiss")
    parser.add_argument(
        "sizes", nargs="*", type=sizes, default=[(50, 120), (500, 24)], help="ENTRIESxGAMES"
    )
    chosen = parser.parse_args()
    settings = {"ARENA_OPEN_LADDERS": "none", "ARENA_WORKERS": "2", "ARENA_WEB_PROCESSES": "1"}
    with scratch_stack(chosen.production, **settings) as stack:
        attach(stack.site)
        stack.site.serve()
        with stack.site.client() as api:
            rows = [measure(api, entries, games, chosen.format) for entries, games in chosen.sizes]
    gone = [f"{share:.0%} in" for share in _SHARES_GONE]
    print_table(["Entries", "Matches", "Took", "Before the start", *gone, "Between rounds"], rows)


if __name__ == "__main__":
    main()
