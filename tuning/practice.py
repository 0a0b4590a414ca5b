"""Plays a lesson's games all at once, and works out what each position should have taught."""

import random
from dataclasses import dataclass

import numpy as np

from bots.house.master.lookahead import Positions, results, select
from bots.house.master.network import SEATS, Array, Network, softmax, value_rows
from tuning.course import Course
from tuning.learner import Examples
from tuning.lineups import EXPERT, Lineups, Rivals

POLICY_TRACE, VALUE_TRACE = 0.85, 0.93
"""How far credit reaches, for each move, into the rest of the game (λ in advantage estimation)."""
_OPENINGS = 128


@dataclass
class _Step:
    tables: Array
    values: Array
    """By seat, the chance of winning, the share beaten and the final score in tens."""
    kept: Array
    movers: Array
    merits: Array
    examples: Examples


def start(course: Course, players: int, games: int, rng: np.random.Generator) -> Positions:
    dealer = random.Random(rng.bytes(16))
    views = [course.first_view(players, dealer) for _ in range(min(games, _OPENINGS))]
    return select(course.positions(views), np.arange(games) % len(views)).deal(rng)


def practise(
    rivals: Rivals, network: Network, at: Positions, aims: Array, rng: np.random.Generator
) -> tuple[Examples, Array]:
    """What to learn from, and the master's wins where it sat alone among plain experts.

    `aims` weighs winning, the share of rivals beaten, and the lead in score.
    """
    course, games = rivals.course, len(at.seat)
    lineups = Lineups.drawn(rivals, (at.players, games), len(course.features.observe(at)[1]), rng)
    is_plain = (lineups.kind == EXPERT) & (lineups.whim == 0) & (lineups.slips == 0)
    is_trial = lineups.is_told & (is_plain.sum(axis=0) == at.players - 1)
    tables, steps = np.arange(games), list[_Step]()
    finals = np.empty((3, at.players, games), np.float32)
    while len(tables):
        if steps:
            lineups.hand_over(np.flatnonzero(lineups.takes_over == len(steps)))
        at.is_master = lineups.is_told.take(tables, axis=1)
        inputs, allowed = seen = course.features.observe(at)
        outputs = network(inputs)
        slots = rivals.choose(lineups, tables, at, seen, outputs.likings, rng)
        columns, merits = np.arange(len(tables)), at.merits() / 10
        values = outputs.by_seat(at.seat, at.players)
        values[2] += merits

        chances = softmax(outputs.likings, allowed)
        is_told = at.is_master[at.seat, columns]
        is_close = is_told & (chances.max(axis=0) < 0.99)
        share = np.where(is_close, 1, course.kept) * (lineups.takes_over[tables] <= len(steps))
        kept = np.flatnonzero(rng.random(len(tables)) < share)
        examples = Examples(
            features=inputs.take(kept, axis=1).T,
            allowed=allowed.take(kept, axis=1).T,
            slot=slots[kept],
            chance=chances[slots[kept], kept],
            is_own=is_told[kept],
            weight=(course.kept / share[kept]).astype(np.float32),
            advantage=np.empty(len(kept), np.float32),
            seated=np.tile(np.isin(range(SEATS), value_rows(at.players)), (len(kept), 1)),
            targets=np.zeros((len(kept), 3, SEATS), np.float32),
        )
        steps.append(_Step(tables, values, kept, at.seat[kept], merits[:, kept], examples))

        at.step(at.moves(slots), rng)
        if at.is_over.any():
            merits = at.merits()[:, at.is_over]
            finals[..., tables[at.is_over]] = np.vstack([results(merits), [merits / 10]])
            going = np.flatnonzero(~at.is_over)
            at, tables = select(at, going), tables[going]
    _look_back(steps, finals, aims)
    return Examples.joined([step.examples for step in steps]), finals[0][is_trial]


def _look_back(steps: list[_Step], finals: Array, aims: Array) -> None:
    """Fill in each example's targets and advantage, from the values of the positions after it."""
    players = finals.shape[1]
    targets, returns = finals.copy(), _worth(finals, aims)
    for step in reversed(steps):
        tables, examples = step.tables[step.kept], step.examples
        worth = _worth(step.values, aims)
        examples.advantage[:] = returns[step.movers, tables] - worth[step.movers, step.kept]
        wanted = targets[..., tables]
        wanted[2] -= step.merits
        seats = (step.movers + np.arange(players)[:, None]) % players
        examples.targets[..., value_rows(players)] = wanted[
            :, seats, np.arange(len(tables))
        ].transpose(2, 0, 1)
        playing = slice(None) if len(step.tables) == finals.shape[2] else step.tables
        targets[..., playing] += (1 - VALUE_TRACE) * (step.values - targets[..., playing])
        returns[:, playing] += (1 - POLICY_TRACE) * (worth - returns[:, playing])


def _worth(values: Array, aims: Array) -> Array:
    wins, beaten, scores = values
    worth: Array = aims[0] * wins + aims[1] * beaten + aims[2] * (scores - scores.mean(axis=0))
    return worth
