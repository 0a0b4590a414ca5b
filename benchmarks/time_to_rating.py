"""On an idle site, how long a simple upload takes to get a rating within ±20 Elo."""

import time
from typing import Any

import httpx

from benchmarks.harness.inside import simple_bot, stack_parser
from benchmarks.harness.site import scratch_stack
from benchmarks.harness.waiting import wait_for

GAME, MARGIN = "no-thanks", 20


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


def upload(client: httpx.Client, threshold: int) -> tuple[float, float, dict[str, Any]]:
    """Seconds to the first rating and to a narrow one, and the row of the standings by then."""
    start = time.monotonic()
    form = {"name": f"takes {threshold}", "game": GAME}
    created = client.post("bots/", data=form, files={"file": ("bot.py", simple_bot(threshold))})
    bot = created.raise_for_status().json()["id"]

    def row_within(margin: float) -> dict[str, Any] | None:
        time.sleep(0.2)
        rows = client.get(f"competitions/{GAME}/standings/").json()["results"]
        rated = [row for row in rows if row["bot"] == bot and row["elo"] is not None]
        return next((row for row in rated if row["high"] - row["low"] <= 2 * margin), None)

    wait_for(lambda: row_within(10_000), "a first rating", 600)
    first = time.monotonic() - start
    row = wait_for(lambda: row_within(MARGIN), f"a rating within ±{MARGIN}", 600)
    return first, time.monotonic() - start, row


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
            print(
                f"| Upload | First rating | Within ±{MARGIN} | Games | Elo |\n" + "|---" * 5 + "|"
            )
            for threshold in (10, 14, 18):
                wait_until_idle(client)
                first, narrow, row = upload(client, threshold)
                cells = f"{first:.1f} s | {narrow:.1f} s | {row['games']:,} | {row['elo']:.0f}"
                print(f"| Takes at a cost of {threshold} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
