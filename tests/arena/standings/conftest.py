import pytest

from tests.arena.standings.ladders import Ladder


@pytest.fixture
def ladder(owner):
    return Ladder(owner)
