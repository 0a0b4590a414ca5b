import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.competitions import entering
from arena.matches import stored
from arena.matches.models import Log, Match, Replay
from arena.matches.queue import create_match
from arena.submissions.versions import conclude_check
from tests.arena.standings.ladders import ready_version
from tests.arena.web.helpers import SOURCE, ladder_match


@pytest.fixture
def match(bot, run_jobs):
    match = ladder_match(bot)
    run_jobs()
    return match


@pytest.mark.pitfall("which upload played")
def test_a_match_page_names_versions_and_gives_the_records_scores(client, match):
    page = client.get(f"/matches/{match.pk}/")
    assert "owner · v1" in page.text
    lines = client.get(f"/matches/{match.pk}/records/").getvalue().splitlines()
    labels = [standing.seat.label for standing in page.context["standings"]]
    for (_, cells), record in zip(page.context["games"], map(json.loads, lines), strict=True):
        shown = {label: int(cell["score"]) for label, cell in zip(labels, cells, strict=True)}
        assert shown == dict(zip(record["bots"], record["scores"], strict=True))


def test_a_log_is_for_the_owner_even_if_the_source_is_published(
    client, client_of, owner, outsider, bot, match
):
    client_of(owner).post(f"/bots/{bot.pk}/publish/", {"public": "yes"})
    for user, reads in [(owner, True), (outsider, False)]:
        for address in (f"/matches/{match.pk}/", f"/matches/{match.pk}/logs/0/"):
            assert (b"my private thought" in client_of(user).get(address).getvalue()) == reads
    assert "You can publish the source, but the logs stay private." in client.get("/start/").text


@pytest.mark.parametrize("has_marks", [True, False])
def test_a_full_log_says_so_wherever_it_is_read(client_of, owner, bot, run_jobs, has_marks):
    ready_version(bot, b"def act(view):\n    print('x' * 70_000)\n    return 'take'")
    match, client = ladder_match(bot, seed=b"seed"), client_of(owner)
    run_jobs()
    if not has_marks:
        Log.objects.filter(position=0).update(entries=stored.encode(stored.log(match, 0)[:2]))
    summary, mark = "The log reached its limit in game 1", "the log was already full"
    assert summary in client.get(f"/matches/{match.pk}/").text
    download = client.get(f"/matches/{match.pk}/logs/0/").getvalue().decode()
    assert download.count(mark) == 3 if has_marks else summary in download
    insights = client.get(f"/matches/{match.pk}/games/4/frames.json").json()["insights"]
    told = [str(insight.get("log")) for insight in insights]
    assert all(mark in text for text in told) if has_marks else summary in told[0]


def test_a_version_is_found_beside_another_of_its_bot(client_of, owner, bot, ladder):
    seats = [bot.playing, ready_version(bot), "random"]
    match = create_match(Match.Kind.CHALLENGE, ladder.match_settings(), seats, 3)
    for number in (1, 2):
        page = client_of(owner).get(f"/matches/?bot={bot.pk}&version={number}")
        assert list(page.context["page"]) == [match]


def test_a_sealed_match_shows_no_single_game(client_of, owner, match):
    Match.objects.update(sealed=True)
    client = client_of(owner)
    page = client.get(f"/matches/{match.pk}/").text
    assert "stay secret" in page
    assert "Game by game" not in page
    assert "my private thought" not in page
    assert client.get(f"/matches/{match.pk}/records/").status_code == 403


def test_results_outlast_the_replay(client, match):
    Replay.objects.all().delete()
    page = client.get(f"/matches/{match.pk}/").text
    assert "replay has expired" in page
    assert "Game by game" in page
    assert "has expired" in client.get(f"/matches/{match.pk}/records/").text


def test_a_waiting_page_reloads_once_the_match_has_ended(client, bot, run_jobs):
    address, poll = f"/matches/{ladder_match(bot).pk}/", {"HX-Request": "true"}
    assert "HX-Refresh" not in client.get(address, headers=poll).headers
    run_jobs()
    assert client.get(address, headers=poll).headers["HX-Refresh"] == "true"


def test_the_list_is_filtered_and_names_a_match_once(client_of, owner, bot, ladder):
    rated = ladder_match(bot)
    against_itself = create_match(
        Match.Kind.CHALLENGE, ladder.match_settings(), [bot.playing] * 4, 4, requested_by=owner
    )
    expected = {
        f"bot={bot.pk}": [against_itself, rated],
        f"bot={bot.pk}&before={against_itself.pk}": [rated],
        "competition=no-thanks": [rated],
        "game=menorah": [],
        "show=requested": [against_itself],
    }
    for query, matches in expected.items():
        assert list(client_of(owner).get(f"/matches/?{query}").context["page"]) == matches


def test_pages_make_no_more_queries_for_more_rows(client_of, owner, bot, ladder, match, run_jobs):
    client = client_of(owner)
    pages = ["/", "/ladders/no-thanks/", "/bots/", "/my/bots/", "/matches/", f"/bots/{bot.pk}/"]

    def queries(address):
        with CaptureQueriesContext(connection) as captured:
            assert client.get(address).status_code == 200
        return len(captured)

    before = {address: queries(address) for address in pages}
    for name in ("second", "third"):
        version = entering.enter_bot(owner, ladder, name, "bot.py", SOURCE)
        conclude_check(version, True, "", None)
        ladder_match(version.bot)
    ladder_match(bot)
    run_jobs()
    assert {address: queries(address) for address in pages} == before


def test_the_home_page_waits_for_the_first_game_and_then_plays_it(client, bot, run_jobs):
    match, poll = ladder_match(bot), {"HX-Request": "true", "HX-Trigger": "first-game"}
    assert 'id="first-game"' in client.get("/", headers=poll).text
    run_jobs()
    assert client.get("/", headers=poll).headers["HX-Refresh"] == "true"
    assert f"/matches/{match.pk}/games/" in client.get("/").text
