import pytest

from arena.submissions.bots import create_bot
from tests.arena.standings.ladders import ready_version


@pytest.fixture
def version(owner):
    return ready_version(create_bot(owner, "no-thanks", "mine"))
