"""What a review found. Losses are shares of rivals beaten, and a doubt is half a 95% interval."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import msgspec
import numpy as np

from bots.review.decisions import Decision
from bots.review.evidence import Evidence

STAGES = ("early", "middle", "late")
"""The thirds of a game's moves."""
_Z = 1.96
_MOST_KINDS = 12


class _Loss(NamedTuple):
    size: float
    openness: float


class CostlyMove(msgspec.Struct, frozen=True):
    game: int
    move: int
    """From 1."""
    played: str
    better: str
    loss: float
    doubt: float

    @property
    def is_sure(self) -> bool:
        return self.loss > self.doubt


class Part(msgspec.Struct, frozen=True):
    """Some of the decisions, and what they cost."""

    name: str
    decisions: int
    mean_loss: float
    doubt: float
    loss_per_game: float


class Findings(msgspec.Struct, frozen=True):
    """The site stores this, so a new field needs a default."""

    moves: list[CostlyMove]
    """The costliest first."""
    games: int
    decisions: int
    mean_loss: float
    """Scaled to an even game."""
    doubt: float
    loss_per_game: float
    kinds: list[Part]
    stages: list[Part]
    is_complete: bool
    """False if there were more games or decisions than the effort allowed."""
    ran_out_of_time: bool
    """The judge was far slower than it said, so the same seed may give other findings."""


def kind_of(decision: Decision) -> str:
    """An action's first word: `bid` for `bid 4`. A mere number or cell is a `move`."""
    word = decision.played.partition(" ")[0]
    return word if word[:1].isalpha() and not any(map(str.isdigit, word)) else "move"


def stage_of(decision: Decision) -> str:
    return STAGES[len(STAGES) * decision.index // len(decision.game.record.actions)]


def findings_of(
    glanced: Sequence[Evidence],
    suspects: Sequence[Evidence],
    finalists: Sequence[Evidence],
    *,
    games: int,
    is_complete: bool,
    ran_out_of_time: bool,
) -> Findings:
    """Suspects and finalists have fresh evidence, of one alternative. The others lost nothing."""
    # Losses below 0 stay in the means: they cancel the luck of those that came out too high.
    sizes = {each.decision: each.loss() for each in (*suspects, *finalists)}
    losses = {each.decision: _Loss(sizes.get(each.decision, 0), each.openness) for each in glanced}
    moves = [_move(each) for each in finalists if each.loss() > 0]
    whole = _part("all", list(losses.values()), games)
    kinds = sorted(_grouped(losses, kind_of).items(), key=lambda kind: -len(kind[1]))
    if len(kinds) > _MOST_KINDS:
        rare = [loss for _, own in kinds[_MOST_KINDS - 1 :] for loss in own]
        kinds[_MOST_KINDS - 1 :] = [("all others", rare)]
    stages = _grouped(losses, stage_of)
    return Findings(
        moves=sorted(moves, key=lambda move: -move.loss),
        games=games,
        decisions=whole.decisions,
        mean_loss=whole.mean_loss,
        doubt=whole.doubt,
        loss_per_game=whole.loss_per_game,
        kinds=sorted((_part(*kind, games) for kind in kinds), key=lambda p: -p.loss_per_game),
        stages=[_part(name, stages[name], games) for name in STAGES if name in stages],
        is_complete=is_complete,
        ran_out_of_time=ran_out_of_time,
    )


def _move(evidence: Evidence) -> CostlyMove:
    decision, doubt = evidence.decision, _Z * float(evidence.errors[0])
    where = decision.game.number, decision.index + 1
    return CostlyMove(*where, decision.played, evidence.better, evidence.loss(), doubt)


def _grouped(
    losses: Mapping[Decision, _Loss], name_of: Callable[[Decision], str]
) -> dict[str, list[_Loss]]:
    """Parts of one bot's play get plain means: late in a game, scaling would blow them up."""
    groups = defaultdict(list)
    for decision, loss in losses.items():
        groups[name_of(decision)].append(loss._replace(openness=1))
    return groups


def _part(name: str, losses: list[_Loss], games: int) -> Part:
    """A plain mean would flatter a bot that is soon so far behind that it has nothing to lose."""
    if not (count := len(losses)):
        return Part(name, 0, 0.0, 0.0, 0.0)
    sizes, openness = np.array(losses).T
    total, weight = max(0.0, math.fsum(sizes)), max(1.0, math.fsum(openness))
    rests = sizes - openness * total / weight
    spread = float(np.std(rests, ddof=1) if count > 1 else abs(sizes[0]))
    return Part(name, count, total / weight, _Z * spread * math.sqrt(count) / weight, total / games)
