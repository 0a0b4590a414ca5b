"""All that the person's browser is told. It is built from what their seat may see."""

from contextlib import suppress
from typing import Any

import msgspec

from arena import installed_games
from arena.errors import Refused
from arena.play.models import HandGame
from arena.replays.album import Album
from arena.replays.animation import Animation, DrawnArt
from arena.replays.frames import animation_of
from games import SEALED, Move
from games.drawing import drawing_of, has_sealed_moves
from games.records import IllegalRecord, RecordError, states


class Shown(msgspec.Struct):
    status: str
    seat: int
    moves: int
    animation: Animation | None = msgspec.field(default=None, name="reel")
    """None until a worker has dealt. The key is the one that this route was released with."""
    buttons: list[dict[str, Any]] = []
    button_art: list[DrawnArt] = []
    why_failed: str = ""


def shown(hand_game: HandGame, since: int = 0) -> Shown:
    """The frames begin at move `since`: the browser has the earlier ones."""
    game = installed_games.get(hand_game.game, hand_game.rules)
    seat, is_to_move = hand_game.seat, hand_game.status == HandGame.Status.PERSON
    found = Shown(hand_game.status, seat, len(hand_game.actions))
    if hand_game.match:
        found.why_failed = hand_game.match.why_cancelled
    if not hand_game.shuffles and not hand_game.actions and not is_to_move:
        return found
    record = hand_game.record()
    try:
        found.animation = animation_of(record, seat, since)
    except IllegalRecord:
        # The person's last move calls for a shuffle, which the worker has yet to make.
        record.actions.pop()
        found.animation = animation_of(record, seat, since)
    if is_to_move:
        *_, state = states(record)
        album = Album()
        found.buttons = list(map(album.button, drawing_of(game).buttons(state.view(seat))))
        found.button_art = album.shapes()
    return found


def _known_moves(hand_game: HandGame) -> list[Move]:
    """The game so far, as the person's seat has observed it. Refused if its rules are gone."""
    game = installed_games.get(hand_game.game, hand_game.rules)
    record = hand_game.record()
    try:
        *_, state = states(record, game)
    except IllegalRecord:
        # The worker has yet to deal, or to make the shuffle that the person's move calls for.
        if not record.actions:
            return []
        own = Move(hand_game.seat, record.actions.pop())
        *_, state = states(record, game)
        return [*state.history_seen_by(hand_game.seat), own]
    return state.history_seen_by(hand_game.seat)


def known_actions(hand_game: HandGame) -> list[str]:
    """With "?" for what is sealed from the person. Without the rules, any of them may be."""
    with suppress(Refused, RecordError):
        if not has_sealed_moves(installed_games.get(hand_game.game, hand_game.rules)):
            return list(hand_game.actions)
        return [move.action for move in _known_moves(hand_game)]
    return [SEALED] * len(hand_game.actions)
