"""Notices a game whose rules have changed without its saying so."""

import hashlib
import random
import subprocess
from importlib import metadata

import msgspec

import games
from games.registry import ENTRY_POINT_GROUP
from sandbox import interpreter

_GAMES = 20


class Behaviour(msgspec.Struct):
    rules: int
    digest: str
    """Of who could do what, and for which scores, in the same few random games."""
    defaults: games.Options = {}


def behaviour(game: games.Game) -> Behaviour:
    digest = hashlib.sha256()
    for number in range(_GAMES):
        rng, players = random.Random(number), game.players[number % len(game.players)]
        state = game.start(players, None, rng.randbytes(8))
        while not state.is_over:
            legal = sorted(state.legal_actions())
            digest.update(repr((state.seat, legal)).encode())
            state.step(rng.choice(legal))
        digest.update(repr((state.scores(), state.ranks())).encode())
    return Behaviour(game.rules, digest.hexdigest(), game.setup(game.ladder_players))


def installed_behaviour(name: str) -> Behaviour | None:
    """From another process, since this one is about to import the new version."""
    if name not in metadata.entry_points(group=ENTRY_POINT_GROUP).names:
        return None
    done = subprocess.run(interpreter.command(__name__, name), capture_output=True)
    if done.returncode:
        return None
    return msgspec.json.decode(done.stdout.splitlines()[-1], type=Behaviour)


def main(name: str) -> None:
    print(f"\n{msgspec.json.encode(behaviour(games.get(name))).decode()}")


def warning(game: games.Game, installed: Behaviour | None) -> str | None:
    """What replacing the installed version would do to results that a site has."""
    if installed is None:
        return None
    old = installed.rules
    if game.rules < old:
        return f"`rules` has gone down from {old} to {game.rules}. A site expects it only to rise."
    try:
        kept = game.under_rules(old)
    except games.RulesNotInstalled:
        return f"Rules {old} are not in `earlier_rules`, so their games no longer replay or verify."
    now, was = behaviour(kept), kept.recorded_options(installed.defaults)
    if changed := [name for name, value in now.defaults.items() if was.get(name, value) != value]:
        return (
            f"The default of {', '.join(changed)} has changed. Competitions and open ladders that "
            "exist keep what they had, until you set the option in their settings. If you also "
            "changed a rule, raise `rules`."
        )
    if now.digest == installed.digest:
        return None
    if kept is not game:
        return (
            f"Rules {old} in `earlier_rules` play differently from those that were installed, "
            "so their games may no longer replay or verify."
        )
    return (
        f"The game plays differently, but `rules` is still {old}. That is fine until a site has "
        f"played it. If one has, set rules={old + 1} and add the game again before you restart "
        "the site, or old and new results will be mixed."
    )
