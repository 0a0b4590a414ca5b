"""The upload check: a few games against house bots, and what to tell the bot's author."""

import hashlib
from collections.abc import Mapping
from typing import Any

import msgspec

import games
from bots import house
from bots.explanations import explain
from bots.match import Limits, MatchResult, MatchSpec, Player
from bots.submission import Submission

# The check rates nothing, so its deals need no secrecy. With the same deals everywhere,
# `arena check` foretells the site's answer even for a bot that fails only now and then.
CHECK_SEED = hashlib.sha256(b"upload check").digest()

# Both are quick, and between them they lead a bot into ordinary and odd positions.
_OPPONENTS = ("starter", "random")


class Verdict(msgspec.Struct, frozen=True):
    ok: bool
    message: str
    cpu_per_game: float | None
    """Seconds; None for a bot that failed."""


def check_spec(
    game: str,
    players: int,
    options: Mapping[str, Any],
    limits: Limits,
    submission: Submission,
    seed: bytes = CHECK_SEED,
    *,
    packages: tuple[str, ...] = (),
) -> MatchSpec:
    """As many games as there are seats, so that the upload, player 0, sits in each."""
    table = [Player(submission.entry, submission)]
    for seat in range(players - 1):
        name = _OPPONENTS[seat % len(_OPPONENTS)]
        table.append(Player(f"house/{name}", house.submission(games.get(game), name)))
    return MatchSpec(game, options, table, players, seed, limits, packages=packages, is_check=True)


def verdict(result: MatchResult) -> Verdict:
    """Any fault of player 0 refuses it."""
    report = result.players[0]
    if report.failure is not None:
        return Verdict(False, explain(report.failure), None)
    played = len(result.games)
    cpu = report.cpu_seconds / played
    count = "1 trial game" if played == 1 else f"{played} trial games"
    message = f"It played {count} without a fault, in {cpu * 1000:.1f} ms of CPU each."
    if result.is_cut_short:
        message += " The others were left out, since these took so long."
    return Verdict(True, message, cpu)
