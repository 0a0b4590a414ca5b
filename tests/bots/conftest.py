import contextlib
import functools

import pytest

from bots.referee import Referee
from bots.referee.referee import RUNNER
from sandbox.forks import ForkServer


@pytest.fixture(scope="session")
def referee_with():
    """Gives one referee for each mode and set of guards turned off."""
    with contextlib.ExitStack() as cleanup:

        @functools.cache
        def make(mode, without):
            if mode == "plain":
                return cleanup.enter_context(Referee(sandboxed=False))
            launcher = ForkServer(RUNNER, mode=mode, without=without)
            return cleanup.enter_context(Referee(launcher=launcher))

        yield lambda mode=None, without=(): make(mode, frozenset(without))


@pytest.fixture(params=[None, "memory"], ids=["best", "memory"])
def confined(request, referee_with):
    return referee_with(request.param)


@pytest.fixture(params=[None, "memory", "plain"], ids=["best", "memory", "plain"])
def any_referee(request, referee_with):
    return referee_with(request.param)
