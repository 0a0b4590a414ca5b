from tests.arena.api.callers import CUP, Caller, listed
from tests.arena.competitions import events


def test_a_co_organiser_manages_this_competition_and_no_other(organiser_api, organiser, teammate):
    events.create(organiser)
    events.create(organiser, slug="other")
    helper = Caller(teammate)
    assert helper.send("post", CUP + "pause/").status_code == 403
    assert organiser_api.send("put", CUP + "organisers/teammate/").status_code == 204
    assert helper.send("post", CUP + "pause/").json()["phase"] == "paused"
    assert helper.send("post", "competitions/other/pause/").status_code == 403
    assert helper.send("post", CUP + "copies/", slug="next", name="Next").status_code == 403
    assert organiser_api.send("post", CUP + "copies/", slug="next", name="Next").status_code == 201
    assert ("pause", "teammate") in [
        (row["action"], row["actor"]) for row in listed(organiser_api, "audit/")
    ]


def test_announcements_are_read_by_anyone_who_sees_the_competition(organiser_api, organiser):
    events.create(organiser)
    made = organiser_api.send("post", CUP + "announcements/", text="Hello").json()
    assert listed(Caller(None), "announcements/") == [made]
    organiser_api.send("delete", f"{CUP}announcements/{made['id']}/")
    assert listed(Caller(None), "announcements/") == []
