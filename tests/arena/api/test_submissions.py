import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.ladders.open import open_ladder
from arena.submissions.models import Bot
from bots.submission import MAX_UPLOAD_BYTES
from tests.arena.api.callers import CHATTY, Caller
from tests.bots.submission.samples import zipped

BROKEN = b"def act(view):\n    return private_name\n"


def test_an_upload_is_checking_and_then_ready(api, run_jobs):
    created = api.upload("bots/", name="mine", game="no-thanks")
    bot = created.json()
    assert created.status_code == 201
    assert (bot["name"], bot["owner"], bot["game"]) == ("mine", "owner", "no-thanks")
    assert [(v["number"], v["status"]) for v in bot["versions"]] == [(1, "checking")]
    run_jobs()
    bot = api.get(f"bots/{bot['id']}/").json()
    assert (bot["versions"][0]["status"], bot["playing"]) == ("ready", 1)


def test_a_rejected_version_leaves_the_old_one_playing_and_its_message_is_private(
    api, outsider, organiser, run_jobs
):
    bot = api.enter()
    assert api.upload(bot + "versions/", BROKEN, note="private_name").json()["number"] == 2
    run_jobs()
    assert api.get(bot).json()["playing"] == 1
    for route in bot, bot + "versions/", bot + "versions/2/", "bots/":
        seen = [
            b"private_name" in Caller(u).get(route).content for u in (organiser, outsider, None)
        ]
        assert seen == [True, False, False], route
    assert "NameError" in api.get(bot + "versions/2/").json()["message"]


def test_the_source_comes_back_byte_for_byte_and_can_be_published(api):
    saved = CHATTY.decode().replace("\n", "\r\n").encode("utf-16")
    bot = api.enter(data=saved, filename="é <b>.html")
    response = api.get(bot + "versions/1/source/")
    assert response.getvalue() == saved
    assert response["Content-Type"] == "application/octet-stream"
    for public, status in (True, 200), (False, 403):
        api.send("patch", bot, public=public)
        assert Caller(None).get(bot + "versions/1/source/").status_code == status


def test_going_back_retiring_and_the_diff(api, run_jobs):
    bot = api.enter()
    api.upload(bot + "versions/", CHATTY.replace(b"secret", b"second"))
    run_jobs()
    assert "+    print('second thought')" in api.get(bot + "versions/2/diff/").json()["diff"]
    assert api.send("patch", bot, playing=1).json()["playing"] == 1
    assert api.send("patch", bot, retired=True).json()["retired"] is True
    assert api.upload(bot + "versions/").status_code == 400
    assert api.send("patch", bot, retired=False).json()["retired"] is False
    for retired, playing in [(True, 2), (False, 1)]:
        changed = api.send("patch", bot, retired=retired, playing=playing).json()
        assert (changed["retired"], changed["playing"]) == (retired, playing)


def test_a_refused_change_applies_none_of_its_parts(api):
    bot = api.enter()
    assert "playing" in api.send("patch", bot, retired=True, playing=9).json()["fields"]
    assert api.get(bot).json()["retired"] is False


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"data": b""}, "bot.py is empty"),
        ({"data": zipped({"a.py": CHATTY, "b.py": CHATTY})}, "unclear"),
        ({"data": CHATTY.ljust(MAX_UPLOAD_BYTES + 1)}, "5 MB"),
        ({"data": bytes(2 * MAX_UPLOAD_BYTES)}, "5 MB"),
        ({"game": "chess"}, "no-thanks"),
        ({"competition": "absent"}, "no competition absent"),
        ({"competition": "menorah"}, "is for menorah"),
        ({"name": "a/b"}, "may not contain"),
        ({"name": "a\0b"}, "Null"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_upload_gets_400_with_the_reason_and_leaves_no_bot(api, change, words):
    open_ladder("menorah")
    response = api.upload("bots/", **{"name": "mine", "game": "no-thanks"} | change)
    assert response.status_code == 400
    assert words in response.json()["detail"]
    assert not Bot.objects.filter(is_house=False).exists()


def test_bots_can_be_filtered(api, outsider):
    api.enter("one")
    api.send("patch", api.enter("two", game="menorah"), retired=True)
    Caller(outsider).enter("three")

    def names(**query):
        return [bot["name"] for bot in api.get("bots/", **query).json()["results"]]

    assert names(mine="true") == ["two", "one"]
    assert names(mine="true", retired="false") == names(name="ONE") == ["one"]
    assert names(owner="owner", game="menorah") == names(retired="true") == ["two"]
    assert names(owner="outsider", competition="no-thanks") == ["three"]


@pytest.mark.parametrize("route", ["bots/", "matches/"])
def test_a_longer_list_takes_no_more_queries(api, route):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            rows = api.get(route).json()["results"]
        return len(rows), len(captured)

    api.enter("first")
    few, before = queries()
    for number in range(4):
        api.enter(f"bot {number}")
    assert queries() == (few + 4, before)
