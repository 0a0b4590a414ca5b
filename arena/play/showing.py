"""All that the person's browser is told. It is built from what their seat may see."""

import msgspec

import games
from arena.play.models import Sitting
from arena.replays.animation import Animation
from arena.replays.frames import animation_of
from games.drawing import Button, drawing_of
from games.records import IllegalRecord, states


class Shown(msgspec.Struct):
    status: str
    seat: int
    moves: int
    animation: Animation | None = None
    """None until a worker has dealt."""
    buttons: list[Button] = []


def shown(sitting: Sitting) -> Shown:
    found = Shown(sitting.status, sitting.seat, len(sitting.actions))
    if not sitting.shuffles and not sitting.actions and sitting.status != Sitting.Status.PERSON:
        return found
    record = sitting.record()
    try:
        found.animation = animation_of(record, sitting.seat)
    except IllegalRecord:
        # The person's last move calls for a shuffle, which the worker has yet to make.
        record.actions.pop()
        found.animation = animation_of(record, sitting.seat)
    if sitting.status == Sitting.Status.PERSON:
        *_, state = states(record)
        found.buttons = drawing_of(games.get(sitting.game)).buttons(state.view(sitting.seat))
    return found
