from tests.arena.api.callers import CUP, Caller, listed
from tests.arena.competitions import events


def test_a_roster_is_previewed_imported_and_claimed(organiser_api, organiser, owner):
    events.create(organiser, admission="roster", deadline=events.hours(1))
    bad = b"ID,Name\n1,A\n1,B\n"
    assert (
        organiser_api.upload(CUP + "roster/", bad, preview=True).json()["problems"][0]["row"] == 3
    )
    refused = organiser_api.upload(CUP + "roster/", bad)
    assert (refused.status_code, refused.json()["fields"]["file"][0][:6]) == (400, "Row 3:")
    assert listed(organiser_api, "members/") == []

    assert organiser_api.upload(CUP + "roster/", b"ID,Name\n1,A\n").json()["imported"]
    [row] = listed(organiser_api, "members/")
    assert Caller(owner).send("post", CUP + "membership/", code=row["code"]).status_code < 300
    changed = organiser_api.send(
        "patch", f"{CUP}members/{row['id']}/", extension=events.hours(2)
    ).json()
    assert (changed["account"], changed["code"]) == ("owner", None)
    assert changed["extension"]
