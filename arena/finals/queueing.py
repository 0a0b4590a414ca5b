"""Turning drawn tables into matches. The caller holds the competition's lock."""

from collections.abc import Iterable

from django.db.models import QuerySet, Subquery

from arena.competitions.models import Competition
from arena.competitions.seeds import match_seed
from arena.finals.formats import FILLER
from arena.finals.models import Table
from arena.finals.state import finalists_by_seeding, format_of, tables_of, unplayed, who_is_out
from arena.matches import queue
from arena.matches.models import OPEN, Match, Pool
from arena.matches.workers import capacity
from arena.standings.repeats import is_exhausted
from bots.seating import balanced_games

# A round can have thousands of tables. Queueing them by and by keeps each transaction short.
_FEWEST_IN_QUEUE = 50


def room_in_queue(pool: Pool) -> int:
    waiting = Match.objects.filter(status__in=OPEN, pool=pool).count()
    return max(0, max(_FEWEST_IN_QUEUE, 4 * capacity()) - waiting)


class TableQueuer:
    def __init__(self, competition: Competition, tables: Iterable[Table]) -> None:
        drawn = {seeding for table in tables for seeding in table.drawn}
        self._competition = competition
        self._out = who_is_out(competition)
        self._games = format_of(competition).plan.games
        self._begun_again = competition.finals_begun_again()
        self._versions = {
            seeding: entry.frozen
            for seeding, entry in finalists_by_seeding(competition, drawn).items()
            if entry.frozen is not None
        }

    def seated(self, table: Table) -> list[int]:
        """The filler sits in for those who are out, and for code that has been erased."""
        return [
            FILLER if self._out.is_out(each) or self._versions[each].source_id is None else each
            for each in table.drawn
        ]

    def queue_match(self, table: Table, pool: Pool, key: str | None = None) -> Match:
        competition = self._competition
        seats = [self._versions[each] for each in self.seated(table)]
        only_repeats = is_exhausted(pool, [version.pk for version in seats])
        return queue.create_match(
            Match.Kind.CONTEST,
            competition.match_settings(),
            seats,
            balanced_games(len(seats)) if only_repeats else self._games,
            pool=pool,
            seed=match_seed(
                bytes(competition.seed), table.round.number, table.number, self._begun_again
            ),
            key=key,
        )


def _without_matches(competition: Competition) -> QuerySet[Table]:
    last_round = competition.rounds.order_by("-number").values("pk")[:1]
    return Table.objects.filter(round=Subquery(last_round), is_bye=False, match=None)


def has_room_for_tables(competition: Competition) -> bool:
    return _without_matches(competition).exists() and room_in_queue(competition.finals) > 0


def queue_tables(competition: Competition) -> None:
    waiting = _without_matches(competition).select_related("round").defer("round__standings")
    if tables := list(waiting[: room_in_queue(competition.finals)]):
        queuer = TableQueuer(competition, tables)
        for table in tables:
            table.seated = queuer.seated(table)
            table.match = queuer.queue_match(table, competition.finals)
        Table.objects.bulk_update(tables, ["seated", "match"])


def reseat(competition: Competition) -> None:
    """Takes back the unfinished matches whose players have since left or come back."""
    queued = list(unplayed(tables_of(competition)).filter(match__isnull=False))
    queuer = TableQueuer(competition, queued)
    take_back([table for table in queued if table.seated != queuer.seated(table)])


def take_back(tables: Iterable[Table]) -> None:
    """The tables get new matches, on the same deals. One that has just finished stands."""
    matches = Match.objects.filter(pk__in=[table.match_id for table in tables])
    queue.cancel(matches)
    ended = matches.filter(status=Match.Status.FAILED)
    ended.update(cancelled=True)
    Table.objects.filter(match__in=ended).update(match=None, seated=[])
