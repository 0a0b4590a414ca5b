"""What the person does: start a game, move and leave. No bot code runs here."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

import games
from arena import installed_games
from arena.accounts.models import User
from arena.competitions import access
from arena.errors import Refused, TooMany
from arena.matches import queue
from arena.matches.models import HAND_TURNS, Match
from arena.matches.queue import new_seed
from arena.play.models import FINISHED, OPEN, HandGame, Opponent
from arena.play.turns import queue_turn
from arena.submissions.models import Bot
from bots import house
from games.records import states

MOST_OPEN = 5


def own_opponents(person: User, game: str) -> QuerySet[Bot]:
    """The person's bots that can sit at their table."""
    bots = access.own_bots(person).filter(game=game, playing__isnull=False)
    return bots.select_related("entry__competition", "playing").order_by("name", "pk")


@transaction.atomic
def start(
    person: User,
    game: games.Game,
    options: Mapping[str, Any],
    opponents: Sequence[Bot | str],
    seat: int | None = None,
) -> HandGame:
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
    if person.hand_games.filter(OPEN).count() >= MOST_OPEN:
        raise TooMany(f"You have {MOST_OPEN} unfinished games. Finish or leave one first.")
    hand_game = HandGame.objects.create(
        person=person, game=game.name, rules=game.rules, options=options, seed=new_seed(), seat=seat
    )
    others = (other for other in range(players) if other != seat)
    for other, opponent in zip(others, opponents, strict=True):
        if isinstance(opponent, str) and opponent in house.names(game):
            Opponent.objects.create(hand_game=hand_game, seat=other, house=opponent)
        elif isinstance(opponent, Bot) and opponent in own_opponents(person, game.name):
            Opponent.objects.create(hand_game=hand_game, seat=other, version=opponent.playing)
        else:
            raise Refused(f"{opponent} is neither a house bot nor a playing bot of yours.")
    queue_turn(hand_game)
    return hand_game


@transaction.atomic
def move(hand_game: HandGame, action: str, moves_seen: int) -> None:
    """Plays the person's action, if the game is still as they saw it after `moves_seen` moves."""
    # Of two clicks at once, the second finds the row as the first has left it.
    hand_game.refresh_from_db(from_queryset=HandGame.objects.select_for_update())
    installed_games.get(hand_game.game, hand_game.rules)
    if hand_game.match_id or hand_game.left or moves_seen != len(hand_game.actions):
        raise Refused("The game has moved on, perhaps in another tab.")
    *_, state = states(hand_game.record())
    if (action := games.normalise(action)) not in state.legal_actions():
        raise Refused(
            f"That is not a legal move. You may play: {', '.join(state.legal_actions())}."
        )
    hand_game.actions.append(action)
    hand_game.moved_at = timezone.now()
    queue_turn(hand_game)


def leave(hand_game: HandGame) -> None:
    """Gives the game up. It leaves no replay."""
    HandGame.objects.filter(~FINISHED, pk=hand_game.pk).update(left=True)
    # A turn that is running goes on: until it ends, it is the one worker that its person may use.
    queue.cancel(Match.objects.filter(pk=hand_game.match_id or 0, status=Match.Status.QUEUED))


@transaction.atomic
def forget(hand_games: QuerySet[HandGame]) -> None:
    """Deletes games, but for the replays of those that were finished."""
    Match.objects.filter(HAND_TURNS, hand_game__in=hand_games).delete()
    hand_games.delete()
