import re
from pathlib import Path

import pytest

from bots.check import check_spec, verdict
from bots.match import Limits
from bots.submission import read_upload

GUIDE = (Path(__file__).parents[2] / "docs" / "writing-a-bot.md").read_text(encoding="utf-8")
BOTS = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)


@pytest.mark.parametrize("number", range(3))
def test_the_bots_in_the_guide_pass_the_check(referee, number):
    bot = read_upload("bot.py", BOTS[number].encode())
    answer = verdict(referee.play(check_spec("no-thanks", 4, {}, Limits(), bot)))
    assert answer.ok, answer.message
