"""Spends a review's CPU time.

Plans go by what the judge says it costs, so that a seed repeats them. The clock only steps in when
the judge is far slower than that.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

from bots.judges import judge_of
from bots.review.decisions import Decision, views_at
from bots.review.evidence import Evidence
from bots.review.looks import Look, Looker
from games import Game

FEWEST_SAMPLES = 4
OVERRUN = 2.5
"""A pass is cut short when it has taken so many times its share."""
_PROBES = 12
# Short calls share out well among processes, and let a review stop soon when it is told to.
_SECONDS_A_CALL, _MOST_SAMPLES_A_CALL = 0.25, 1000


def evenly(count: int, most: int) -> list[int]:
    """At most so many indexes below `count`, evenly spread."""
    return [(2 * n + 1) * count // (2 * min(count, most)) for n in range(min(count, most))]


class Prices:
    def __init__(
        self, game: Game, decisions: Sequence[Decision], after_each: Callable[[], None]
    ) -> None:
        probes = [decisions[index] for index in evenly(len(decisions), _PROBES)]
        judges = [judge_of(game.under_rules(each.game.record.rules)) for each in probes]
        seconds = []
        for judge, view in zip(judges, views_at(game, probes), strict=True):
            seconds.append(judge.seconds_per_outcome(view))
            after_each()
        self.call = max(judge.seconds_per_call for judge in judges)
        self.outcome = max(1e-6, fmean(seconds))

    def of(self, evidence: Evidence, samples: int) -> float:
        calls = -(-samples // self.samples_a_call(evidence))
        return calls * self.call + samples * self._sample(evidence)

    def samples_a_call(self, evidence: Evidence) -> int:
        seconds = max(_SECONDS_A_CALL, 20 * self.call)
        return max(1, min(int(seconds / self._sample(evidence)), _MOST_SAMPLES_A_CALL))

    def samples_within(self, seconds: float, cases: Sequence[Evidence]) -> int:
        return int((seconds - self.call * len(cases)) / sum(map(self._sample, cases)))

    def _sample(self, evidence: Evidence) -> float:
        return self.outcome * (1 + len(evidence.alternatives))


class Effort:
    def __init__(
        self,
        game: Game,
        prices: Prices,
        seed: str,
        looker: Looker,
        report: Callable[[float], None],
    ) -> None:
        self._game, self._prices, self._seed = game, prices, seed
        self._looker, self._report = looker, report
        self._passes, self._spent = 0, 0.0
        self.ran_out_of_time = False

    def spend(self, seconds: float, cases: Sequence[Evidence], most: int) -> list[Evidence]:
        """Adds up to `most` new samples to each case. Gives those that then have any."""
        self._passes += 1
        if not cases:
            self._spent += seconds
            return []
        samples = max(FEWEST_SAMPLES, min(self._prices.samples_within(seconds, cases), most))
        cases = sorted(cases, key=lambda each: (each.decision.game.number, each.decision.index))
        asked: deque[tuple[Evidence, int]] = deque()
        used = 0.0

        def looks() -> Iterator[Look]:
            for case, look in self._looks(cases, samples):
                # Less than this is within what loading the judge, or one slow call, can take.
                if used > max(OVERRUN * seconds, 1):
                    self.ran_out_of_time = True
                    return
                asked.append((case, look.samples))
                yield look

        for answer in self._looker(self._game, looks()):
            case, count = asked.popleft()
            case.add(answer, count)
            used += answer.seconds
            self._spent += seconds * count / samples / len(cases)
            self._report(self._spent)
        return [case for case in cases if case.samples]

    def _looks(self, cases: Sequence[Evidence], samples: int) -> Iterator[tuple[Evidence, Look]]:
        views = views_at(self._game, (case.decision for case in cases))
        for case, view in zip(cases, views, strict=True):
            decision, size = case.decision, self._prices.samples_a_call(case)
            rules, actions = decision.game.record.rules, [decision.played, *case.alternatives]
            for start in range(0, samples, size):
                where = f"{decision.game.number} {decision.index} {self._passes} {start}"
                count = min(size, samples - start)
                yield case, Look(rules, view, actions, count, f"{where} {self._seed}")
