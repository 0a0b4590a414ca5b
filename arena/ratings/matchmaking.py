"""Who plays next on a ladder, and for how many games."""

from collections import defaultdict
from collections.abc import Container, Sequence
from random import Random
from statistics import fmean

from arena.ratings.elo import expected_score
from arena.ratings.needs import Contender, needs
from arena.ratings.tally import table_of

MATCH_SECONDS = 2.0
# In a shorter match, starting the bots and storing the result would take too much of the time.
_SHORTEST_SECONDS = 0.3
_FIRST_MATCH_GAMES = 36
_MATCHES_IN_A_RATING = 60
# About what the referee spends on one seat in one game.
REFEREE_SECONDS = 0.0007
# While a ladder is busy, nobody waits much longer than this: unsettled bots, and settled ones.
_PATIENCE_SECONDS = 300
_SETTLED_PATIENCE_SECONDS = 1800
_SHARE_OF_OVERDUE = 0.25
_APPEAL_WHEN_SETTLED = 0.3
# Ratings depend a little on whom a bot meets, so saving less CPU than this is not worth the bias.
_SMALL_COST = 0.01
# As a share of a bot's own error. This much widens its interval by a sixth.
_TOLERATED_SCALE_ERROR = 0.6


def next_table(
    contenders: Sequence[Contender],
    seats: int,
    rng: Random,
    exhausted: Container[tuple[int, ...]] = (),
    weights: list[float] | None = None,
) -> list[Contender] | None:
    """The next match's players, or None if the ladder is settled or cannot fill a table.

    The first is the one that it is made for. The `exhausted` tables would only repeat their games.
    `weights` say how much each contender needs games: by default, its `needs`.
    """
    if len({contender.owner for contender in contenders}) < 2:
        return None
    weights = needs(contenders) if weights is None else weights
    # Nobody waits for a house bot's rating.
    for is_house in (False, True):
        open_to = {at: each for at, each in enumerate(contenders) if each.is_house == is_house}
        while any(weights[at] for at in open_to):
            first = _first_player(list(open_to.values()), [weights[at] for at in open_to], rng)
            if table := table_for(first, contenders, weights, seats, rng, exhausted):
                return table
            open_to = {at: each for at, each in open_to.items() if each is not first}
    return None


def table_for(
    first: Contender,
    contenders: Sequence[Contender],
    weights: list[float],
    seats: int,
    rng: Random,
    exhausted: Container[tuple[int, ...]] = (),
) -> list[Contender] | None:
    table, appeal = [first], _appeal(first, contenders, weights)
    if not first.is_house and first.scale_error > _TOLERATED_SCALE_ERROR * first.error:
        _favour_anchor(first, contenders, appeal, seats)
    while len(table) < seats:
        owners = {player.owner for player in table}
        free = [index for index, each in enumerate(contenders) if each.owner not in owners]
        # With too few owners, house bots take more than one seat. So no slow one is forced in.
        if all(contenders[index].is_slow_house_bot for index in free):
            free = [index for index, each in enumerate(contenders) if each.is_house]
        if exhausted and len(table) == seats - 1:
            seated = [player.id for player in table]
            free = [at for at in free if table_of([*seated, contenders[at].id]) not in exhausted]
        if not free:
            return None
        table.append(contenders[rng.choices(free, [appeal[index] for index in free])[0]])
    return table


def seconds_per_game(table: Sequence[Contender]) -> float:
    return sum(player.cpu_per_game + REFEREE_SECONDS for player in table)


def match_length(
    table: Sequence[Contender],
    balanced_games: int,
    seconds: float = MATCH_SECONDS,
    drawn_from: Sequence[Contender] = (),
) -> int:
    """Games that last up to about `seconds`, and give everyone each seat equally often."""
    per_game = seconds_per_game(table)
    # More games at a bot's cheaper tables would bias its rating towards how it does there.
    usual = _usual_seconds_per_game(table, drawn_from)
    sized_by = min(max(usual, per_game - _SMALL_COST), per_game + _SMALL_COST)
    # Bots suit some tables better than others, so many short matches teach more than a few long.
    so_far = min(player.expected_games for player in table)
    worthwhile = max(_SHORTEST_SECONDS / sized_by, so_far / _MATCHES_IN_A_RATING)
    games = int(min(worthwhile, seconds / per_game, max(_FIRST_MATCH_GAMES, so_far / 2)))
    # Slow bots get the seats balanced within a match, and their neighbours only across matches.
    quick_enough = balanced_games * per_game <= 3 * seconds
    has_slow_house_bot = any(player.is_slow_house_bot for player in table)
    step = balanced_games if quick_enough and not has_slow_house_bot else len(table)
    return max(step, games - games % step)


