"""How long it takes to refit a ladder of 1,000 bots: read the sums, fit, and store the ratings.

The sums are made up directly, since playing so many games would take weeks.
"""

import time

import numpy as np

from arena.ratings.elo import ELO_PER_LOGIT, logistic
from arena.ratings.tally import SPREAD_UNITS, Sums, Total
from benchmarks.harness.inside import attach, stack_parser
from benchmarks.harness.site import scratch_stack

BOTS = 1000
_GAMES_IN_A_MATCH = 48


def made_up_sums(ids: list[int], opponents: int, matches: int) -> tuple[dict[int, Sums], int]:
    """Each version has met so many of its neighbours in so many matches. Also counts the games."""
    rng = np.random.default_rng(0)
    strengths = np.sort(rng.normal(0, 200, len(ids))) / ELO_PER_LOGIT
    met = matches * _GAMES_IN_A_MATCH
    # By [version, steps up the ladder], for the pairs that exist.
    places = np.arange(len(ids))
    above = places[:, None] + np.arange(1, opponents // 2 + 1)
    won = rng.binomial(met, logistic(strengths[:, None] - strengths[above.clip(max=len(ids) - 1)]))
    numbers, sums = np.array(ids), {}
    for place in places:
        lower = places[max(0, place - opponents // 2) : place]
        higher = above[place][above[place] < len(ids)]
        halves = 2 * np.concatenate(
            [met - won[lower, place - lower - 1], won[place, : len(higher)]]
        )
        games, duels = np.full(len(halves), met), met * len(halves)
        rivals = numbers[np.concatenate([lower, higher])]
        pairs = [rivals, games, halves, halves * _GAMES_IN_A_MATCH, games * _GAMES_IN_A_MATCH]
        totals = np.zeros(len(Total), np.int64)
        totals[[Total.GAMES, Total.SPARE_DEALS]] = duels // 3
        totals[Total.MATCHES] = duels // 3 // _GAMES_IN_A_MATCH
        totals[Total.SQUARES] = (halves**2).sum() // matches + duels
        totals[[Total.SEATS, Total.MEASURED_DUELS]] = 4 * duels, duels
        totals[[Total.JOINT_SPREAD, Total.PAIR_SPREAD]] = duels * SPREAD_UNITS
        sums[ids[place]] = Sums(totals, np.stack(pairs, axis=1))
    return sums, sum(int(own.totals[Total.GAMES]) for own in sums.values()) // 4


def seconds_to_refit(versions_per_bot: int, opponents: int, matches: int) -> tuple[float, int]:
    from arena.accounts.users import house_user
    from arena.matches.models import Pool
    from arena.standings.fitting import refit
    from arena.standings.ledger import Ledger
    from arena.standings.models import Rating, Scale
    from arena.submissions.models import Bot, Version

    pool, owner = Pool.objects.create(), house_user()
    bots = Bot.objects.bulk_create(Bot(owner=owner, name=str(number)) for number in range(BOTS))
    versions = Version.objects.bulk_create(
        Version(bot=bot, number=number) for bot in bots for number in range(versions_per_bot)
    )
    for version in versions:
        version.bot.playing = version
    Bot.objects.bulk_update(bots, ["playing"])
    ledger = Ledger(pool.pk, None)
    ledger.tally.players, games = made_up_sums([each.pk for each in versions], opponents, matches)
    ledger.ratings = {each.pk: Rating(pool=pool, version=each) for each in versions}
    ledger.ratings[versions[len(versions) // 2].pk].anchor = 1500
    ledger.store()

    scale = Scale.objects.create(pool=pool, revision=1)
    start = time.perf_counter()
    refit(scale)
    seconds = time.perf_counter() - start
    assert not pool.ratings.filter(elo=None).exists()
    return seconds, games


# Versions for each bot, opponents for each version, and matches for each pair that has met.
_CASES = [(1, 100, 1), (1, 100, 1000), (1, 2 * BOTS, 1), (1, 2 * BOTS, 1000), (5, 100, 1)]


def main() -> None:
    with scratch_stack(stack_parser(__doc__).parse_args().production) as stack:
        attach(stack.site)
        print("| Versions | Opponents of each | Games | Seconds |\n|---|---|---|---|")
        for versions, opponents, matches in _CASES:
            seconds, games = seconds_to_refit(versions, opponents, matches)
            met = "all" if opponents > BOTS else opponents
            print(f"| {versions * BOTS:,} | {met} | {games:,} | {seconds:.2f} |", flush=True)


if __name__ == "__main__":
    main()
