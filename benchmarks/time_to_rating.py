"""On an idle site, how long a simple upload takes to get a rating within ±20 Elo."""

import time
from typing import Any

import httpx

from benchmarks.harness.inside import simple_bot, stack_parser
from benchmarks.harness.reporting import print_table
from benchmarks.harness.site import scratch_stack
from benchmarks.harness.waiting import wait_for

GAME, MARGIN, PATIENCE_SECONDS = "no-thanks", 20, 40


def wait_until_idle(client: httpx.Client) -> None:
    def newest() -> Any:
        return client.get(f"matches/?competition={GAME}").json()["results"][:20]

    def is_idle() -> bool:
        before = newest()
        time.sleep(2)
        return (
            bool(before) and before == newest() and all(m["status"] == "finished" for m in before)
        )

    wait_for(is_idle, "the ladder to settle", 1800)


def upload(client: httpx.Client, threshold: int) -> list[str]:
    """Watches a new bot's rating until it is narrow, or the patience is spent."""
    start, first = time.monotonic(), 0.0
    form = {"name": f"takes {threshold}", "game": GAME}
    created = client.post("bots/", data=form, files={"file": ("bot.py", simple_bot(threshold))})
    bot = created.raise_for_status().json()["id"]

    def rated() -> dict[str, Any] | None:
        rows = client.get(f"competitions/{GAME}/standings/").json()["results"]
        return next((row for row in rows if row["bot"] == bot and row["elo"] is not None), None)

    while True:
        row, seconds = wait_for(rated, "a first rating"), time.monotonic() - start
        first, margin = first or seconds, (row["high"] - row["low"]) / 2
        if margin <= MARGIN or seconds > PATIENCE_SECONDS:
            rating = f"{row['elo']:.0f} ±{margin:.0f}"
            return [f"{first:.1f} s", f"{seconds:.1f} s", rating, f"{row['games']:,}"]
        time.sleep(0.4)


def main() -> None:
    production = stack_parser(__doc__).parse_args().production
    with scratch_stack(production, ARENA_API_RATE="0") as stack:
        stack.site.serve()
        start = time.monotonic()
        with stack.site.client(stack.site.add_user("owner", organiser=True).token) as client:
            # It would be idle too in the end, but only after minutes.
            client.post("competitions/menorah/pause/").raise_for_status()
            wait_until_idle(client)
            print(f"The new ladder was idle after {time.monotonic() - start:.0f} s.\n")
            rows = []
            for threshold in (10, 14):
                wait_until_idle(client)
                rows.append([f"Takes at a cost of {threshold}", *upload(client, threshold)])
    print_table(["Upload", "First rating", "After", "Elo", "Games"], rows)


if __name__ == "__main__":
    main()
