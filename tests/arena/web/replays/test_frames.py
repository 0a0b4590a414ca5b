import dataclasses
import json
from unittest.mock import Mock

import msgspec
import pytest

import games
from arena.matches import stored
from arena.matches.models import Match, Replay
from arena.replays import frames as drawn
from arena.replays.export import write_html
from games import records, registry


def frames(client, match, number=1):
    return client.get(f"/matches/{match.pk}/games/{number}/frames.json")


def test_the_owner_gets_the_view_that_the_bot_got_beside_what_it_printed(client, match, owner):
    client.force_login(owner)
    animation = frames(client, match, 3).json()
    loading, *decisions, farewell = animation["insights"]
    assert loading["log"] == [["print", "loading <b>now</b>\n"]]
    assert farewell["log"] == [["print", "private farewell\n"]]
    assert len(decisions) > 5
    for decision in decisions:
        view, frame = decision["view"], animation["frames"][decision["frame"]]
        said = f"private 2 {frame['move'] - 1} {view['card']} {view['chips']} {view['bots']}\n"
        assert decision["log"] == [["print", said]]
        assert animation["seats"][frame["seat"]]["label"] == "owner/bot@1"
        assert (decision["answer"], view["game_number"]) == ("pass", "2")
        assert 0 <= decision["seconds"] < 0.5
        assert decision["command"].endswith(f"--game 3 --move {frame['move']}")


def test_a_traceback_stands_at_the_move_that_failed(client, match, owner):
    client.force_login(owner)
    animation = frames(client, match, 2).json()
    (failed,) = [insight for insight in animation["insights"] if "view" in insight]
    assert failed["frame"] == animation["faults"][0]["action"] + 1
    assert "answer" not in failed
    assert any(kind == "traceback" and "slip" in text for kind, text in failed["log"])


def test_others_are_never_sent_views_prints_or_times(client, match, outsider):
    anonymous = frames(client, match, 2)
    client.force_login(outsider)
    for answer in (anonymous, frames(client, match, 2)):
        assert answer.json()["insights"] == []
        assert b"private" not in answer.content
        assert answer["Cache-Control"] == "no-store"


def test_a_game_is_drawn_once_for_its_spectators_until_a_name_in_it_changes(
    client, match, owner, monkeypatch
):
    monkeypatch.setattr(drawn, "animation_of", Mock(wraps=drawn.animation_of))
    assert frames(client, match).content == frames(client, match).content
    assert drawn.animation_of.call_count == 1
    owner.username = "renamed"
    owner.save()
    assert b"renamed/bot@1" in frames(client, match).content


@pytest.mark.pitfall("local games in the viewer")
def test_a_downloaded_game_has_the_same_frames_in_a_file(client, match, tmp_path):
    downloaded = b"".join(client.get(f"/matches/{match.pk}/records/").streaming_content)
    write_html(records.read(downloaded), tmp_path / "replay.html")
    in_file = (tmp_path / "replay.html").read_text().split('id="game-2">')[1].split("</script>")[0]
    assert json.loads(in_file) == frames(client, match, 2).json()
    assert json.loads(in_file)["faults"] == msgspec.to_builtins(stored.record(match, 1).faults)


def test_games_that_are_missing_sealed_or_expired_say_so(client, match):
    page = f"/matches/{match.pk}/games/1/"
    for number in (0, 5, 10**30):
        assert frames(client, match, number).status_code == 404
    Match.objects.update(sealed=True)
    assert frames(client, match).status_code == client.get(page).status_code == 403
    Match.objects.update(sealed=False)
    Replay.objects.all().delete()
    assert "expired" in frames(client, match).json()["detail"]
    assert b"Older replays are removed" in client.get(page).content


def test_a_match_of_a_game_that_is_no_longer_installed_says_so(client, match, monkeypatch):
    monkeypatch.setattr(registry, "_BUILT_IN", {"menorah": "games.menorah:GAME"})
    assert "no game 'no-thanks'" in frames(client, match).json()["detail"]


def test_a_replay_whose_rules_are_gone_says_just_that(client, match, monkeypatch):
    mended = dataclasses.replace(games.get("no-thanks"), rules=2)
    monkeypatch.setattr(registry, "_load", lambda *_: mended)
    why = "Version 1 of the rules of No Thanks! is not installed. The game now has version 2."
    page = client.get(f"/matches/{match.pk}/games/1/")
    assert page.status_code == 200 and why in page.text and "<arena-replay" not in page.text
    assert client.get(f"/matches/{match.pk}/games/1/frames.json").json() == {"detail": why}


def test_the_chart_links_to_the_manuals_evidence_for_its_chances(client, match):
    assert 'data-chances="/chances/"' in client.get(f"/matches/{match.pk}/games/1/").text
    page = client.get("/chances/").text
    assert "<table>" in page and ".md" not in page
