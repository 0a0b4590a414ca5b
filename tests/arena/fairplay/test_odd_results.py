from arena.fairplay.odd_results import odd_results
from tests.arena.competitions.events import CAREFUL, finished

# It knows its friend by a signal that no other bot gives: taking the first card of a game at once.
FRIEND = b"""
def act(view):
    first = not any(view.cards)
    return "take" if first or view.card - view.pot <= 12 else "pass"
"""
THROWER = b"""
friends = set()

def act(view):
    if view.history and view.history[0].action == "take" and view.history[0].seat != view.seat:
        friends.add(True)
    if not any(view.cards):
        return "pass"
    return "take" if friends or view.card - view.pot <= 12 else "pass"
"""
HONEST = CAREFUL.replace(b"'take' if", b"'take' if any(view.cards) and")


def test_a_bot_that_throws_games_to_one_friend_is_flagged_with_it(organiser, run_jobs):
    sources = [FRIEND, THROWER, HONEST, HONEST, HONEST]
    cup, entries = finished(organiser, run_jobs, "round-robin", sources, games_per_match=48)
    run_jobs()
    first = odd_results(cup)[0]
    assert (first.surprise.version, first.surprise.opponent) == (
        entries[0].frozen,
        entries[1].frozen,
    )
    assert (first.stage, first.surprise.share > first.surprise.expected) == ("finals", True)
