"""The operator chooses which games have an open ladder."""

import pytest

from arena import installed_games
from arena.competitions.models import Competition
from arena.environment import BadSetting, Environment
from arena.ladders.open import ensure_open_ladders, open_ladder, open_ladders
from tests.arena.api.callers import Caller
from tests.arena.competitions import events


@pytest.fixture
def choose(db, settings):
    def choose(text):
        name = "ARENA_OPEN_LADDERS"
        settings.ARENA_OPEN_LADDERS = Environment({name: text}).selection(name)
        ensure_open_ladders()
        playing = Competition.objects.open_ladders().practising().values_list("game", flat=True)
        assert set(playing) == {each.game for each in open_ladders()}
        return [each.game for each in open_ladders()]

    return choose


def test_games_are_named_or_left_out(choose):
    every = list(installed_games.by_name())
    assert choose("none") == []
    assert choose("menorah, no-thanks") == ["no-thanks", "menorah"]
    assert choose("-no-thanks") == every[1:]
    assert choose("") == choose("all") == every


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("chess", "no game 'chess'"),
        ("-chess", "no game 'chess'"),
        ("menorah,-reversi", "must list"),
    ],
)
def test_a_mistake_is_named(choose, text, cause):
    with pytest.raises(BadSetting, match=f"ARENA_OPEN_LADDERS.*{cause}"):
        choose(text)


def test_a_ladder_that_is_switched_off_takes_nothing_and_loses_nothing(
    choose, owner, organiser, client
):
    entry = events.enter(open_ladder("no-thanks"), owner)
    choose("none")
    api = Caller(owner)
    for refused in (
        api.upload("bots/", name="new", game="no-thanks"),
        api.upload("bots/", name="new", game="menorah"),
        api.upload(f"bots/{entry.bot_id}/versions/"),
    ):
        assert "runs no open ladder" in refused.json()["detail"]
    assert "switched this ladder off" in client.get("/ladders/no-thanks/").text
    client.force_login(owner)
    for page in ("/", "/games/", "/games/menorah/", "/play/?game=menorah", "/my/bots/"):
        assert client.get(page).status_code == 200
    for page in ("/ladders/", "/editor/", "/upload/", "/editor/?game=menorah"):
        assert "no open ladder" in client.get(page, follow=True).text
    assert events.enter(events.create(organiser, game="menorah"), owner)
    choose("no-thanks")
    assert api.upload(f"bots/{entry.bot_id}/versions/").status_code == 201
