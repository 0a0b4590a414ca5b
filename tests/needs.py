import os

import pytest

production_only = pytest.mark.skipif(
    "ARENA_TEST_POSTGRES" not in os.environ, reason="runs with ARENA_TEST_SERVICES=production"
)


def need(found, name):
    """Skips a test whose program is not installed, except in CI, where that is a failure."""
    if not found:
        stop = pytest.fail if os.environ.get("ARENA_TEST_REQUIRE_ALL") else pytest.skip
        stop(f"{name} is not installed")
    return found
