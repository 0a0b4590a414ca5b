"""A page and the API, given the same query, list the same rows."""

import pytest

from arena.matches import queue
from arena.matches.models import Match
from arena.submissions.bots import publish, retire
from tests.arena.api.callers import Caller
from tests.arena.competitions import events


@pytest.fixture
def listed(client, owner, organiser):
    cup, old = events.create(organiser), events.create(organiser, slug="old")
    old.status = "finished"
    old.save()
    bots = [events.enter(cup, owner, name="Ada").bot, events.enter(cup, "rival", name="Bob").bot]
    publish(bots[1], True)
    retire(bots[1])
    for pool, bot in [(cup.ladder, bots[0]), (cup.ladder, bots[1]), (old.ladder, bots[1])]:
        seats = [bot.versions.get()] * 3
        queue.create_match(Match.Kind.LADDER, cup.match_settings(), seats, 1, pool=pool)
    bots[1].seats.filter(match__pool=cup.ladder).update(faults={"crash": 1})
    client.force_login(owner)

    def both(path):
        path = path.format(ada=bots[0].pk, bob=bots[1].pk)
        page = [row.pk for row in client.get(f"/{path}").context["page"]]
        rows = Caller(owner).client.get(f"/api/v1/{path}").json()["results"]
        return page, [row for row in rows if not row.get("house")]

    return both


@pytest.mark.parametrize(
    ("path", "count"),
    [
        ("bots/?q=RIV", 1),
        ("bots/?source=published", 1),
        ("bots/?mine=true&name=ada", 1),
        ("bots/?retired=false&competition=cup", 1),
        ("bots/?game=menorah", 0),
        ("matches/?competition=cup", 2),
        ("matches/?show=open", 3),
        ("matches/?bot={ada}&kind=ladder", 1),
        ("matches/?show=requested", 1),
        ("matches/?bot={bob}&version=1&kind=ladder", 2),
        ("matches/?bot={bob}&version=2", 0),
        ("matches/?fault=any", 1),
        ("matches/?fault=timeout", 0),
        ("matches/?bot={bob}&version=1&fault=crash", 1),
        ("matches/?bot={ada}&fault=any", 0),
        ("competitions/?show=past", 1),
        ("competitions/?show=mine&game=no-thanks", 1),
    ],
)
def test_a_page_and_the_api_agree(listed, path, count):
    page, api = listed(path)
    assert len(page) == len(api) == count
    assert all(row.get("id", pk) == pk for pk, row in zip(page, api, strict=True))


@pytest.mark.parametrize(
    ("query", "field", "status"),
    [
        ("bots/?mine=perhaps", "mine", 400),
        ("matches/?kind=ladder", "kind", 400),
        ("matches/?version=1", "version", 400),
        ("matches/?fault=sneeze", "fault", 400),
        ("matches/?competition=none", "competition", 404),
        ("matches/?game=none", "game", 404),
        ("matches/?bot=1.5", "bot", 404),
        (f"matches/?bot={2**63}", "bot", 404),
        ("bots/?name=%20", "name", 200),
        ("matches/?competition=", "competition", 200),
    ],
)
def test_a_bad_filter_is_named(client, db, query, field, status):
    assert list(client.get(f"/api/v1/{query}").json()["fields"]) == [field]
    page = client.get(f"/{query}")
    assert page.status_code == status
    assert (f"{field}: " in page.text) == (status == 400)


def test_the_api_lists_the_games_for_one_that_it_does_not_have(client, db):
    assert "The games are: no-thanks" in client.get("/api/v1/games/chess/").json()["detail"]
