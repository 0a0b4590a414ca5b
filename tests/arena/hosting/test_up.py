"""`arena up` as a whole, with nothing mocked and nothing run eagerly."""

import json
import os
import re
import signal

import pytest

from arena.environment import Environment
from arena.hosting.address import default_allowed_hosts
from arena.settings.security import address_settings
from benchmarks.harness.processes import alive, family
from benchmarks.harness.waiting import wait_for
from games import records
from tests.arena.hosting.killing import kill_children
from tests.arena.hosting.uploads import upload, verdict
from tests.bots.referee.matches import SIMPLE


def test_an_upload_is_checked_played_and_rated_and_ctrl_c_stops_everything(new_site):
    site = new_site(bare=True, ARENA_OPEN_LADDERS="no-thanks")
    up = site.serve()
    wait_for(lambda: "adduser NAME --organiser" in site.log, "the hint")
    api = site.client(site.add_user("owner").token)
    good, bad = upload(api, "good", SIMPLE), upload(api, "bad", "def act(view):\n    1 / 0\n")
    assert verdict(api, good)["status"] == "ready"
    assert "ZeroDivisionError" in verdict(api, bad)["message"]

    def rated():
        rows = api.get("competitions/no-thanks/standings/").json()["results"]
        return next((row for row in rows if row["bot"] == good and row["games"]), None)

    row = wait_for(rated, "a rating")
    assert row["low"] < row["elo"] < row["high"]
    matches = site.client().get(f"matches/?bot={good}&status=finished").json()["results"]
    record = records.read(api.get(f"matches/{matches[0]['id']}/records/").content)
    assert all("owner/good@1" in game.bots for game in record)

    started = family(up.pid)
    os.killpg(up.pid, signal.SIGINT)
    assert up.wait(60) == 0
    wait_for(lambda: not alive(started), "all processes to end")
    assert "Traceback" not in site.log


@pytest.mark.pitfall("processes left behind")
def test_parts_that_die_are_started_again_and_none_outlives_the_site(new_site):
    site = new_site(ARENA_LADDER="off")
    up = site.serve()
    api = site.client(site.add_user("owner").token)
    verdict(api, upload(api, "first", SIMPLE))
    kill_children(up)
    api = site.client(json.loads(site.run("adduser", "other", "--json").stdout)["token"])
    assert verdict(api, upload(api, "second", SIMPLE))["status"] == "ready"
    assert len(re.findall("will be started again", site.log)) == 3

    started = family(up.pid)
    up.kill()
    wait_for(lambda: not alive(started), "all processes to end")


def test_behind_a_tls_proxy_people_can_sign_up(new_site):
    site = new_site(ARENA_URL="https://arena.example.org")
    site.serve("web")
    assert f"is at https://arena.example.org/, through a proxy to {site.url}/" in site.log
    client, address = site.client(), f"{site.url}/accounts/signup/"
    proxied = {"Host": "arena.example.org", "X-Forwarded-For": "192.0.2.1"}
    assert client.get(address, headers=proxied).headers["Location"].startswith("https://arena.ex")
    proxied["X-Forwarded-Proto"] = "https"
    assert client.get(address, headers=proxied | {"Host": "other.example"}).status_code == 400
    cookie = client.get(address, headers=proxied).headers["Set-Cookie"]
    token = re.match(r"csrftoken=(\w+);.*Secure", cookie)[1]
    form = {"username": "owner", "password1": "correct horse", "csrfmiddlewaretoken": token}
    proxied |= {"Cookie": f"csrftoken={token}", "Origin": "https://arena.example.org"}
    answer = client.post(address, data=form, headers=proxied)
    assert answer.status_code == 302
    assert "sessionid" in answer.headers["Set-Cookie"]
    assert "Strict-Transport-Security" in answer.headers


@pytest.mark.parametrize(("host", "status"), [("127.0.0.1", 400), ("0.0.0.0", 200)])
def test_a_classroom_reaches_the_site_by_any_name_only_if_told(db, client, settings, host, status):
    env = Environment({"ARENA_ALLOWED_HOSTS": default_allowed_hosts(host, has_url=False)})
    settings.ALLOWED_HOSTS = address_settings(env)["ALLOWED_HOSTS"]
    assert client.get("/healthz", headers={"Host": "laptop.local"}).status_code == status
