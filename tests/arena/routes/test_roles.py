"""Every route of the URL configuration, as owner, outsider, organiser and anonymous."""

import re

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver

from arena.api.errors import unknown_route
from arena.competitions.models import Competition
from games import registry
from tests.arena.api.callers import Caller
from tests.arena.competitions import events
from tests.arena.routes import audiences, world

API = "api/v1/"
FORM = "application/x-www-form-urlencoded"
PARAMETER = re.compile(r"(?:([\w-]+)/)?<(\w+):(\w+)>")
# A token's last use and a session are noted whoever asks.
CHANGE = re.compile(r'(INSERT INTO|UPDATE|DELETE FROM) "(?!accounts_token|django_session)')


def routes(patterns=None, prefix=""):
    """Our own. Django's admin and allauth's pages have their makers' tests."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            if pattern.app_name != "admin":
                yield from routes(pattern.url_patterns, route)
        elif pattern.callback.__module__.startswith("arena.") and pattern.callback != unknown_route:
            yield route, pattern.callback


def methods(view):
    if not hasattr(view, "cls"):
        return ["GET", "POST"]
    return [name.upper() for name in view.cls.http_method_names[:5] if hasattr(view.cls, name)]


def address(route, values):
    def filled(found):
        word, kind, name = found.groups()
        value = values[word if kind == "int" or word == "house" else name]
        return f"{word}/{value}" if word else value

    return "/" + PARAMETER.sub(filled, route)


def audience(method, route):
    rules = audiences.API if route.startswith(API) else audiences.PAGES
    line = f"{method} {re.sub('<.*?>', '_', route.removeprefix(API))}"
    return next((roles for pattern, roles in rules if re.fullmatch(pattern, line)), None)


def ask(client, method, path):
    """The response, its body, and whether it changed anything. The change is undone."""
    # A few pages look for these before they look at who is asking, or answer 404 without them.
    form = f"action=pause&competition={Competition.objects.first().pk}"
    headers = {"HX-Request": "true"} if path.startswith("/trials/") else {}
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        response = client.generic(method, path, form, FORM, headers=headers)
        body = response.getvalue()
        transaction.set_rollback(True)
    return response, body, any(CHANGE.match(query["sql"]) for query in queries)


def problems(role, allowed, response, body, changed, secrets):
    status = response.status_code
    let_in = status not in (401, 403, 404) and "/login/" not in response.get("Location", "")
    if status >= 500 or allowed is None or let_in != (role in allowed):
        yield f"answered {status}, and is for {allowed}"
    if changed and not let_in:
        yield "changed something"
    if role in ("outsider", "anonymous") and any(secret.encode() in body for secret in secrets):
        yield "gave away a secret"


def test_each_route_lets_in_its_audience_and_nobody_else(
    owner, teammate, outsider, organiser, run_jobs
):
    values = world.build(owner, teammate, organiser, run_jobs)
    secrets = [world.SECRET, Competition.objects.get(slug="cup").join_code]
    users = {"owner": owner, "outsider": outsider, "organiser": organiser, "anonymous": None}
    found, answered, shown_to_owner = [], set(), 0
    for role, user in users.items():
        api, browser = Caller(user).client, Client()
        api.raise_request_exception = browser.raise_request_exception = False
        if user:
            browser.force_login(user)
        for route, view in routes():
            for method in methods(view):
                allowed = audience(method, route)
                # A page for everyone answers a POST as it does a GET, so once is enough.
                if method == "POST" and allowed == audiences.EVERYONE and role != "anonymous":
                    continue
                client = api if route.startswith(API) else browser
                response, body, changed = ask(client, method, address(route, values))
                if response.status_code == 405:
                    continue
                answered.add(route)
                shown_to_owner += role == "owner" and world.SECRET.encode() in body
                found += [
                    f"{method} {route} as {role} {problem}"
                    for problem in problems(role, allowed, response, body, changed, secrets)
                ]
    assert found == [], "\n".join(found)
    assert answered == dict(routes()).keys()
    assert shown_to_owner >= 8


def test_no_route_fails_once_the_game_has_been_uninstalled(
    owner, teammate, organiser, run_jobs, monkeypatch
):
    values = world.build(owner, teammate, organiser, run_jobs)
    owner.is_superuser = True
    owner.save()
    events.create(organiser, slug="later")
    remaining = {"menorah": registry.get("menorah")}
    monkeypatch.setattr(registry, "_BUILT_IN", {"menorah": "games.menorah:GAME"})
    monkeypatch.setattr(registry, "_working", lambda: remaining)
    api, browser = Caller(owner).client, Client()
    browser.force_login(owner)
    paths = {
        address(route, values | {"slug": slug})
        for route, _ in routes()
        for slug in ("cup", "later")
    }
    for path in sorted(paths):
        assert ask(api if API in path else browser, "GET", path)[0].status_code < 500, path
    refused = Caller(owner).upload(f"bots/{values['bots']}/copies/", competition="later")
    assert "no game 'no-thanks'" in refused.json()["detail"]
    desk = browser.get("/competitions/later/manage/").text
    assert "no longer installed" in desk and "Cancel competition" in desk
