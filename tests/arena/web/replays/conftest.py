import pytest

from arena.ladders.open import ensure_open_ladders, open_ladder
from tests.arena.competitions.events import enter, fresh
from tests.arena.web.helpers import ladder_match
from tests.arena.web.tabs import tab  # noqa: F401 (a fixture)

TALKATIVE = b"""\
print("loading <b>now</b>")

def act(view):
    print("private", view.game_number, len(view.history), view.card, view.chips, view.bots)
    if view.game_number == 1:
        raise ValueError("private <i>slip</i>")
    return "pass"

def game_over(view):
    print("private farewell")
"""


@pytest.fixture
def match(owner, run_jobs):
    """A finished ladder match, in whose second game the owner's bot crashes."""
    ensure_open_ladders()
    match = ladder_match(fresh(enter(open_ladder("no-thanks"), owner, TALKATIVE).bot))
    run_jobs()
    return fresh(match)
