"""The scheduler's memory of running finals, so that a step reads only the results that are new.

It only saves work: a scheduler that has just started reads everything once.
"""

from collections.abc import Collection
from dataclasses import dataclass, field

from django.db.models import Q

from arena.competitions.models import Competition
from arena.finals import state
from arena.finals.formats import Fixture, History
from arena.finals.formats.history import Memo
from arena.finals.models import Rejudge


@dataclass
class _Memory:
    holds_for: object
    rounds: list[list[Fixture]] = field(default_factory=list)
    memo: Memo = field(default_factory=Memo)


_memories: dict[int, _Memory] = {}


def history_of(competition: Competition) -> History:
    """The same as `state.history_of`."""
    # A table's result is replaced only by a rejudge, or when the finals begin again.
    rejudges = competition.rejudges.filter(status=Rejudge.Status.APPLIED).count()
    holds_for = (competition.finals_id, competition.started_at, rejudges)
    memory = _memories.get(competition.pk)
    if memory is None or memory.holds_for != holds_for:
        memory = _memories[competition.pk] = _Memory(holds_for)
    rounds = [list(fixtures) for fixtures in memory.rounds]
    tables = state.tables_of(competition).filter(_news(rounds))
    for round_number, number, fixture in state.fixtures_at(competition, tables):
        if round_number > len(rounds):
            rounds.append([])
        rounds[round_number - 1][number - 1 : number] = [fixture]
    memory.rounds = rounds
    out = state.who_is_out(competition)
    return History(rounds, out.withdrawn, out.disqualified, memory.memo)


def _news(rounds: list[list[Fixture]]) -> Q:
    news = Q(round__number__gt=len(rounds))
    last = dict(enumerate(rounds[-1] if rounds else (), 1))
    if first := next((number for number, fixture in last.items() if not fixture.is_over), None):
        known = [number for number, fixture in last.items() if number > first and fixture.is_over]
        played = Q(round__number=len(rounds), number__gte=first, match__result__isnull=False)
        news |= played & ~Q(number__in=known)
    return news


def forget_all_but(running: Collection[int]) -> None:
    for pk in _memories.keys() - running:
        del _memories[pk]
