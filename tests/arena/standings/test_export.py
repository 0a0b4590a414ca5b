import json

import pytest

from arena.ratings.results_file import rate_file
from arena.standings import export, update


@pytest.mark.parametrize("k_factor", [None, 16])
def test_the_downloaded_results_give_the_ladders_own_numbers(ladder, k_factor):
    update.set_k_factor(ladder.pool, k_factor)
    ladder.season()
    ladder.season()
    update.update_all()
    anchors = export.anchors(ladder.pool)
    rated = rate_file(b"".join(export.lines(ladder.pool)), anchors, k_factor)
    assert anchors == {"house/guide@1": 1500}
    assert rated == {rating.version.label: rating.estimate for rating in ladder.pool.ratings.all()}


def test_a_line_lists_its_game_by_seat(ladder):
    match = ladder.play([ladder.guide, ladder.a, ladder.guide], [[1, 3, 2]] * 2, faulted=1)
    update.update_all()
    assert json.loads(list(export.lines(ladder.pool))[1]) == {
        "match": match.pk,
        "deal": 1,
        "bots": ["owner/a@1", "house/guide@1#2", "house/guide@1"],
        "scores": [30, 20, 10],
        "ranks": [3, 2, 1],
        "faults": [{"seat": 0, "kind": "crash"}],
    }


def test_void_matches_are_left_out(ladder):
    ladder.season()
    update.exclude(ladder.pool, ladder.c.bot)
    assert len(list(export.lines(ladder.pool))) == 24
