"""What the looks so far say of one decision."""

import numpy as np
from numpy.typing import NDArray

from bots.review.decisions import Decision
from bots.review.looks import Answer

# A few samples that happen to agree prove little, so one more is counted that differs by this.
_SURPRISE = 0.25


class Evidence:
    """Each array is by alternative: the actions that are still tried in place of the played one."""

    def __init__(self, decision: Decision, alternatives: list[str]) -> None:
        self.decision, self.alternatives = decision, alternatives
        self.samples = 0
        self._gains, self._squares = np.zeros((2, len(alternatives)))

    def add(self, answer: Answer, samples: int) -> None:
        self.samples += samples
        self._gains += answer.gains
        self._squares += answer.squares

    @property
    def gains(self) -> NDArray[np.float64]:
        return self._gains / self.samples

    @property
    def errors(self) -> NDArray[np.float64]:
        """The standard errors of `gains`."""
        spread = np.maximum(self._squares - self._gains**2 / self.samples, 0) + _SURPRISE**2
        return np.sqrt(spread / max(self.samples - 1, 1) / self.samples)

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
