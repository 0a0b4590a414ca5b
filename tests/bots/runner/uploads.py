"""Checks an upload, as the site does."""

import textwrap

from bots.check import check_spec, verdict
from bots.match import Limits
from bots.submission import read_upload
from tests.bots.referee.matches import printed
from tests.bots.submission.samples import zipped

ACT = "\ndef act(view): return view.legal_actions[0]\n"


def trial(referee, files, name="upload.zip"):
    """`files` may be the code of bot.py. The game has two seats, so as to start few processes."""
    files = {"bot.py": files} if isinstance(files, str) else files
    files = {
        path: textwrap.dedent(data) if isinstance(data, str) else data
        for path, data in files.items()
    }
    submission = read_upload(name, zipped(files))
    return referee.play(check_spec("four-in-a-row", 2, {}, Limits(time_ms=5000), submission))


def lines_printed(referee, files, name="upload.zip"):
    """Each once, of a bot that must pass."""
    result = trial(referee, files, name)
    assert verdict(result).ok, verdict(result).message
    return list(dict.fromkeys(printed(result.players[0]).splitlines()))


def refusal(referee, files):
    answer = verdict(trial(referee, files))
    assert not answer.ok
    return answer.message
