"""From an upload to a rating within ±20 Elo, ten seconds into the life of a new site."""

import statistics
import time
from typing import Any, NamedTuple

import httpx

from benchmarks.harness.inside import stack_parser
from benchmarks.harness.newcomers import GAME, newcomers
from benchmarks.harness.reporting import print_table
from benchmarks.harness.site import scratch_stack
from benchmarks.harness.waiting import wait_for

MARGIN, SITE_AGE_SECONDS, PATIENCE_SECONDS = 20, 10, 90


class Rated(NamedTuple):
    first_seconds: float
    seconds: float
    elo: float
    margin: float
    games: int


def upload(client: httpx.Client, file: tuple[str, bytes]) -> Rated:
    """Watches a new bot's rating until it is narrow, or the patience is spent."""
    start, first = time.monotonic(), 0.0
    created = client.post("bots/", data={"name": "new", "game": GAME}, files={"file": file})
    bot = created.raise_for_status().json()["id"]

    def rated() -> dict[str, Any] | None:
        answer = client.get(f"bots/{bot}/versions/1/rating/")
        return answer.json() if answer.is_success and answer.json()["elo"] else None

    while True:
        row, seconds = wait_for(rated, "a first rating", every=0.2), time.monotonic() - start
        first, margin = first or seconds, (row["high"] - row["low"]) / 2
        if margin <= MARGIN or seconds > PATIENCE_SECONDS:
            return Rated(first, seconds, row["elo"], margin, row["games"])
        time.sleep(0.2)


def on_a_new_site(file: tuple[str, bytes], production: bool) -> Rated:
    with scratch_stack(production, ARENA_API_RATE="0", ARENA_OPEN_LADDERS="all") as stack:
        token = stack.site.add_user("owner").token
        stack.site.serve()
        time.sleep(SITE_AGE_SECONDS)
        with stack.site.client(token) as client:
            return upload(client, file)


def main() -> None:
    production = stack_parser(__doc__).parse_args().production
    found = {name: on_a_new_site(file, production) for name, file in newcomers().items()}
    print_table(
        ["Upload", "First rating", f"Within ±{MARGIN}", "Elo", "Games"],
        [
            [name, f"{first:.1f} s", f"{seconds:.1f} s", f"{elo:.0f} ±{margin:.0f}", f"{games:,}"]
            for name, (first, seconds, elo, margin, games) in found.items()
        ],
    )
    print(f"\nThe median is {statistics.median(each.seconds for each in found.values()):.1f} s.")


if __name__ == "__main__":
    main()
