"""What both baselines share: plain observations, and bots that need only the standard library."""

import json
from typing import Any

import msgspec

from games import State

BOTS = {
    "no-thanks": [
        f"def act(view):\n    return 'take' if view.card - view.pot <= {limit} else 'pass'\n"
        for limit in (8, 10, 12)
    ],
    "menorah": [
        "def act(view):\n"
        "    held = [tile.rstrip('0123456789') for tile in view.tiles[view.seat]]\n"
        "    is_new = view.tile and view.tile.rstrip('0123456789') not in held\n"
        f"    for wish in 'flip', is_new and '{wish}', 'discard', 'pass', view.legal_actions[0]:\n"
        "        if wish in view.legal_actions:\n"
        "            return wish\n"
        for wish in ("buy", "auction 3", "auction 4")
    ],
}


def observe(state: State) -> dict[str, Any]:
    """Plays forced moves, and gives the next view. It has no history, to the baselines' gain."""
    while len(legal := state.legal_actions()) == 1:
        state.step(legal[0])
    view = state.view(state.seat, len(state.history))
    return dict(json.loads(json.dumps(msgspec.structs.asdict(view))))
