"""Someone who opens ordinary pages while something else is going on."""

import itertools
import time
from collections.abc import Callable
from dataclasses import dataclass

import httpx

from benchmarks.harness.reporting import percentile

HEADINGS = ["Others' pages: median", "95%", "Slowest", "Median against the usual"]
_PAGES = ["/", "/bots/", "/ladders/no-thanks/", "/competitions/"]


@dataclass(frozen=True)
class Onlooker:
    url: str

    def look(self, seconds: float = 0, until: Callable[[], bool] = lambda: True) -> list[float]:
        """The seconds that each page took, on a connection of its own."""
        times, end = [], time.monotonic() + seconds
        once = {"Connection": "close"}
        with httpx.Client(base_url=self.url, headers=once, timeout=60, trust_env=False) as browser:
            for page in itertools.cycle(_PAGES):
                times.append(browser.get(page).raise_for_status().elapsed.total_seconds())
                if time.monotonic() >= end and until():
                    break
                time.sleep(0.05)
        return times


def latencies(times: list[float], usual: list[float]) -> list[str]:
    """Cells for `HEADINGS`."""
    cells = [f"{1000 * percentile(times, share):.0f} ms" for share in (0.5, 0.95, 1)]
    return [*cells, f"{percentile(times, 0.5) / percentile(usual, 0.5):.2f}"]
