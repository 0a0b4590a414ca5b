"""Which bots on a ladder still need games, and how badly."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from arena.ratings.elo import CENTRE, ESTABLISHED_GAMES, Z_95, Estimate

LEADERS = 10
# A version that faults in half the games of this many matches in a row leaves the ladder.
MATCHES_TO_BENCH = 3
# Standard errors in Elo at which a bot is settled.
_HOUSE_ERROR = 9.0
_SETTLED_ERROR = 7.0
_ANCHOR_ERROR = 5.0  # it is part of everyone's interval
_TIED_LEADER_ERROR = 4.0
# A bot that always wins or loses never reaches those, and a slow one would take all day.
_MOST_GAMES = 4000
_MOST_GAMES_WHEN_SHARP = 12_000
_MOST_CPU_SECONDS = 900.0
_MOST_CPU_SECONDS_OF_SLOW_HOUSE_BOT = 120.0
# About the standard error after a single game.
_ERROR_OF_ONE_GAME = 280.0
_MOST_NEED = 100.0
_SHARE_OF_FOLLOWERS = 0.03
# Games across such a gap teach next to nothing, and often go unlike those among equals.
_OUT_OF_REACH = 400


@dataclass
class Contender:
    """A version on the ladder."""

    id: int
    owner: str
    """Contenders with the same owner never share a table."""
    elo: float = CENTRE
    error: float = _ERROR_OF_ONE_GAME
    games: int = 0
    """Those that `elo` and `error` rest on."""
    pending: int = 0
    """Games that are queued, being played or not yet fitted."""
    cpu_per_game: float = 0.0
    waited: float = 0.0
    """Seconds since its last match."""
    is_house: bool = False
    is_anchor: bool = False
    is_slow_house_bot: bool = False
    """It costs many times what the rest of a table does."""
    scale_error: float = 0.0
    """What its interval has beyond `error`: the doubt about where the whole field lies."""

    def take_rating(self, estimate: Estimate) -> None:
        self.elo, self.error, self.games = estimate.elo, estimate.error, estimate.games
        whole = (estimate.high - estimate.low) / (2 * Z_95)
        self.scale_error = math.sqrt(max(0, whole**2 - estimate.error**2))

    @property
    def expected_games(self) -> int:
        return self.games + self.pending

    @property
    def expected_error(self) -> float:
        """What the error will be once the pending games are in."""
        known = max(self.games, 1)
        return self.error * math.sqrt(known / (known + self.pending))


def needs(contenders: Sequence[Contender]) -> list[float]:
    """For each contender, its weight in the draw for the next match; 0 if it is settled."""
    ordered = sorted(contenders, key=lambda contender: -contender.elo)
    cutoff = ordered[:LEADERS][-1].elo
    # House bots take no prizes, so the order around them is not worth the extra games.
    people = [contender for contender in ordered if not contender.is_house]
    close: set[int] = set()
    for upper, lower in pairwise(people[: LEADERS + 1]):
        if upper.elo - lower.elo <= Z_95 * math.hypot(upper.error, lower.error):
            close |= {upper.id, lower.id}
    in_reach = {
        each.id
        for upper, lower in pairwise(ordered)
        if upper.elo - lower.elo < _OUT_OF_REACH
        for each in (upper, lower)
    }
    return [
        0 if _sits_out(each, each.id in in_reach) else _need(each, each.id in close, cutoff)
        for each in contenders
    ]


def _sits_out(contender: Contender, is_in_reach: bool) -> bool:
    # One match at a time, so that it never holds every slot when a newcomer arrives.
    if contender.is_slow_house_bot and contender.pending:
        return True
    is_placed = contender.expected_games >= ESTABLISHED_GAMES and not contender.is_anchor
    return contender.is_house and is_placed and not is_in_reach


def _need(contender: Contender, is_tied_leader: bool, cutoff: float) -> float:
    games, error = contender.expected_games, contender.expected_error
    if games < ESTABLISHED_GAMES:
        return _MOST_NEED
    sharp = is_tied_leader or contender.is_anchor
    if error <= _settled_error(contender, is_tied_leader) or games >= most_games(contender, sharp):
        return 0.0
    # By its games and not its error: a lopsided record is uncertain, but games hardly help it.
    need = _MOST_NEED * ESTABLISHED_GAMES / games
    may_lead = contender.elo + 2.5 * error >= cutoff
    return need if may_lead or sharp else need * _SHARE_OF_FOLLOWERS


def most_games(contender: Contender, sharp: bool = False) -> float:
    """After these it is settled, however uncertain. `sharp` is for anchors and tied leaders."""
    is_slow = contender.is_slow_house_bot
    seconds = _MOST_CPU_SECONDS_OF_SLOW_HOUSE_BOT if is_slow else _MOST_CPU_SECONDS
    affordable = seconds / contender.cpu_per_game if contender.cpu_per_game else math.inf
    return max(ESTABLISHED_GAMES, min(affordable, _MOST_GAMES_WHEN_SHARP if sharp else _MOST_GAMES))


def _settled_error(contender: Contender, is_tied_leader: bool) -> float:
    if is_tied_leader:
        return _TIED_LEADER_ERROR
    if contender.is_anchor:
        return _ANCHOR_ERROR
    return _HOUSE_ERROR if contender.is_house else _SETTLED_ERROR
