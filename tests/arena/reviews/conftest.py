import pytest

from tests.arena.competitions import events
from tests.arena.reviews.helpers import spend_little


@pytest.fixture(autouse=True)
def little_effort(monkeypatch):
    spend_little(monkeypatch)


@pytest.fixture
def cup(organiser):
    return events.create(organiser, games_per_match=3)


@pytest.fixture
def version(cup, owner):
    return events.fresh(events.enter(cup, owner, events.GREEDY).bot).playing
