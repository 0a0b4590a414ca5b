import io
import json
import re
import zipfile

import pytest
from django.urls import reverse

import games
from arena.environment import Selection
from arena.ladders.open import ensure_open_ladders, open_ladder
from arena.play import hand_games
from arena.play.models import HandGame
from arena.play.showing import known_actions
from arena.privacy.export import write_export
from tests.arena.competitions.events import enter, fresh

TABLE = {"opponent_1": "house:starter", "opponent_2": "house:random", "place": "first"}


@pytest.fixture
def seated(client, owner):
    client.force_login(owner)
    return client.post("/play/", TABLE).url


def test_a_table_is_its_persons_alone(client, seated, outsider, organiser):
    for user in (outsider, organiser):
        client.force_login(user)
        assert client.get(seated).status_code == 404
        assert client.get(f"{seated}state.json").status_code == 404
        assert client.post(f"{seated}state.json", {"action": "take"}).status_code == 404
        assert client.post(f"{seated}leave/").status_code == 404


def test_a_waiting_person_is_told_that_no_worker_runs(client, seated):
    answer = client.get(f"{seated}state.json?waiting").json()
    assert answer["no_worker"] and answer["why"].startswith("No worker is running")


def test_a_refused_move_comes_back_with_the_table_as_it_is(client, seated, run_jobs):
    run_jobs()
    answer = client.post(f"{seated}state.json", {"action": "take", "moves": "9" * 99}).json()
    assert "moved on" in answer["notice"]
    assert [button["action"] for button in answer["table"]["buttons"]] == ["take", "pass"]


def test_a_game_that_was_left_is_gone(client, seated):
    assert seated.encode() in client.get("/play/").content
    client.post(f"{seated}leave/")
    assert seated.encode() not in client.get("/play/").content
    assert client.get(seated).status_code == 404


def test_a_wrong_option_is_explained_at_its_field(client, owner):
    client.force_login(owner)
    page = client.post("/play/", TABLE | {"option_chips": "lots"})
    assert "from 1 to 55" in page.context["form"].errors["option_chips"][0]
    assert not HandGame.objects.exists()


def test_a_bots_page_can_seat_it_but_only_for_its_owner(client, owner, outsider):
    ensure_open_ladders()
    bot = enter(open_ladder("no-thanks"), owner).bot
    client.force_login(owner)
    assert f'value="{bot.pk}" selected'.encode() in client.get(f"/play/?bot={bot.pk}").content
    client.force_login(outsider)
    assert (
        "opponent_1" in client.post("/play/", TABLE | {"opponent_1": bot.pk}).context["form"].errors
    )


@pytest.fixture
def bidding(client, owner, run_jobs):
    """A game of Goofspiel in which the rival's bid is sealed."""
    client.force_login(owner)
    hand_game = hand_games.start(owner, games.get("goofspiel"), {}, ["starter"], 1)
    run_jobs()
    return fresh(hand_game)


def test_sending_a_move_again_does_not_confirm_a_guess_at_a_sealed_bid(client, bidding):
    guess = {"action": bidding.actions[0], "moves": 0, "again": ""}
    assert "moved on" in client.post(f"/play/{bidding.pk}/state.json", guess).json()["notice"]


def test_an_accounts_export_has_no_sealed_bid(owner, bidding):
    hand_games.move(bidding, "5", 1)
    bidding.actions.append("9")
    bidding.save()
    write_export(owner, file := io.BytesIO())
    (game,) = json.loads(zipfile.ZipFile(file).read("account.json"))["unfinished_games"]
    assert game["actions"] == [bidding.actions[0], "5", "?"]


@pytest.mark.parametrize("left", [False, True])
def test_a_table_whose_rules_are_gone_says_so(client, bidding, left):
    HandGame.objects.update(rules=7, left=left)
    assert client.get(f"/play/{bidding.pk}/").status_code == 200
    answer = client.get(f"/play/{bidding.pk}/state.json")
    assert answer.status_code == 410
    assert answer.json()["detail"].startswith(
        "Version 7 of the rules of Goofspiel is not installed"
    )
    assert known_actions(fresh(bidding)) == ["?"]


@pytest.mark.parametrize("chosen", [["menorah"], []])
def test_no_page_about_the_games_leads_to_a_ladder_that_is_not_there(client, db, settings, chosen):
    settings.ARENA_OPEN_LADDERS = Selection(frozenset(chosen), is_all_but=False)
    ensure_open_ladders()
    pages = ["/", "/games/", "/games/reversi/", reverse("house-bot", args=["reversi", "guide"])]
    texts = [client.get(page).text for page in pages]
    assert all("Reversi" in text for text in texts)
    links = {link for text in texts for link in re.findall(r'<a [^>]*href="(/[^"#]*)', text)}
    assert [link for link in links if client.get(link).status_code >= 400] == []
