"""The plan of a review: glance at every decision, look harder at ever fewer, then measure afresh.

Whatever tops a noisy search is partly there by luck. So the search only chooses the decisions and
their better actions, and every loss that is reported comes from samples that it never saw.
"""

import math
from collections.abc import Callable, Iterator, Sequence

from bots.judges import judge_of
from bots.review.decisions import Decision, Played, decisions_in, views_at
from bots.review.effort import FEWEST_SAMPLES, Effort, Prices, evenly
from bots.review.evidence import Evidence
from bots.review.findings import Findings, findings_of
from bots.review.looks import Looker, look_here
from games import Game

# Shares of the time.
_GLANCE, _SEARCH, _MEASURE_FINALISTS, _MEASURE_SUSPECTS = 0.4, 0.28, 0.1, 0.22
# More would only make a short review wait for digits that the judge's own errors outweigh.
_MOST_AT_A_GLANCE, _MOST_SAMPLES = 256, 2000
_FEWEST_FINALISTS = 10
_NARROWING = 3
_MOST_ALTERNATIVES = 6
_GAMES_PROBED = 6
# The judge is not all that takes time: each decision is replayed and sent to it.
_SECONDS_A_DECISION = 0.002


def usual_seconds(games: int) -> float:
    """With starting up, that is under a minute on two cores."""
    return min(5 + 2 * games, 60)


def review(
    game: Game,
    played: Sequence[Played],
    *,
    seconds: float,
    seed: str,
    top: int = 10,
    looker: Looker = look_here,
    report: Callable[[float], None] = lambda share: None,
) -> Findings:
    """Takes about `seconds` of CPU time at most, and often calls `report` with the share done.

    Of more games than that allows, it takes the first. Raises `WrongGame`, or `CannotJudge`.
    """
    judge_of(game)
    if not (probed := _first_decisions(game, played)):
        return findings_of([], [], [], games=len(played), is_complete=True, ran_out_of_time=False)
    prices = Prices(game, probed, lambda: report(0))
    cases, games, is_complete = _affordable(game, played, prices, _GLANCE * seconds, report)
    effort = Effort(game, prices, seed, looker, lambda spent: report(spent / seconds))

    glanced = effort.spend(_GLANCE * seconds, cases, _MOST_AT_A_GLANCE)
    if len(glanced) < len(cases):
        games, is_complete = len({case.decision.game for case in glanced}), False
    best = _search(effort, _SEARCH * seconds, glanced, max(top, _FEWEST_FINALISTS))
    suspects = [case for case in glanced if case.is_suspect and case not in best]
    findings = findings_of(
        glanced,
        finalists=effort.spend(_MEASURE_FINALISTS * seconds, _afresh(best), _MOST_SAMPLES),
        suspects=effort.spend(_MEASURE_SUSPECTS * seconds, _afresh(suspects), _MOST_AT_A_GLANCE),
        games=games,
        is_complete=is_complete,
        ran_out_of_time=effort.ran_out_of_time,
    )
    del findings.moves[top:]
    return findings


def _first_decisions(game: Game, played: Sequence[Played]) -> list[Decision]:
    found: list[Decision] = []
    for count, each in enumerate(played, 1):
        found += decisions_in(game, each)
        if found and count >= _GAMES_PROBED:
            break
    return found


def _affordable(
    game: Game,
    played: Sequence[Played],
    prices: Prices,
    seconds: float,
    report: Callable[[float], None],
) -> tuple[list[Evidence], int, bool]:
    """The decisions that get a glance, how many games they are of, and whether they are all."""
    cases: list[Evidence] = []
    for count, each in enumerate(played):
        own = list(_cases(game, each))
        report(0)
        price = sum(prices.of(case, FEWEST_SAMPLES) + _SECONDS_A_DECISION for case in own)
        if price > seconds:
            if cases:
                return cases, count, False
            kept = evenly(len(own), max(1, int(len(own) * seconds / price)))
            return [own[index] for index in kept], count + 1, False
        cases += own
        seconds -= price
    return cases, len(played), True


def _cases(game: Game, played: Played) -> Iterator[Evidence]:
    decisions = decisions_in(game, played)
    judge = judge_of(game.under_rules(played.record.rules))
    for decision, view in zip(decisions, views_at(game, decisions), strict=True):
        if others := [action for action in judge.candidates(view) if action != decision.played]:
            yield Evidence(decision, others)


def _search(effort: Effort, seconds: float, cases: list[Evidence], wanted: int) -> list[Evidence]:
    """Each pass has the same time for a third as many decisions, and fewer of their actions."""
    passes = max(2, math.ceil(math.log(max(len(cases) / wanted / 2, 1), _NARROWING)))
    for number in range(passes):
        count = max(math.ceil(len(cases) / _NARROWING), 2 * wanted)
        hopeful = [case for case in cases if case.loss(+2) > 0]
        cases = sorted(hopeful, key=lambda case: -case.loss(+1))[:count]
        for case in cases:
            case.narrow(max(2, _MOST_ALTERNATIVES >> number))
        effort.spend(seconds / passes, cases, _MOST_SAMPLES // 2)
    return sorted((c for c in cases if c.loss() > 0), key=lambda case: -case.loss())[:wanted]


def _afresh(cases: Sequence[Evidence]) -> list[Evidence]:
    return [Evidence(case.decision, [case.better]) for case in cases]
