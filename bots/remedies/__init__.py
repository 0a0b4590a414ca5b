"""Advice that needs a look at the bot's files. The referee has them, and stores it with the fault.

It is read in a browser as often as in a terminal, so it names no command.
"""

from bots.match import Failure
from bots.remedies import data_files, modules, notebooks
from bots.submission import Submission


def find(failure: Failure, path: str | None, submission: Submission) -> str:
    """`path` is the file that the bot could not open. Empty if the general advice will do."""
    return (
        notebooks.remedy(failure, submission)
        or data_files.remedy(failure, path, submission)
        or modules.remedy(failure, submission)
    )