def _usual_seconds_per_game(table: Sequence[Contender], contenders: Sequence[Contender]) -> float:
    """At the tables that are made for the same bot as this one."""
    first = table[0]
    rivals = [each for each in contenders if each is not first and not each.is_slow_house_bot]
    if not rivals:
        return seconds_per_game(table)
    appeal = _appeal(first, rivals, [1.0] * len(rivals))
    # Slow rivals are rare, and must not shorten a quick bot's other matches.
    most = first.cpu_per_game + _SMALL_COST
    cpu = fmean([min(each.cpu_per_game, most) for each in rivals], appeal)
    return seconds_per_game([first]) + (len(table) - 1) * (cpu + REFEREE_SECONDS)


def _first_player(contenders: Sequence[Contender], weights: list[float], rng: Random) -> Contender:
    """The bot that the match is made for."""
    new = [each for each in contenders if not (each.expected_games or each.is_slow_house_bot)]
    if new:
        return _draw_by_owner([(contender, 1.0) for contender in new], rng)
    overdue = [
        contender
        for contender, weight in zip(contenders, weights, strict=True)
        if contender.waited > (_PATIENCE_SECONDS if weight else _SETTLED_PATIENCE_SECONDS)
        and not contender.pending
    ]
    if overdue and rng.random() < _SHARE_OF_OVERDUE:
        return max(overdue, key=lambda contender: contender.waited)
    return _draw_by_owner([pair for pair in zip(contenders, weights, strict=True) if pair[1]], rng)


def _draw_by_owner(candidates: list[tuple[Contender, float]], rng: Random) -> Contender:
    """An owner weighs as much as their neediest bot, so more bots get them no more matches."""
    by_owner = defaultdict(list)
    for contender, weight in candidates:
        by_owner[contender.owner].append((contender, weight))
    groups = list(by_owner.values())
    claims = [max(weight for _, weight in group) for group in groups]
    # Matches last about equally long, so this keeps any owner to half of the CPU that others want.
    if len(groups) > 1 and not groups[0][0][0].is_house:
        greediest = max(range(len(groups)), key=claims.__getitem__)
        claims[greediest] = min(claims[greediest], sum(claims) - claims[greediest])
    group = rng.choices(groups, claims)[0]
    return rng.choices([each for each, _ in group], [weight for _, weight in group])[0]


def _appeal(first: Contender, contenders: Sequence[Contender], weights: list[float]) -> list[float]:
    """How good an opponent each would be: close, in need of games itself, and not much slower."""
    typical_need = sum(weights) / len(weights)
    appeal = []
    for contender, weight in zip(contenders, weights, strict=True):
        closeness = _information(first, contender) ** 2 + 0.001
        cheapness = _cheapness(first, contender)
        if contender.is_slow_house_bot:
            # It is here only to teach, so its cost is squared too, and its own need is ignored.
            appeal.append(closeness * cheapness**2 * _APPEAL_WHEN_SETTLED)
            continue
        # The cap keeps one needy bot from sitting at every table.
        appeal.append(
            closeness * cheapness * (_APPEAL_WHEN_SETTLED + min(weight / typical_need, 3))
        )
    return appeal


def _favour_anchor(
    first: Contender, contenders: Sequence[Contender], appeal: list[float], seats: int
) -> None:
    """Intervals are measured from it, so a class that only plays itself cannot narrow them."""
    for at, contender in enumerate(contenders):
        if contender.is_anchor:
            # At about half the tables if it is close and cheap.
            worth = _information(first, contender) * _cheapness(first, contender)
            appeal[at] = max(appeal[at], worth * sum(appeal) / (seats - 1))


def _information(first: Contender, rival: Contender) -> float:
    """What a game between them teaches, where one between equals teaches 1."""
    chance = expected_score(first.elo - rival.elo)
    return 4 * chance * (1 - chance)


def _cheapness(first: Contender, rival: Contender) -> float:
    # A slow house bot in a second seat would double the cost of its own match.
    fair_cost = (0 if first.is_slow_house_bot else first.cpu_per_game) + _SMALL_COST
    return fair_cost / max(fair_cost, rival.cpu_per_game)
