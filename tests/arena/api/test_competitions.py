import pytest
from rest_framework.test import APIClient

from tests.arena.competitions import events
from tests.queries import queries_in

CUP = {"slug": "cup", "name": "Cup", "game": "no-thanks", "players": 3, "format": "swiss"}
URL = "/api/v1/competitions/"


def as_(user):
    client = APIClient()
    client.force_authenticate(user)
    return client


@pytest.mark.parametrize("encoding", ["json", "multipart"])
def test_five_fields_make_a_competition_that_anyone_may_enter(organiser, owner, encoding):
    made = as_(organiser).post(URL, CUP, encoding)
    assert made.status_code == 201
    assert (
        made.json().items() >= {**CUP, "status": "open", "auto_start": True, "seed": None}.items()
    )
    assert as_(owner).post(f"{URL}cup/membership/").json() == {
        "deadline": None,
        "team": None,
        "bots": [],
    }


def test_a_bad_setting_is_named(organiser):
    refused = as_(organiser).post(URL, CUP | {"players": 9}, "json")
    assert (refused.status_code, list(refused.json()["fields"])) == (400, ["players"])


def test_only_its_organisers_change_or_start_it_or_see_its_code(organiser, owner):
    cup = events.create(organiser)
    assert as_(owner).post(URL, CUP, "json").status_code == 403
    owner.is_organiser = True
    assert as_(owner).patch(f"{URL}cup/", {"name": "Mine"}, "json").status_code == 403
    assert as_(owner).post(f"{URL}cup/start/").status_code == 403
    assert as_(owner).get(f"{URL}cup/").json()["join_code"] is None
    changed = as_(organiser).patch(f"{URL}cup/", {"limits": {"time_ms": 50}}, "json").json()
    assert (changed["limits"]["time_ms"], changed["join_code"]) == (50, cup.join_code)
    assert [as_(organiser).post(f"{URL}cup/start/").status_code for _ in "12"] == [200, 400]


def test_a_private_competition_opens_to_its_code_and_has_teams(organiser, owner, teammate):
    cup = events.create(organiser, admission="code", team_size=2)
    assert as_(owner).post(f"{URL}cup/membership/", {"code": "WRONG"}).status_code == 404
    for user in (owner, teammate):
        assert as_(user).post(f"{URL}cup/membership/", {"code": cup.join_code}).status_code == 200
    code = as_(owner).post(f"{URL}cup/team/", {"name": "Team"}).json()["team"]["code"]
    bot = events.enter(cup, owner).bot
    joined = as_(teammate).post(f"{URL}cup/team/", {"code": code}).json()
    assert (joined["team"]["members"], joined["bots"]) == (["owner", "teammate"], [bot.pk])
    assert as_(teammate).delete(f"{URL}cup/team/").status_code == 204
    assert as_(teammate).get(f"{URL}cup/membership/").json()["bots"] == []


def test_standings_take_the_same_few_queries_however_many_rows(organiser, client):
    def standings():
        return client.get(f"{URL}cup/standings/").json()["results"]

    cup, _ = events.with_entries(organiser, "ladder", [events.CAREFUL] * 2)
    for_few = queries_in(standings)
    for number in range(6):
        events.enter(cup, f"late{number}")
    assert queries_in(standings) == for_few <= 7
    rows = standings()
    assert sum(not row["house"] for row in rows) == 8
    assert rows[0].keys() >= {
        "rank",
        "bot",
        "version",
        "name",
        "owner",
        "elo",
        "low",
        "high",
        "games",
    }


@pytest.mark.parametrize("method", ["put", "delete"])
def test_a_username_with_a_nul_never_reaches_the_database(organiser, method):
    events.create(organiser)
    assert getattr(as_(organiser), method)(f"{URL}cup/organisers/a%00b/").status_code == 400
