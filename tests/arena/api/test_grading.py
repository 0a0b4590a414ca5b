import json

from tests.arena.api.callers import CUP, Caller, listed
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, GREEDY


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
