"""A Kuhn poker bot to start from. It never bluffs, so it is easy to read."""

from kuhn_poker import View


def act(view: View) -> str:
    """Return "check" or "bet", or else, once the rival has bet, "fold" or "call"."""
    timid, bold = view.legal_actions
    return bold if view.card == "king" else timid
