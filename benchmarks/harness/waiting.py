import time
from collections.abc import Callable
from typing import TypeVar

_Found = TypeVar("_Found")


def wait_for(
    condition: Callable[[], _Found | None], what: str, seconds: float = 120, every: float = 0.1
) -> _Found:
    """Returns the first true value of `condition`."""
    give_up = time.monotonic() + seconds
    while not (found := condition()):
        if time.monotonic() > give_up:
            raise TimeoutError(f"Waited {seconds:g} s for {what}")
        time.sleep(every)
    return found
