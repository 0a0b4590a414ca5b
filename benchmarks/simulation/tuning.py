"""`arena tune` as it is, but that its matches are made up, for a strength that is known."""

import hashlib
import math
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, cast

import numpy as np

from arena.cli.rated_play import Played
from arena.cli.referees import Referees
from arena.cli.tune.playing import Budget, Tuning
from arena.cli.tune.variants import Variants
from benchmarks.simulation.games import luck, table
from bots.constants import Constant, constants_in
from bots.match import Limits, MatchSpec, Player
from bots.submission import Submission

_OPPONENTS = (-100.0, 0.0, 150.0)


class MadeUpReferees:
    """As in real games, a bot has the same luck whenever it gets the same deal."""

    jobs = 2

    def __init__(self, strength: Callable[..., float], changes_play: bool) -> None:
        self._strength, self._changes_play = strength, changes_play

    def submit(self, task: object, spec: MatchSpec) -> Future[Played]:
        seats, own = len(spec.players), spec.players[0].submission
        assert own is not None
        source = own.files[own.entry]
        noise = luck(_generator(spec.seed), spec.games, seats, "fresh")
        if self._changes_play:
            noise[:, 0] = _generator(spec.seed + source).gumbel(size=spec.games)
        values = [at.value for at in constants_in(source).values() if isinstance(at, Constant)]
        elos = np.array([self._strength(*values), *_OPPONENTS])
        labels, job = [player.label for player in spec.players], Future[Played]()
        match = table(range(seats), elos, noise, "fresh")
        job.set_result(Played(match, labels, [None] * seats, spec.games / 400, 0, b""))
        return job

    def result(self, job: Future[Played], deadline: float) -> Any:
        return job.result()


def _generator(seed: bytes) -> np.random.Generator:
    return np.random.default_rng(int.from_bytes(hashlib.sha256(seed).digest()[:8]))


def tune(
    source: str,
    vary: list[str],
    strength: Callable[..., float],
    games: int,
    seed: int,
    *,
    changes_play: bool = True,
) -> Tuning:
    """`strength` gives the bot's Elo from the values of its constants."""
    own = Player("bot.py", Submission({"bot.py": source.encode()}, "bot.py"))
    template = MatchSpec("no-thanks", {}, [own], 4, seed.to_bytes(32), Limits())
    opponents = [Player(str(elo), None) for elo in _OPPONENTS]
    tuning = Tuning(template, Variants(own, vary), opponents, 1 + len(opponents))
    referees = cast(Referees, MadeUpReferees(strength, changes_play))
    tuning.run(referees, Budget(0, math.inf, games))
    return tuning
