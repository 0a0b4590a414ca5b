"""Who sits at the tables of a lesson, and what each of them plays."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from bots.house.master.lookahead import Positions, draw, select
from bots.house.master.network import Array, Network
from tuning.course import DIALS, Course

MASTER, EXPERT, RULES = range(3)
_SHARES = {
    "experts": 0.38,
    "copies of one rival": 0.22,
    "mixed": 0.08,
    "self-play": 0.10,
    "self-play, untold": 0.08,  # It does not know that its rivals are masters.
    "no master": 0.08,  # For the chances in a replay.
    "taken over": 0.06,
}


@dataclass
class Lineups:
    """By seat and by table."""

    kind: Array
    is_told: Array
    """Whether the network knows that it plays this seat. It learns to play only from those."""
    quirks: Array
    """What a seat adds to its liking for each slot."""
    whim: Array
    """How much chance goes into its choices: 0 for none, and 1 for the likings' own."""
    slips: Array
    """How often it plays any slot at all."""
    dials: Array
    takes_over: Array
    """By table, the move from which the master plays every seat, so that it meets odd positions."""

    @classmethod
    def drawn(
        cls, rivals: "Rivals", shape: tuple[int, int], slots: int, rng: np.random.Generator
    ) -> Self:
        players, tables = shape
        table = rng.choice(list(_SHARES), tables, p=list(_SHARES.values()))
        if rivals.mixed:
            table[rng.random(tables) < rivals.mixed] = "mixed"
        is_self_play = np.isin(table, ["self-play", "self-play, untold"])
        has_no_master = np.isin(table, ["no master", "taken over"])
        is_mixed = has_no_master | (table == "mixed")

        def each(*rows: int) -> Array:
            """Random numbers, the same for all seats of a table but a mixed one."""
            numbers = rng.random((*rows, *shape), np.float32)
            return np.where(is_mixed, numbers, numbers[..., :1, :])

        kind = np.searchsorted([0.12, 0.62], each())
        is_odd = (kind != RULES) & (each() < np.where(kind == MASTER, 0.7, 0.25))
        kind[:, is_self_play], is_odd[:, is_self_play] = MASTER, False
        kind[:, table == "experts"], is_odd[:, table == "experts"] = EXPERT, False
        is_told = (np.arange(players)[:, None] == rng.integers(0, players, tables)) & ~has_no_master
        is_told[:, table == "self-play"] = True
        kind[is_told], is_odd[is_told] = MASTER, False
        slips = np.select([each() < 0.04, each() < 0.08], [1, 0.1 * each()]) * (kind != MASTER)
        slips[:, table == "experts"] = 0
        return cls(
            kind,
            is_told,
            (each(slots) - 0.5) * 8 * is_odd,
            np.where(is_odd, each(), kind == MASTER).astype(np.float32),
            slips,
            each(DIALS),
            np.where(table == "taken over", rng.integers(1, rivals.course.length, tables), 0),
        )

    def hand_over(self, tables: Array) -> None:
        self.kind[:, tables], self.is_told[:, tables] = MASTER, True
        self.quirks[..., tables], self.whim[:, tables], self.slips[:, tables] = 0, 1, 0


class Rivals:
    def __init__(self, course: Course, mixed: float = 0) -> None:
        self.course, self.mixed = course, mixed
        self.expert = Network.load(course.expert)

    def choose(
        self,
        lineups: Lineups,
        tables: Array,
        at: Positions,
        seen: tuple[Array, Array],
        likings: Array,
        rng: np.random.Generator,
    ) -> Array:
        """Each mover's slot. `likings` are the master's."""
        (inputs, allowed), mover = seen, at.seat * lineups.kind.shape[1] + tables
        kind, likings = lineups.kind.take(mover), likings.copy()
        if len(experts := np.flatnonzero(kind == EXPERT)):
            its_inputs = inputs[: len(self.expert.weights["mean"])].take(experts, axis=1)
            likings[:, experts] = self.expert.layers(its_inputs)[-1][:-1]
        if len(ruled := np.flatnonzero(kind == RULES)):
            dials = lineups.dials.reshape(DIALS, -1).take(mover[ruled], axis=1)
            likings[:, ruled] = self.course.by_rule(select(at, ruled), dials)
        likings += lineups.quirks.reshape(len(likings), -1).take(mover, axis=1)
        slips = rng.random(len(mover)) < lineups.slips.take(mover)
        gumbel = -np.log(-np.log(rng.random(likings.shape, np.float32) + 1e-12) + 1e-12)
        return draw(likings * ~slips, allowed, gumbel * np.maximum(lineups.whim.take(mover), slips))
