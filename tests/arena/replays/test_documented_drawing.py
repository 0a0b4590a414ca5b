import dataclasses
import re
from pathlib import Path

import games
from arena.replays.frames import animation_of
from games.records import record_of
from tests.arena.replays.animations import written
from tests.games.support import Stacked, play


def test_the_drawing_in_the_docs_shows_a_person_only_their_own_card(kuhn, tmp_path, monkeypatch):
    page = (Path(__file__).parents[3] / "docs" / "replays.md").read_text(encoding="utf-8")
    (tmp_path / "kuhn_drawing.py").write_text(re.search("```python\n(.*?)```", page, re.S)[1])
    monkeypatch.syspath_prepend(tmp_path)
    drawn = dataclasses.replace(kuhn, drawing="kuhn_drawing:KuhnDrawing")
    monkeypatch.setattr(games, "get", lambda *_: drawn)
    record = record_of(kuhn, play(kuhn.start(2, {}, Stacked("king", "jack")), "bet"))
    for person, cards in [(None, ["K", "J"]), (0, ["K"]), (1, ["J"])]:
        animation = animation_of(record, person)
        assert written(animation, -1, 0) + written(animation, -1, 1) == cards
