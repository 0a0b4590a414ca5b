import re
from pathlib import Path

from benchmarks.house_bots import measure
from bots import house
from games.no_thanks import GAME

PAGE = Path(__file__).parents[3] / "docs" / "tutorial.md"


def test_the_page_shows_exactly_the_bots_that_are_tested():
    shown = re.findall(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL)
    assert shown == [source.decode() for source in house.tutorial_sources(GAME)]
    assert len(shown) == 3


def test_each_step_does_better_and_the_last_beats_guide(referee):
    first, second, last = (
        measure(referee, GAME, step, "guide", 4, 120) for step in ("step1", "step2", "step3")
    )
    assert first.wins < second.wins < last.wins
    assert last.wins - last.margin > 1.3 / 4
