import json

import pytest

from tests.arena.api.callers import Caller
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, GREEDY
from tests.arena.competitions.review.programs import DISGUISED, ORIGINAL

CUP = "competitions/cup/"


@pytest.fixture
def api(organiser):
    return Caller(organiser)


def listed(api, route):
    return api.get(CUP + route).json()["results"]


def test_a_roster_is_previewed_imported_and_claimed(api, organiser, owner):
    events.create(organiser, admission="roster", deadline=events.hours(1))
    bad = b"ID,Name\n1,A\n1,B\n"
    assert api.upload(CUP + "roster/", bad, preview=True).json()["problems"][0]["row"] == 3
    refused = api.upload(CUP + "roster/", bad)
    assert (refused.status_code, refused.json()["fields"]["file"][0][:6]) == (400, "Row 3:")
    assert listed(api, "members/") == []

    assert api.upload(CUP + "roster/", b"ID,Name\n1,A\n").json()["imported"]
    [row] = listed(api, "members/")
    assert Caller(owner).send("post", CUP + "membership/", code=row["code"]).status_code < 300
    changed = api.send("patch", f"{CUP}members/{row['id']}/", extension=events.hours(2)).json()
    assert (changed["account"], changed["code"]) == ("owner", None)
    assert changed["extension"]


def test_a_co_organiser_manages_this_competition_and_no_other(api, organiser, teammate):
    events.create(organiser)
    events.create(organiser, slug="other")
    helper = Caller(teammate)
    assert helper.send("post", CUP + "pause/").status_code == 403
    assert api.send("put", CUP + "organisers/teammate/").status_code == 204
    assert helper.send("post", CUP + "pause/").json()["phase"] == "paused"
    assert helper.send("post", "competitions/other/pause/").status_code == 403
    assert helper.send("post", CUP + "copies/", slug="next", name="Next").status_code == 403
    assert api.send("post", CUP + "copies/", slug="next", name="Next").status_code == 201
    assert ("pause", "teammate") in [(row["action"], row["actor"]) for row in listed(api, "audit/")]


def test_announcements_are_read_by_anyone_who_sees_the_competition(api, organiser):
    events.create(organiser)
    made = api.send("post", CUP + "announcements/", text="Hello").json()
    assert listed(Caller(None), "announcements/") == [made]
    api.send("delete", f"{CUP}announcements/{made['id']}/")
    assert listed(Caller(None), "announcements/") == []


def test_a_ruling_is_previewed_made_and_undone(api, organiser, run_jobs):
    _, entries = events.finished(organiser, run_jobs, "swiss", [CAREFUL, GREEDY, GREEDY, GREEDY])
    winner = f"{CUP}entries/{entries[0].bot_id}/"
    before = listed(api, "standings/")
    changes = api.get(winner + "disqualify/").json()["changes"]
    assert (changes[-1]["before"]["rank"], changes[-1]["after"]) == (1, None)
    assert api.send("post", winner + "disqualify/", reason="Copied").json()["disqualified_at"]
    assert listed(api, "standings/") == [change["after"] for change in changes[:-1]]
    api.send("post", winner + "reinstate/", reason="Cleared")
    assert listed(api, "standings/") == before


def test_a_rejudge_is_played_previewed_and_applied(api, organiser, run_jobs):
    _, entries = events.finished(organiser, run_jobs, "knockout", [CAREFUL, GREEDY, GREEDY])
    asked = api.send("post", CUP + "rejudges/", reason="Doubt", bot=entries[0].bot_id, round=1)
    route = f"{CUP}rejudges/{asked.json()['id']}/"
    assert api.send("post", route + "apply/").status_code == 400
    run_jobs()
    changes = api.get(route).json()["preview"]["changes"]
    assert [change["before"] for change in changes] == [change["after"] for change in changes]
    assert api.send("post", route + "apply/").json()["status"] == "applied"


def test_entries_are_graded_against_a_private_reference_bot(api, organiser, run_jobs):
    cup, _ = events.with_entries(organiser, "knockout", [CAREFUL])
    reference = api.upload(CUP + "opponents/", GREEDY, name="secret").json()["id"]
    assert Caller(None).get(f"bots/{reference}/").status_code == 404
    fields = {"name": "Easy", "opponents": [reference], "pass_mark": 0, "games": 6}
    made = api.send("post", CUP + "assessments/", **fields).json()
    api.send("patch", f"{CUP}assessments/{made['id']}/", pass_mark=60)
    events.play_out(cup, run_jobs)
    run_jobs()
    [row] = json.loads(b"".join(api.get(CUP + "exports/grades.json").streaming_content))
    assert (row["username"], row["Easy: passed"]) == ("student01", True)
    assert listed(api, "assessments/")[0]["pass_mark"] == 60


def test_similar_entries_are_listed_with_their_shared_lines(api, organiser):
    events.with_entries(organiser, "swiss", [ORIGINAL.encode(), DISGUISED.encode()])
    [pair] = listed(api, "similarity/")
    lines = listed(api, f"similarity/{pair['first']['key']}/{pair['second']['key']}/")
    assert (20, 7) in [(line["line"], line["twin_line"]) for line in lines]
