"""What a competition's limits mean for its ladder and its finals, on the cores that there are."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from arena.competitions.models import Competition
from arena.finals import formats, freezing
from arena.grading.progress import games_to_come
from arena.lifecycle import estimates
from arena.lifecycle.costs import Overhead, overhead_of
from arena.lifecycle.estimates import Duration
from arena.lifecycle.rates import Rate
from arena.matches import pace
from arena.matches.workers import capacity
from arena.ratings.forecast import games_for_margin
from arena.ratings.matchmaking import MATCH_SECONDS
from arena.ratings.needs import Contender, most_games

MARGIN = 50
# Until enough people have joined or entered to fill a table.
_USUAL_ENTRIES = 30
_LONGEST_LADDER_MATCH = 36


@dataclass(frozen=True)
class Scenario:
    entries: int
    cpu_per_game: float
    """Seconds, for one bot."""
    margin: int
    """Wider than MARGIN if the ladder stops such slow bots before that."""
    one_newcomer: Duration
    """Until it is rated within the margin, if no other bot needs games."""
    all_entries: Duration
    """Until each is, if all are new at once."""
    finals: Duration | None
    """None for an open ladder."""


@dataclass(frozen=True)
class Outlook:
    cores: int
    has_workers: bool
    """Without any, the times are for one core."""
    whole_clock: Scenario
    as_entered: Scenario | None


def outlook(competition: Competition) -> Outlook | None:
    """For settings that need not be saved yet. None once nothing can be changed, or played."""
    limits, players = competition.limits_in_force, competition.players
    clock = pace.whole_clock(competition.game, players, competition.options, limits)
    if competition.is_frozen or clock is None:
        return None
    entries = estimates.finalists_of(competition) if competition.pk else []
    slots = capacity()
    site = _Site(competition, overhead_of(competition, entries), max(1, slots))
    expected = max(len(entries), _entrants_expected(competition))
    whole = site.scenario(range(expected if expected >= players else _USUAL_ENTRIES), clock)
    if not entries:
        return Outlook(site.cores, slots > 0, whole, None)
    cpu = min(clock, freezing.cpu_per_game(competition, entries))
    return Outlook(site.cores, slots > 0, whole, site.scenario(freezing.entrants_of(entries), cpu))


def _entrants_expected(competition: Competition) -> int:
    if not competition.pk:
        return 0
    return competition.members.filter(team=None).count() + competition.teams.count()


@dataclass(frozen=True)
class _Site:
    competition: Competition
    overhead: Overhead
    cores: int

    def scenario(self, entrants: Sequence[int], cpu: float) -> Scenario:
        players = self.competition.players
        # House bots take the other seats, and next to no time.
        seats = min(players, len(set(entrants)))
        wanted = games_for_margin(MARGIN, players)
        games = min(wanted, most_games(Contender(0, "", cpu_per_game=cpu)))
        return Scenario(
            len(entrants),
            round(cpu, 4),
            round(MARGIN * math.sqrt(wanted / games)),
            self._ladder(games, seats * cpu),
            self._ladder(games * len(entrants) / seats, seats * cpu),
            self._finals(entrants, cpu, seats) if self.competition.has["finals"] else None,
        )

    def _ladder(self, games: float, table_cpu: float) -> Duration:
        # Its matches are short, but give everyone each seat.
        fitting = int(MATCH_SECONDS / max(table_cpu + self.overhead.per_game, 1e-6))
        length = max(self.competition.players, min(fitting, _LONGEST_LADDER_MATCH))
        rate = Rate(self.overhead.match_seconds(length, table_cpu), 0)
        matches = [math.ceil(games / length)]
        return Duration.of(lambda slots: rate.seconds_for(matches, slots), self.cores)

    def _finals(self, entrants: Sequence[int], cpu: float, seats: int) -> Duration:
        competition = self.competition
        plan = freezing.plan_of(competition, entrants, cpu)
        rounds = formats.load(plan, b"").matches_by_round()
        rate = estimates.guess(plan, self.overhead, seats * cpu)
        games = games_to_come(competition, len(entrants)) if competition.pk else 0
        graded = games * rate.wave / plan.games
        return Duration.of(
            lambda slots: rate.seconds_for(rounds, slots) + graded / slots, self.cores
        )
