import os

import pytest


def need(found, name):
    """Skips a test whose program is not installed, except in CI, where that is a failure."""
    if not found:
        stop = pytest.fail if os.environ.get("ARENA_TEST_REQUIRE_ALL") else pytest.skip
        stop(f"{name} is not installed")
    return found
