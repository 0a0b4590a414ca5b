import pytest

from arena.ladders.open import ensure_open_ladders, open_ladder
from arena.play.models import HandGame
from tests.arena.competitions.events import enter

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
