"""Who gets which games."""

import time

import pytest

from arena.competitions import membership
from arena.competitions.house_bots import house_entries
from arena.environment import Selection
from arena.ladders.open import open_ladder
from tests.arena.api.callers import Caller
from tests.arena.competitions import events


def kit(user):
    return Caller(user).get("kit/").json()


def packages(user):
    return set(kit(user)["packages"]) - {"botarena"}


@pytest.fixture
def course(install, organiser, owner):
    install("huddle")
    course = events.create(organiser, game="huddle", players=2, admission="code")
    membership.join(owner, course, course.join_code)
    return course


def test_a_private_game_reaches_members_and_nobody_else(course, client, owner, outsider, organiser):
    pages = ["/games/huddle/", "/games/huddle/house/starter/", "/play/?game=huddle"]
    lists = ["/", "/start/", "/games/", "/play/", "/bots/"]
    for user, may in [(None, False), (outsider, False), (owner, True), (organiser, True)]:
        if user:
            client.force_login(user)
        assert packages(user) == ({"course-huddle"} if may else set())
        assert ("huddle" in kit(user)["rules"]) == may
        assert [client.get(page).status_code == 200 for page in pages] == [may] * len(pages)
        assert (Caller(user).get("games/huddle/").status_code == 200) == may
        assert ("huddle" in Caller(user).get("games/").text) == may
        shown = ["huddle" in client.get(page).text.lower() for page in lists]
        assert shown == [may] * len(lists)


def test_a_ladder_that_was_on_for_a_while_does_not_give_the_game_away(
    course, client, settings, outsider
):
    chosen, settings.ARENA_OPEN_LADDERS = settings.ARENA_OPEN_LADDERS, Selection(frozenset(), True)
    guide = house_entries(open_ladder("huddle"))["guide"].bot_id
    settings.ARENA_OPEN_LADDERS = chosen
    client.force_login(outsider)
    pages = ["/ladders/huddle/", f"/bots/{guide}/versions/1/", "/editor/?game=huddle"]
    assert {client.get(page).status_code for page in pages} == {404}
    assert Caller(outsider).upload("tries/", events.GREEDY, game="huddle").status_code == 404
    assert "Huddle" not in client.get("/matches/").text
    events.create(course.creator, slug="open", game="huddle", players=2)
    assert {client.get(page).status_code for page in pages} == {200}


def test_a_members_address_needs_no_token_and_ends_with_the_membership(course, client, owner):
    _, address = kit(owner)["wheels"]
    start, key, filename = address.rsplit("/", 2)
    answer = client.get(address)
    assert answer.content.startswith(b"PK") and "no-store" in answer["Cache-Control"]
    another = f"{owner.pk + 1}.{key.partition('.')[2]}"
    for wrong in (f"{start}/{filename}", f"{start}/{another}/{filename}"):
        assert client.get(wrong).status_code == 404
    course.members.all().delete()
    assert "Copy it again" in client.get(address).reason_phrase


def test_a_members_address_lapses(course, client, owner, monkeypatch):
    address, later = kit(owner)["wheels"][1], time.time() + 15 * 86400
    monkeypatch.setattr("django.core.signing.time.time", lambda: later)
    assert client.get(address).status_code == 404


@pytest.mark.parametrize("by", ["ladder", "spectators", "admission"])
def test_a_game_is_public_once_anything_public_uses_it(course, client, settings, owner, by):
    if by == "ladder":
        settings.ARENA_OPEN_LADDERS = Selection(frozenset(), is_all_but=True)
    else:
        setattr(course, by, {"spectators": True, "admission": "public"}[by])
        course.save()
    assert kit(None)["wheels"] == kit(owner)["wheels"]
    assert client.get(kit(None)["wheels"][1]).status_code == 200


def test_the_code_of_a_game_that_nothing_uses_yet_is_for_organisers(
    install, client, owner, organiser
):
    install("huddle")
    assert (packages(owner), packages(organiser)) == (set(), {"course-huddle"})
    assert client.get("/games/huddle/").status_code == 200


def test_a_package_is_withheld_if_one_of_its_games_is(install, client, organiser, owner):
    install("huddle", "exam")
    events.create(organiser, game="huddle", players=2)
    events.create(organiser, slug="exam-day", game="exam", players=2, admission="code")
    assert packages(owner) == set()
    assert "not in the site's kit" in client.get("/competitions/cup/").text


def test_pages_show_the_lines_and_a_competitions_line_makes_it_the_default(
    course, client, owner, settings
):
    settings.ARENA_URL = "http://arena.example.org"
    client.force_login(owner)
    mac = {"User-Agent": "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)"}
    for page, logins in [("/start/", 0), ("/competitions/cup/", 6)]:
        text = client.get(page, headers=mac).text
        assert text.count("pip install http://arena.example.org/kit/botarena-") == 6
        assert text.count("/course_huddle-2.0+kit") == 6
        assert text.count("&amp; arena login http://arena.example.org --competition cup") == logins
        assert text.partition('"system" open>')[2].split()[0] == "<summary>macOS</summary>"
