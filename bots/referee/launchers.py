"""A launcher for bots that need only numpy, and one for each set of extra packages.

A server that has loaded scipy takes many times as long to fork, so only its users come from it.
"""

import msgspec

from bots.packages import Bundle
from sandbox.contracts import Launcher

# Each holds its packages in memory, and takes seconds to start again.
_MOST_WITH_PACKAGES = 3


class Launchers:
    def __init__(self, lean: Launcher) -> None:
        self.lean = lean
        self._with_packages: dict[Bundle, Launcher] = {}

    def loaded_with(self, bundle: Bundle) -> Launcher:
        """It may close another, whose processes end with it. So ask for one bundle in a match."""
        launcher = self._with_packages.pop(bundle, None)
        if len(self._with_packages) >= _MOST_WITH_PACKAGES:
            least_recent = next(iter(self._with_packages))
            self._with_packages.pop(least_recent).close()
        launcher = launcher or self.lean.with_extras(msgspec.json.encode(bundle).decode())
        self._with_packages[bundle] = launcher
        return launcher

    def close(self) -> None:
        for launcher in (self.lean, *self._with_packages.values()):
            launcher.close()
