import pytest

from tests.arena.api.callers import Caller


@pytest.fixture
def api(owner):
    return Caller(owner)


@pytest.fixture
def organiser_api(organiser):
    return Caller(organiser)
