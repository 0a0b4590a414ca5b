"""What the person does: sit down, move and leave. No bot code runs here."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Now

import games
from arena.accounts.models import User
from arena.competitions import access
from arena.errors import Refused, TooMany
from arena.matches import nudges
from arena.matches.queue import new_seed
from arena.play.models import OPEN, Opponent, Sitting
from arena.submissions.models import Bot
from bots import house
from games.records import states

MOST_OPEN = 5


def own_opponents(person: User, game: str) -> QuerySet[Bot]:
    """The person's bots that can sit at their table."""
    bots = access.own_bots(person).filter(game=game, playing__isnull=False)
    return bots.select_related("entry__competition", "playing").order_by("name", "pk")


@transaction.atomic
def sit_down(
    person: User,
    game: games.Game,
    options: Mapping[str, Any],
    opponents: Sequence[Bot | str],
    seat: int | None = None,
) -> Sitting:
    """Starts a game against own bots and house bots by name. Without `seat`, it is drawn."""
    players = len(opponents) + 1
    try:
        options = game.setup(players, options)
    except games.SetupError as error:
        raise Refused(str(error)) from None
    seat = secrets.randbelow(players) if seat is None else seat
    if seat not in range(players):
        raise Refused(f"A table of {players} has seats 0 to {players - 1}.")
    # Locking the person's row makes two requests at once count each other.
    User.objects.select_for_update(no_key=True).get(pk=person.pk)
    if person.sittings.filter(status__in=OPEN).count() >= MOST_OPEN:
        raise TooMany(f"You have {MOST_OPEN} unfinished games. Finish or leave one first.")
    sitting = Sitting.objects.create(
        person=person, game=game.name, rules=game.rules, options=options, seed=new_seed(), seat=seat
    )
    others = (other for other in range(players) if other != seat)
    for other, opponent in zip(others, opponents, strict=True):
        if isinstance(opponent, str) and opponent in house.names(game):
            Opponent.objects.create(sitting=sitting, seat=other, house=opponent)
        elif isinstance(opponent, Bot) and opponent in own_opponents(person, game.name):
            Opponent.objects.create(sitting=sitting, seat=other, version=opponent.playing)
        else:
            raise Refused(f"{opponent} is neither a house bot nor a playing bot of yours.")
    nudges.send(urgent=True)
    return sitting


def move(sitting: Sitting, action: str, moves_seen: int) -> None:
    """Plays the person's action, if the game is still as they saw it after `moves_seen` moves."""
    moved_on = Refused("The game has moved on, perhaps in another tab.")
    if sitting.status != Sitting.Status.PERSON or moves_seen != len(sitting.actions):
        raise moved_on
    *_, state = states(sitting.record())
    if (action := games.normalise(action)) not in state.legal_actions():
        raise Refused(
            f"That is not a legal move. You may play: {', '.join(state.legal_actions())}."
        )
    # Of two clicks at once, only one finds the row as it was.
    same = Sitting.objects.filter(pk=sitting.pk, status=sitting.status, turn=sitting.turn)
    actions, turn = [*sitting.actions, action], sitting.turn + 1
    if not same.update(status=Sitting.Status.BOTS, actions=actions, turn=turn, moved_at=Now()):
        raise moved_on
    sitting.status, sitting.actions, sitting.turn = Sitting.Status.BOTS, actions, turn
    nudges.send(urgent=True)


def leave(sitting: Sitting) -> None:
    """Gives the game up. It leaves no match."""
    # The row stays for now: a worker that is still busy with it counts against its person.
    Sitting.objects.filter(pk=sitting.pk, match=None).update(status=Sitting.Status.LEFT)
