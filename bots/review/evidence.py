"""What the looks so far say of one decision."""

import numpy as np
from numpy.typing import NDArray

from bots.review.decisions import Decision
from bots.review.looks import Answer

# A few samples that happen to agree prove little, so one more is counted that differs by this.
_SURPRISE = 0.25
_ROUNDING = 1e-6


class Evidence:
    """Each array is by alternative: the actions that are still tried in place of the played one."""

    def __init__(self, decision: Decision, alternatives: list[str]) -> None:
        self.decision, self.alternatives = decision, alternatives
        self.samples, self._played = 0, 0.0
        self._gains, self._squares = np.zeros((2, len(alternatives)))

    def add(self, answer: Answer, samples: int) -> None:
        self.samples += samples
        self._played += answer.played
        self._gains += answer.gains
        self._squares += answer.squares

    @property
    def gains(self) -> NDArray[np.float64]:
        return self._gains / self.samples

    @property
    def errors(self) -> NDArray[np.float64]:
        """The standard errors of `gains`."""
        return self._errors(_SURPRISE)

    @property
    def is_suspect(self) -> bool:
        """Whether an alternative is likely to be better, however slightly."""
        return bool((self.gains > self._errors(0) + _ROUNDING).any())

    @property
    def openness(self) -> float:
        """1 in an even game and 0 in a decided one, where even a gross mistake loses nothing."""
        share = min(max(self._played / self.samples + max(self.loss(), 0) / 2, 0), 1)
        return 4 * share * (1 - share)

    @property
    def better(self) -> str:
        return self.alternatives[int(self.gains.argmax())]

    def loss(self, errors: float = 0) -> float:
        """What the best alternative gains, give or take so many standard errors."""
        return float((self.gains + errors * self.errors).max())

    def narrow(self, most: int) -> None:
        """Keeps the best alternatives, of those that may yet prove the best."""
        hopes = self.gains + 2 * self.errors
        kept = [i for i in np.argsort(-self.gains, kind="stable") if hopes[i] >= self.loss()][:most]
        self.alternatives = [self.alternatives[index] for index in kept]
        self._gains, self._squares = self._gains[kept], self._squares[kept]

    def _errors(self, surprise: float) -> NDArray[np.float64]:
        spread = np.maximum(self._squares - self._gains**2 / self.samples, 0) + surprise**2
        return np.sqrt(spread / max(self.samples - 1, 1) / self.samples)
