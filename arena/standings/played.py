"""Reading finished matches in bulk, in the form that ratings need."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import numpy as np
from django.db.models import F, QuerySet

from arena import installed_games
from arena.matches.models import Match, Pool, Seat
from arena.matches.stored import Outcomes, decode_outcomes
from arena.ratings.rated_match import RatedMatch
from bots import house

_BATCH = 500


class Player(NamedTuple):
    seat: int
    """The id of its `Seat` row."""
    version: int
    bot: int
    house_name: str | None
    cpu_seconds: float


@dataclass(frozen=True)
class Played:
    match: int
    game: str
    rules: int
    on_ladder: bool
    finished_at: datetime
    players: Sequence[Player]
    """By position."""
    outcomes: Outcomes

    @property
    def versions(self) -> list[int]:
        return [player.version for player in self.players]

    def rated(self) -> RatedMatch:
        return rated_outcomes(self.game, self.rules, self.versions, self.outcomes)

    def anchor(self, player: Player) -> float | None:
        """Only ladders are pinned: elsewhere a house bot may play too little to hold the scale."""
        if not self.on_ladder or player.house_name is None:
            return None
        return house.anchors(installed_games.nearest(self.game, self.rules)).get(player.house_name)


def rated_outcomes(game: str, rules: int, players: Sequence[int], outcomes: Outcomes) -> RatedMatch:
    deals = np.arange(len(outcomes.ranks)) // outcomes.deal_size(game, rules)
    return RatedMatch(players, outcomes.ranks, outcomes.faults > 0, deals, outcomes.fingerprints)


def counted_in(pool: Pool) -> QuerySet[Match]:
    return pool.matches.filter(counted=True)


def uncounted() -> QuerySet[Match]:
    # Asking for a result, and not for the status, keeps the query on the small partial index.
    return Match.objects.filter(counted=False, pool__isnull=False, result__isnull=False)


def in_order(matches: QuerySet[Match]) -> list[int]:
    """Their ids, in the order in which classic Elo takes them."""
    turn = F("classic_turn__id").asc(nulls_first=True)
    return list(matches.order_by("-counted", turn, "id").values_list("id", flat=True))


def read(match_ids: Sequence[int], without_bots: Collection[int] = ()) -> Iterator[Played]:
    """Those that count: with a result, not cancelled, and with none of these bots at the table."""
    void = set(without_bots)
    for start in range(0, len(match_ids), _BATCH):
        batch = match_ids[start : start + _BATCH]
        tables = _players(batch)
        rows = Match.objects.filter(pk__in=batch, cancelled=False).values_list(
            "id", "game", "rules", "kind", "players", "finished_at", "result__outcomes"
        )
        by_id = {row[0]: row for row in rows}
        for row in filter(None, map(by_id.get, batch)):
            match, game, rules, kind, seats, finished_at, blob = row
            players = tables[match]
            # A seat without a version, such as a house bot given by name, has nothing to rate.
            if blob is None or finished_at is None or len(players) < seats:
                continue
            if void.isdisjoint(player.bot for player in players):
                on_ladder = kind == Match.Kind.LADDER
                yield Played(
                    match, game, rules, on_ladder, finished_at, players, decode_outcomes(blob)
                )


def _players(match_ids: Sequence[int]) -> dict[int, list[Player]]:
    tables = defaultdict(list)
    rows = Seat.objects.filter(match_id__in=match_ids).values_list(
        "match_id", "id", "version_id", "bot_id", "bot__is_house", "bot__name", "cpu_seconds"
    )
    for match, seat, version, bot, is_house, name, cpu_seconds in rows:
        if version is not None and bot is not None:
            house_name = name if is_house else None
            tables[match].append(Player(seat, version, bot, house_name, cpu_seconds or 0.0))
    return tables
