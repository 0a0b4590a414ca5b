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


def test_the_reading_is_shown_and_can_be_changed(organiser_api, organiser):
    events.create(organiser)
    data = "Nr,Nimi,Email\n7,Āris,s1@example.org".encode("cp1257")

    def send(**fields):
        return organiser_api.upload(CUP + "roster/", data, **fields)

    preview = send(preview=True).json()
    assert (preview["columns"], preview["unread"]) == ({"email": "Email"}, ["Nr", "Nimi"])
    done = send(encoding="cp1257", columns='{"student_id": 1, "name": "Nimi"}').json()
    assert (done["encoding"], done["people"][0]["name"]) == ("cp1257", "Āris")

    again = {"encoding": "cp1257", "columns": '{"student_id": "Nimi"}'}
    assert send(preview=True, **again).json()["people"][0]["was"] == {"student_id": "7"}
    assert "student ID 7 → Āris" in send(**again).json()["fields"]["file"][0]
    assert send(overwrite=True, **again).json()["imported"]
    for wrong in ({"columns": "[1]"}, {"columns": '{"name": 1.5}'}, {"header_row": 9}):
        assert send(**wrong).status_code == 400
