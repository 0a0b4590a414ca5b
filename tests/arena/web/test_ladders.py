from types import SimpleNamespace

import pytest

from arena.cli import destination
from arena.competitions.configuring import create_competition
from arena.competitions.models import Competition
from arena.ladders.open import open_ladder
from tests.arena.web.helpers import ladder_match


@pytest.fixture
def displaced(organiser):
    """A competition had a game's name as its slug before the game was installed."""
    Competition.objects.filter(slug="menorah").delete()
    create_competition(organiser, slug="early", name="Early", game="no-thanks")
    Competition.objects.filter(slug="early").update(slug="menorah")
    ladder = open_ladder("menorah")
    assert ladder.slug == "menorah-ladder"
    return ladder


def test_pages_find_the_ladder_by_its_game(client, displaced):
    assert client.get("/editor/?game=menorah").context["target"].competition == displaced
    assert client.get("/matches/?game=menorah").context["competition"] == displaced


def test_submit_finds_the_ladder_by_its_game(client, displaced):
    def rows(path, **query):
        return client.get(f"/api/v1/{path}", query).json()["results"]

    assert destination.open_ladder(SimpleNamespace(rows=rows), "menorah")["slug"] == displaced.slug


def test_the_home_page_labels_a_provisional_rank(client, bot, run_jobs):
    ladder_match(bot)
    run_jobs()
    assert client.get("/").text.count(">provisional<") == 4
