"""The deadline rush: 200 uploads in a minute, while 50 people read and the ladders play."""

import random
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

import httpx

from benchmarks.harness.inside import attach, new_tokens, simple_bot, stack_name, stack_parser
from benchmarks.harness.reporting import percentile, print_table
from benchmarks.harness.site import Site, scratch_stack
from benchmarks.harness.waiting import wait_for

UPLOADS, READERS, SECONDS = 200, 50, 60
SECONDS_A_PAGE = 2
_PAGES = [
    "/",
    "/competitions/cup/",
    "/ladders/cup/",
    "/matches/",
    "/bots/1/",
    "/api/v1/competitions/cup/standings/",
]


@dataclass
class _Requests:
    seconds: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    def send(self, client: httpx.Client, method: str, url: str, **content: Any) -> None:
        began = time.monotonic()
        try:
            client.request(method, url, **content).raise_for_status()
        except httpx.HTTPError as error:
            self.errors.append(repr(error))
        self.seconds.append(time.monotonic() - began)


def _rush(site: Site) -> tuple[_Requests, _Requests]:
    uploads, reads, done = _Requests(), _Requests(), threading.Event()
    tokens, rng = new_tokens(UPLOADS), random.Random(0)
    client, began = site.client(), time.monotonic()

    def read() -> None:
        while not done.wait(rng.uniform(0, 2 * SECONDS_A_PAGE)):
            reads.send(client, "GET", site.url + rng.choice(_PAGES))

    def upload(number: int) -> None:
        time.sleep(max(0, began + number * SECONDS / UPLOADS - time.monotonic()))
        uploads.send(
            client,
            "POST",
            "bots/",
            headers={"Authorization": f"Token {tokens[number]}"},
            data={"name": "entry", "game": "no-thanks", "competition": "cup"},
            files={"file": ("bot.py", simple_bot(number % 20, number))},
        )

    with client, ThreadPoolExecutor(READERS + UPLOADS) as threads:
        for _ in range(READERS):
            threads.submit(read)
        try:
            list(threads.map(upload, range(UPLOADS)))
        finally:
            done.set()
    return uploads, reads


def main() -> None:
    production = stack_parser(__doc__).parse_args().production
    with scratch_stack(production) as stack:
        site = stack.site
        attach(site)
        from arena.matches.models import Match
        from arena.submissions.models import Version

        site.serve()
        with site.client(new_tokens(1, "organiser", organiser=True)[0]) as api:
            cup = {"slug": "cup", "name": "Cup", "game": "no-thanks", "format": "ladder"}
            api.post("competitions/", json=cup | {"players": 4}).raise_for_status()
        uploads, reads = _rush(site)
        wait_for(lambda: not Version.objects.filter(status="checking").exists(), "the checks")
        checks = Match.objects.filter(kind="check").values_list("created_at", "finished_at")
        waits = [(end - start).total_seconds() for start, end in checks if end]
        ready = Version.objects.filter(status="ready", bot__is_house=False).count()

    print(f"The deadline rush on {stack_name(production)}: {ready} of {UPLOADS} uploads passed\n")
    print_table(
        ["", "Count", "Errors", "Median", "95th percentile", "Longest"],
        [
            [name, len(times), errors, *(f"{percentile(times, p):.2f} s" for p in (0.5, 0.95, 1))]
            for name, times, errors in [
                ("Uploads", uploads.seconds, len(uploads.errors)),
                ("Pages read", reads.seconds, len(reads.errors)),
                ("Upload to verdict", waits, UPLOADS - ready),
            ]
        ],
    )
    if errors := uploads.errors + reads.errors:
        sys.exit("\n".join(sorted(set(errors))))
    sys.exit(ready != UPLOADS)


if __name__ == "__main__":
    main()
