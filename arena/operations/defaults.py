"""Keeping what is being played the same when a game's defaults change, or it gains an opening.

Competitions store only the options that were chosen. So a default that has changed is written into
them, as it was, before any part of the site plays with the new one.
"""

from django.db import transaction

import games
from arena import installed_games
from arena.competitions.models import Competition
from arena.friendlies.models import Comparison
from arena.matches.models import Match
from arena.operations.models import GameDefaults
from arena.play.models import HandGame


def keep_defaults() -> None:
    for latest in installed_games.by_name().values():
        for rules in installed_games.rules_of(latest):
            _keep(latest.under_rules(rules))


def are_defaults_kept() -> bool:
    """Whether the site has the defaults that are installed here, for the games that both have."""
    return all(
        seen.options == _defaults(game)
        for seen in GameDefaults.objects.all()
        if (game := installed_games.find(seen.game, seen.rules))
    )


def _defaults(game: games.Game) -> dict[str, games.Options]:
    return {str(players): game.setup(players) for players in game.players}


def _keep(game: games.Game) -> None:
    now = _defaults(game)
    seen = GameDefaults.objects.filter(game=game.name, rules=game.rules).first()
    if seen and seen.options == now:
        return
    with transaction.atomic():
        for players in game.players:
            # With no note of them, all that is known is that there was no opening.
            was = game.recorded_options(seen.options.get(str(players), {}) if seen else {})
            changed = {
                name: was[name]
                for name, default in now[str(players)].items()
                if was.get(name) not in (None, default)
            }
            if changed:
                _write_in(game, players, changed)
            if "opening" in was and "opening" not in now[str(players)]:
                _drop_unused_opening(game, players)
        GameDefaults.objects.update_or_create(
            game=game.name, rules=game.rules, defaults={"options": now}
        )


def _rows(game: games.Game, players: int) -> list[Competition | Comparison | Match | HandGame]:
    table = {"game": game.name, "rules": game.rules}
    return [
        *Competition.objects.filter(**table, players=players),
        *Comparison.objects.filter(**table, players=players, status=Comparison.Status.RUNNING),
        *Match.objects.filter(**table, players=players, result=None, cancelled=False),
        *HandGame.objects.filter(**table),
    ]


def _drop_unused_opening(game: games.Game, players: int) -> None:
    """The game has lost its opening again, and would refuse the 0 that was written in."""
    for row in _rows(game, players):
        if row.options.pop("opening", None) == 0:
            row.save(update_fields=["options"])


def _write_in(game: games.Game, players: int, defaults: games.Options) -> None:
    for row in _rows(game, players):
        chosen = {name: value for name, value in row.options.items() if value is not None}
        if kept := {name: value for name, value in defaults.items() if name not in chosen}:
            row.options = row.options | kept
            row.save(update_fields=["options"])
            if isinstance(row, Competition):
                values = (f"{name} {game.option(name).format(kept[name])}" for name in kept)
                text = f"The game's defaults have changed. This keeps {', '.join(values)}."
                row.audit(None, "defaults", text)
