import json

from tests.arena.api.callers import CUP, Caller, listed
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, GREEDY
from tests.arena.grading.classes import finish, give


def test_entries_are_graded_against_a_private_reference_bot(organiser_api, organiser, run_jobs):
    cup, _ = events.with_entries(organiser, "knockout", [CAREFUL])
    reference = organiser_api.upload(CUP + "opponents/", GREEDY, name="secret").json()["id"]
    assert Caller(None).get(f"bots/{reference}/").status_code == 404
    fields = {"name": "Easy", "opponents": [reference], "pass_mark": 0, "games": 6}
    made = organiser_api.send("post", CUP + "assessments/", **fields).json()
    organiser_api.send("patch", f"{CUP}assessments/{made['id']}/", pass_mark=60)
    events.play_out(cup, run_jobs)
    run_jobs()
    [row] = json.loads(b"".join(organiser_api.get(CUP + "exports/grades.json").streaming_content))
    assert (row["username"], row["Easy: passed"]) == ("student01", True)
    assert listed(organiser_api, "assessments/")[0]["pass_mark"] == 60


def test_points_and_adjustments_reach_the_sheet_after_its_earlier_columns(organiser_api, organiser):
    cup, [entry] = events.with_entries(organiser, "knockout", [CAREFUL])
    house = listed(organiser_api, "opponents/")[0]["id"]
    fields = {"name": "Easy", "opponents": [house], "pass_mark": 50}
    made = organiser_api.send("post", CUP + "assessments/", **fields).json()
    assert (made["points"], made["practice"], made["extra_matches"]) == (1, False, 3)
    route = f"{CUP}assessments/{made['id']}/"
    assert "scale_to" in organiser_api.send("patch", route, scale_from=50).json()["fields"]
    changed = organiser_api.send("patch", route, points=10, scale_from=50, scale_to=90).json()
    assert changed == made | {"points": 10, "scale_from": 50, "scale_to": 90}

    bands = [{"to_place": 2, "points": 3}]
    organiser_api.send("put", CUP + "rank-points/", bands=bands)
    assert organiser_api.get(CUP + "rank-points/").json()["bands"] == bands
    route = f"{CUP}members/{cup.members.get().pk}/adjustment/"
    assert "reason" in organiser_api.send("patch", route, points=-1).json()["fields"]
    organiser_api.send("patch", route, points=-1, reason="Late")
    organiser_api.send("patch", route, comment="Good")
    assert organiser_api.get(route).json() == {"points": -1, "reason": "Late", "comment": "Good"}

    finish(cup, {entry: 1})
    give(cup.assessments.get(), {entry: 70})
    [row] = json.loads(organiser_api.get(CUP + "exports/grades.json").getvalue())
    assert list(row.items())[list(row).index("rulings") + 1 :] == [
        ("Easy: points", 5),
        ("Easy: games", 6),
        ("place", 1),
        ("rank_points", 3),
        ("adjustment", -1),
        ("reason", "Late"),
        ("comment", "Good"),
        ("total", 7),
        ("possible", 13),
        ("notes", ""),
    ]
