"""Between the database and `formats`: reading the finals' history, and storing its standings."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from arena.competitions.models import Competition, Entry
from arena.finals import formats
from arena.finals.formats import Draw, Fixture, Format, History, Placing, Plan
from arena.finals.formats.history import Games
from arena.finals.models import FinalStandings, Table
from arena.matches.stored import decode_outcomes

# Other seats and outcomes for some tables, by their ids.
Replaced = Mapping[int, tuple[list[int], bytes | memoryview]]


def format_of(competition: Competition) -> Format:
    return formats.load(msgspec.convert(competition.plan, Plan), bytes(competition.seed))


def tables_of(competition: Competition) -> QuerySet[Table]:
    return Table.objects.filter(round__competition=competition).order_by("round__number", "number")


def finalists_by_seeding(
    competition: Competition, only: Collection[int] | None = None
) -> dict[int, Entry]:
    """What the numbers in a table's `drawn` and `seated` stand for. 0 is the filler."""
    entries = Entry.objects.filter(competition=competition, frozen__isnull=False)
    if only is not None:
        entries = entries.filter(Q(seeding__in=only) | Q(seeding=None))
    found = {}
    for entry in entries.select_related("team", "bot__owner", "frozen"):
        assert entry.frozen is not None
        entry.frozen.bot = entry.bot
        found[entry.seeding or 0] = entry
    return found


def unplayed(tables: QuerySet[Table]) -> QuerySet[Table]:
    return tables.filter(is_bye=False, match__result__isnull=True)


def who_is_out(competition: Competition) -> History:
    """A history without the rounds, which are slow to read."""
    finalists = competition.entries.filter(seeding__isnull=False)

    def seedings(**condition: bool) -> frozenset[int]:
        return frozenset(
            filter(None, finalists.filter(**condition).values_list("seeding", flat=True))
        )

    return History(
        (), seedings(withdrawn_at__isnull=False), seedings(disqualified_at__isnull=False)
    )


def at_void_tables(competition: Competition) -> set[int]:
    """The seedings of those who played a match that a disqualification has made void."""
    disqualified = set(who_is_out(competition).disqualified)
    played = tables_of(competition).filter(match__result__isnull=False)
    tables = played.values_list("seated", flat=True)
    return {each for seated in tables if disqualified.intersection(seated) for each in seated}


def games_of(competition: Competition, outcomes: bytes | memoryview) -> Games:
    played = decode_outcomes(outcomes)
    per_deal = played.deal_size(competition.game, competition.rules)
    return Games(played.scores, played.ranks, played.faults > 0, per_deal, played.fingerprints)


def fixtures_at(
    competition: Competition, tables: QuerySet[Table], replaced: Replaced | None = None
) -> Iterator[tuple[int, int, Fixture]]:
    """Each with the numbers of its round and its table."""
    for pk, round_number, number, drawn, is_bye, *result in tables.values_list(
        "pk", "round__number", "number", "drawn", "is_bye", "seated", "match__result__outcomes"
    ):
        seated, blob = (replaced or {}).get(pk, result)
        played = None if blob is None else games_of(competition, blob)
        yield round_number, number, Fixture(Draw(tuple(drawn), is_bye), tuple(seated), played)


def history_of(competition: Competition, replaced: Replaced | None = None) -> History:
    rounds: dict[int, list[Fixture]] = {}
    for number, _, fixture in fixtures_at(competition, tables_of(competition), replaced):
        rounds.setdefault(number, []).append(fixture)
    out = who_is_out(competition)
    return History(list(rounds.values()), out.withdrawn, out.disqualified)


def as_rows(standings: list[Placing]) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = msgspec.to_builtins(standings)
    return rows


def store_standings(competition: Competition, history: History, standings: list[Placing]) -> None:
    """Keeps them with the history's last round."""
    if history.rounds:
        competition.rounds.filter(number=len(history.rounds)).update(
            standings=as_rows(standings),
            ranked_tables=sum(fixture.games is not None for fixture in history.rounds[-1]),
            ranked_at=timezone.now(),
        )


def publish(competition: Competition, standings: list[Placing], ending: str, reason: str) -> None:
    FinalStandings.objects.create(
        competition=competition,
        revision=competition.final_standings.count() + 1,
        rows=as_rows(standings),
        ending=ending,
        reason=reason,
    )


def next_epoch(competition: Competition) -> None:
    Competition.objects.filter(pk=competition.pk).update(epoch=F("epoch") + 1)
    competition.epoch += 1


@dataclass(frozen=True)
class Ranking:
    """What a ruling stores. It reads every match, so it is best made before taking the lock."""

    epoch: int
    revealed_rounds: int
    history: History
    standings: list[Placing]
    revealed_standings: list[Placing] | None

    def holds_for(self, competition: Competition) -> bool:
        out = who_is_out(competition)
        return (
            (self.epoch, self.revealed_rounds) == (competition.epoch, competition.revealed_rounds)
            and self.history.withdrawn == out.withdrawn
            and self.history.disqualified == out.disqualified
        )


def ranking_of(competition: Competition, history: History) -> Ranking:
    format, shown = format_of(competition), competition.revealed_rounds
    revealed = format.standings(history.up_to(shown)) if 0 < shown < len(history.rounds) else None
    return Ranking(competition.epoch, shown, history, format.standings(history), revealed)


def rank_again(competition: Competition, reason: str, foreseen: Ranking | None = None) -> None:
    """Brings the stored standings into line with a ruling. The caller holds the lock."""
    if foreseen is not None and foreseen.holds_for(competition):
        ranking = foreseen
    else:
        ranking = ranking_of(competition, history_of(competition))
    next_epoch(competition)
    history, standings = ranking.history, ranking.standings
    store_standings(competition, history, standings)
    if ranking.revealed_standings is not None:
        revealed = history.up_to(ranking.revealed_rounds)
        store_standings(competition, revealed, ranking.revealed_standings)
    if competition.status == Competition.Status.FINISHED:
        ending = format_of(competition).ending(history, standings)
        publish(competition, standings, ending or "unsettled", reason)
