"""For the check without a sandbox: refuses a bot what the site would, with the same exceptions.

This is advice to the bot's author, not a defence. The bot can undo or go round any of it.
"""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bots.runner.imitation import calls, imports
from bots.runner.imitation.files import Files
from bots.runner.own_code import OwnCode


def begin(own: OwnCode, readable: Sequence[Path]) -> None:
    """It lasts as long as the process. `readable` is what `preload` gave."""
    files = Files(own, readable)
    imports.restrict(own, files)
    files.hide_others()
    calls.replace_unaudited()
    judges = calls.judges(own) | files.judges()

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event in judges:
            judges[event](*arguments)

    sys.addaudithook(audit)
