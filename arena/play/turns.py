"""The bots' turns. Each is a match, so it is claimed, renewed, retried and swept as any other.

The match is deleted once the person is to move again. The one that ends the game is its replay.
"""

from collections.abc import Callable

import msgspec
from django.db import transaction

from arena import installed_games
from arena.competitions.models import Competition
from arena.matches import claims, results, stored
from arena.matches.models import Match
from arena.matches.queue import MatchSettings, create_match, discard
from arena.play.models import HandGame
from bots.match import BotSoFar, Limits, MatchSpec, Resumed, limits_for
from bots.referee import Referee
from games.records import Fault

_PLAYED = ["shuffles", "actions", "faults", "bots", "match"]


def queue_turn(hand_game: HandGame) -> None:
    hand_game.match = create_match(
        Match.Kind.PERSON,
        _settings(hand_game),
        hand_game.players(),
        games=1,
        seed=bytes(hand_game.seed),
        requested_by=hand_game.person,
    )
    hand_game.save()


def _settings(hand_game: HandGame) -> MatchSettings:
    """Those of the competition of the person's bot. Of several, the most generous of each kind."""
    bots = hand_game.opponents.values("version__bot")
    competitions = list(Competition.objects.filter(entries__bot__in=bots))
    packages = tuple(sorted({name for each in competitions for name in each.packages}))
    limits = _limits(hand_game, competitions)
    return MatchSettings(hand_game.game, hand_game.options, limits, hand_game.rules, packages)


def _limits(hand_game: HandGame, competitions: list[Competition]) -> Limits:
    """Against house bots alone, they are the game's own."""
    each = [msgspec.structs.astuple(found.limits_in_force) for found in competitions]
    if not each:
        return limits_for(installed_games.get(hand_game.game, hand_game.rules))
    most = [None if None in kind else max(kind) for kind in zip(*each, strict=True)]
    return msgspec.convert(dict(zip(Limits.__struct_fields__, most, strict=True)), Limits)


def play(referee: Referee, spec: MatchSpec, should_stop: Callable[[], bool]) -> Resumed:
    """Plays on to the person's next choice."""
    hand_game = HandGame.objects.get(match_id=int(spec.match))
    faults = msgspec.convert(hand_game.faults, list[Fault])
    bots = stored.decode(hand_game.bots, list[BotSoFar]) if hand_game.bots else None
    return referee.resume(spec, hand_game.actions, faults, bots, should_stop=should_stop)


@transaction.atomic
def accept(match: Match, turn: Resumed) -> bool:
    """Stores a claimed turn. False if the claim is no longer good."""
    hand_game = HandGame.objects.select_for_update().filter(match=match).first()
    if not hand_game or not claims.renew(match):
        return False
    record = turn.game.record
    hand_game.shuffles, hand_game.actions = record.shuffles, record.actions
    hand_game.faults = msgspec.to_builtins(record.faults)
    if turn.is_over and not hand_game.left:
        hand_game.bots = None
        hand_game.save(update_fields=_PLAYED)
        return results.accept(match, turn)
    hand_game.bots, hand_game.match = stored.encode(turn.bots), None
    hand_game.save(update_fields=_PLAYED)
    discard(match)
    return True
