"""What all routes share: tokens, the shape of errors, the throttle and the description."""

import io
import json
import zipfile
from unittest.mock import Mock

import pytest
from django.core.cache import caches
from django.core.management import call_command
from django.db import OperationalError

from arena.api import games
from tests.arena.api.callers import CHATTY, Caller


def test_a_revoked_token_stops_working(api):
    assert api.get("me/").json() == {"username": "owner", "organiser": False}
    (token,) = api.get("me/tokens/").json()["results"]
    assert api.send("delete", f"me/tokens/{token['id']}/").status_code == 204
    assert api.get("me/").status_code == 401


def test_a_session_cookie_does_not_sign_in_to_the_api(owner, client):
    client.force_login(owner)
    assert client.get("/api/v1/me/").status_code == 401


def test_the_export_holds_the_uploads(api):
    api.enter()
    with zipfile.ZipFile(io.BytesIO(api.get("me/export/").getvalue())) as archive:
        assert CHATTY in map(archive.read, archive.namelist())


def raw(body, kind="application/json"):
    return lambda api: api.client.generic("POST", "/api/v1/challenges/", body, kind)


ERRORS = {
    "no token": (lambda api: Caller(None).get("me/"), 401, "not_authenticated"),
    "no route": (lambda api: api.get("bots"), 404, "not_found"),
    "no bot": (lambda api: api.get(f"bots/{10**30}/"), 404, "not_found"),
    "no game": (lambda api: api.get("games/%00/"), 404, "not_found"),
    "method": (lambda api: api.send("delete", "bots/"), 405, "method_not_allowed"),
    "method on the schema": (lambda api: api.send("post", "schema/"), 405, "method_not_allowed"),
    "media type": (raw("x", "text/plain"), 415, "unsupported_media_type"),
    "missing field": (raw("{}"), 400, "invalid"),
    "not JSON": (raw("{"), 400, "invalid"),
    "not an object": (raw("[]"), 400, "invalid"),
    "deep JSON": (raw('{"bot":' + "[" * 100_000), 400, "invalid"),
    "huge JSON": (raw('{"bot": 1' + " " * 2**20 + "}"), 400, "invalid"),
    "huge number": (raw('{"bot": ' + "9" * 5000 + "}"), 400, "invalid"),
    "NUL": (raw(r'{"bot": 1, "x": "\u0000"}'), 400, "invalid"),
    "lone surrogate": (raw(r'{"bot": 1, "x": "\ud800"}'), 400, "invalid"),
    "broken form": (raw("x", "multipart/form-data"), 400, "invalid"),
    "bad page": (lambda api: api.get("bots/", before=10**30), 400, "invalid"),
    "bad filter": (lambda api: api.get("bots/", owner="\0"), 400, "invalid"),
    "slow filter": (lambda api: api.get("matches/", kind="try"), 400, "invalid"),
}


@pytest.mark.parametrize("case", ERRORS)
def test_every_error_has_one_shape(api, case):
    request, status, code = ERRORS[case]
    response = request(api)
    assert (response.status_code, response.json()["code"]) == (status, code)
    assert response.json().keys() == {"detail", "code", "fields"}
    assert response.json()["detail"]


def test_a_failure_of_the_site_has_that_shape_and_keeps_its_details_in_the_log(
    api, monkeypatch, caplog
):
    monkeypatch.setattr(games, "describe", lambda game: {}["internal"])
    api.client.raise_request_exception = False
    response = api.get("games/")
    assert (response.status_code, response.json()["code"]) == (500, "server_error")
    assert b"internal" not in response.content and "KeyError: 'internal'" in caplog.text


def test_a_database_that_is_away_is_told_apart_from_a_failure(api, monkeypatch):
    monkeypatch.setattr(games, "describe", Mock(side_effect=OperationalError))
    response = api.get("games/")
    assert (response.status_code, response.json()["code"]) == (503, "unavailable")


def test_a_body_sent_in_chunks_is_named_as_the_cause(api):
    response = api.client.generic("POST", "/api/v1/bots/", HTTP_TRANSFER_ENCODING="chunked")
    assert "Content-Length" in response.json()["detail"]


def test_the_throttle_counts_each_account_and_ignores_a_forged_address(api, settings):
    settings.ARENA_API_RATE = 2
    caches["local"].clear()
    assert [api.get("games/").status_code for _ in range(3)] == [200, 200, 429]
    assert int(api.get("games/")["Retry-After"]) <= 60
    forged = [{"X-Forwarded-For": f"client{number}"} for number in range(3)]
    answers = [Caller(None).client.get("/api/v1/games/", headers=each) for each in forged]
    assert [answer.status_code for answer in answers] == [200, 200, 429]


def test_the_description_is_valid_and_leaves_nothing_to_guesswork(tmp_path):
    file = tmp_path / "schema.json"
    call_command("spectacular", validate=True, fail_on_warn=True, format="openapi-json", file=file)
    paths = json.loads(file.read_text())["paths"]
    assert "/api/v1/bots/{id}/versions/" in paths
    assert all(operation["summary"] for path in paths.values() for operation in path.values())


def test_the_docs_page_works_without_the_internet(live_server, page):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(f"{live_server.url}/api/v1/docs/")
    page.locator("#operations-games-games_list").get_by_role("button").first.click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    page.locator(".live-responses-table").get_by_text("Thorsten Gimmler").wait_for()
    assert all(url.startswith((live_server.url, "data:", "blob:")) for url in requested)
