from collections import Counter
from random import Random

import msgspec
import numpy as np
import pytest

from arena.finals.formats.history import Draw, Fixture, Games, History, Plan
from arena.finals.formats.placings import unranked_placings
from arena.grading.results import measure
from arena.ratings.fit import fit
from arena.ratings.matchmaking import next_table
from arena.ratings.needs import Contender
from arena.ratings.rated_match import RatedMatch
from arena.ratings.sequential import Evidence
from arena.ratings.tally import Tally
from benchmarks import repeats as simulated
from bots.repeats import Fingerprint


def match(wins, players=(0, 1)):
    """Seats alternate, and the result tells the games of one seating apart."""
    ranks = np.array([[1, 2] if won else [2, 1] for won in wins])
    prints = [Fingerprint(0, (n % 2, 1 - n % 2), won) for n, won in enumerate(wins)]
    return RatedMatch(players, ranks, np.zeros(ranks.shape, bool), np.arange(len(wins)), prints)


def with_chance(rated):
    return rated.only([True] * len(rated.ranks))


def ratings(*matches):
    tally = Tally()
    for each in matches:
        tally.add(each)
    return fit(tally)


def test_a_game_counts_once_in_however_many_matches_and_positions():
    once = ratings(match([False, False]))
    assert ratings(match([False, False] * 100), match([False, False] * 3)) == once
    assert once[0].games == 2
    # Bot 0 wins when it starts and loses when it does not, wherever it stands in the list.
    swapped = RatedMatch(
        (1, 0),
        np.array([[2, 1], [1, 2]]),
        np.zeros((2, 2), bool),
        np.arange(2),
        [Fingerprint(0, (1, 0), True), Fingerprint(0, (0, 1), False)],
    )
    assert ratings(match([True, False]), swapped) == ratings(match([True, False]))


def test_once_a_table_varies_all_its_games_count_in_any_order():
    alike, strays = match([True] * 40), match([True] * 9 + [False])
    expected = ratings(*map(with_chance, [alike, alike, strays]))
    assert ratings(alike, alike, strays) == ratings(strays, alike, alike) == expected
    assert expected[0].games == 90


def test_a_bot_that_draws_at_random_is_marked_without_bias():
    rng = Random(1)
    found = [measure([match([rng.random() < 0.9 for _ in range(100)])]) for _ in range(200)]
    assert np.mean([each.result for each in found]) == pytest.approx(90, abs=0.7)
    assert max(each.high - each.low for each in found) < 17


def test_a_comparison_ends_undecided_when_it_only_repeats_itself():
    evidence = Evidence()
    evidence.add(match([True] * 200), match([False] * 200))
    conclusion = evidence.conclude()
    assert (conclusion.verdict, conclusion.games, conclusion.repeats) == ("undecided", 2, 198)
    assert conclusion.more_games is None and evidence.is_over(1, 25) and not evidence.is_over(2, 25)

    strays = match([False] + [True] * 9), match([False] * 10)
    evidence.add(*strays)
    plain = Evidence()
    plain.add(with_chance(match([True] * 200)), with_chance(match([False] * 200)))
    plain.add(*map(with_chance, strays))
    assert evidence.conclude() == plain.conclude() and plain.conclude().verdict == "better"


def test_finals_planned_by_an_earlier_release_still_count_every_game():
    stored = {"format": "swiss", "players": 2, "games": 60, "budget": 1, "prize_places": 1}
    plan = msgspec.convert(stored | {"lower_is_better": False, "entrants": [0, 1]}, Plan)
    played = match([True] * 60)
    games = Games(played.ranks * 1.0, played.ranks, played.faulted, 1, played.fingerprints)
    history = History([[Fixture(Draw((1, 2)), (1, 2), games)]])
    for each, count in (plan, 60), (msgspec.structs.replace(plan, counts_repeats=False), 2):
        winner, _ = unranked_placings(each, history, Counter())
        assert (winner.games, winner.wins, winner.mean_score) == (count, count, 1)


def test_an_exhausted_table_is_not_drawn_again():
    bots, rng = [Contender(number, str(number)) for number in range(3)], Random(1)
    tables = (next_table(bots, 2, rng, {(0, 1), (0, 2)}) for _ in range(20))
    assert {frozenset(each.id for each in table) for table in tables} == {frozenset({1, 2})}
    assert next_table(bots, 2, rng, {(0, 1), (0, 2), (1, 2)}) is None


@pytest.mark.parametrize("openings", [1, 49])
def test_intervals_hold_for_bots_that_never_vary(openings):
    assert simulated.ladder_coverage(openings, 40) >= 0.93
    assert simulated.mark_coverage(openings, 400) >= 0.93
    assert simulated.comparison_coverage(openings, 30) >= 0.93
