"""Matches, rated and unrated."""

import pytest

from arena.matches.models import Match, Replay
from arena.standings.models import Rating
from games.records import read, replay
from tests.arena.api.callers import CHATTY, Caller


@pytest.fixture
def bot(api, run_jobs):
    route = api.enter()
    run_jobs()
    return api.get(route).json()["id"]


def test_a_ladder_match_has_records_a_private_log_and_a_rating(api, bot, run_jobs):
    version = f"bots/{bot}/versions/1/"
    assert api.get(version + "rating/").status_code == 404
    rated = Rating.objects.filter(version__bot=bot, games__gt=0)
    run_jobs(ladder=True, until=rated.exists)
    anyone = Caller(None)
    match = anyone.get("matches/", bot=bot, status="finished").json()["results"][-1]
    assert (match["kind"], match["competition"]) == ("ladder", "no-thanks")
    (seat,) = [seat for seat in match["seats"] if seat["bot"] == bot]
    assert (seat["name"], seat["version"]) == ("owner/mine@1", 1)

    records = read(anyone.get(f"matches/{match['id']}/records/").content)
    scores = [replay(record).scores()[record.bots.index(seat["name"])] for record in records]
    assert len(scores) == match["games"]
    assert seat["mean_score"] == pytest.approx(sum(scores) / len(scores))

    log = f"matches/{match['id']}/logs/{seat['position']}/"
    assert "secret thought" in api.get(log).json()["entries"][0]["text"]
    assert anyone.get(log).status_code == 403

    assert anyone.get(version + "rating/").json()["elo"] == rated.get().elo
    assert anyone.get(version + "history/").json()["results"][0]["games"] > 0
    assert {row["owner"] for row in anyone.get(version + "opponents/").json()["results"]} == {
        "house"
    }


def test_trying_code_explains_its_fault_and_enters_nothing(api, outsider, run_jobs):
    match = api.upload("tries/", b"def act(view): return True", game="no-thanks").json()
    route = f"matches/{match['id']}/"
    assert match["status"] == "queued"
    assert "not finished" in api.get(route + "records/").json()["detail"]
    run_jobs()
    assert "returned True" in api.get(route + "logs/0/").json()["first_fault"]
    assert api.get("bots/", mine="true").json()["results"] == []
    assert Caller(outsider).get(route).status_code == 404


def test_a_challenge_seats_the_chosen_bots_until_the_quota_is_used(api, bot):
    (rival,) = api.get("bots/", name="expert", game="no-thanks").json()["results"]
    asked = {"bot": bot, "opponents": [rival["id"]], "games": 4}
    match = api.send("post", "challenges/", **asked).json()
    assert [seat["bot"] for seat in match["seats"][:2]] == [bot, rival["id"]]
    assert "opponents" in api.send("post", "challenges/", bot=bot, opponents=[0]).json()["fields"]
    api.send("post", "challenges/", **asked)
    refused = api.send("post", "challenges/", **asked)
    assert (refused.status_code, refused.json()["code"]) == (429, "quota")


def test_a_bots_matches_are_paged_without_gaps_or_repeats(api, bot, run_jobs):
    for _ in range(2):
        api.send("post", "challenges/", bot=bot, opponents=[bot], games=1)
    page, found = {"next": f"/api/v1/matches/?bot={bot}&limit=2"}, []
    while page["next"]:
        page = api.client.get(page["next"]).json()
        found += [match["id"] for match in page["results"]]
    assert found == list(Match.objects.order_by("-pk").values_list("pk", flat=True))
    assert len(found) == 3


def test_sealed_and_expired_records_say_why_they_are_not_given(api, bot):
    match = Match.objects.get()
    Replay.objects.all().delete()
    assert "expired" in api.get(f"matches/{match.pk}/records/").json()["detail"]
    Match.objects.update(sealed=True)
    assert api.get(f"matches/{match.pk}/records/").status_code == 403
    assert api.get(f"matches/{match.pk}/logs/0/").status_code == 403


def test_a_comparison_reports_progress_and_can_be_stopped(api, bot, run_jobs):
    api.upload(f"bots/{bot}/versions/", CHATTY.replace(b"'take'", b"'pass'"))
    run_jobs()
    started = api.send("post", "comparisons/", bot=bot, new=2, old=1).json()
    route = f"comparisons/{started['id']}/"
    assert (started["status"], started["verdict"], started["games"]) == ("running", "undecided", 0)
    run_jobs(until=lambda: api.get(route).json()["games"])
    assert api.send("post", route + "stop/").json()["status"] == "finished"
    assert [row["id"] for row in api.get("comparisons/").json()["results"]] == [started["id"]]
