"""A bot to start from. The game's rules page lists the actions and what `view` holds."""

from games import View


def act(view: View) -> str:
    """Called when you have a choice. Return one of view.legal_actions."""
    # What you print goes to your own log. Try print(view).
    return view.legal_actions[0]
