"""No Thanks! bots that take a set time over each game."""

_SOURCE = """# {remark}
import time
played = None
def act(view):
    global played
    if view.game_number != played:
        played = view.game_number
        {spend}
    return 'take' if view.card - view.pot <= {threshold} else 'pass'
"""


def sleeper(seconds: float, number: int = 0) -> bytes:
    """The sandbox lets a bot sleep for as long as it may compute."""
    return _bot(f"time.sleep({seconds})", number)


def burner(seconds: float, number: int = 0) -> bytes:
    spend = f"end = time.process_time() + {seconds}\n        while time.process_time() < end: pass"
    return _bot(spend, number)


def _bot(spend: str, number: int) -> bytes:
    return _SOURCE.format(remark=number, spend=spend, threshold=number % 20).encode()
