from tests.arena.api.callers import CUP, listed
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, GREEDY


def test_a_ruling_is_previewed_made_and_undone(organiser_api, organiser, run_jobs):
    _, entries = events.finished(organiser, run_jobs, "swiss", [CAREFUL, GREEDY, GREEDY, GREEDY])
    winner = f"{CUP}entries/{entries[0].bot_id}/"
    before = listed(organiser_api, "standings/")
    changes = organiser_api.get(winner + "disqualify/").json()["changes"]
    assert (changes[-1]["before"]["rank"], changes[-1]["after"]) == (1, None)
    assert organiser_api.send("post", winner + "disqualify/", reason="Copied").json()[
        "disqualified_at"
    ]
    assert listed(organiser_api, "standings/") == [change["after"] for change in changes[:-1]]
    organiser_api.send("post", winner + "reinstate/", reason="Cleared")
    assert listed(organiser_api, "standings/") == before


def test_a_rejudge_is_played_previewed_and_applied(organiser_api, organiser, run_jobs):
    _, entries = events.finished(organiser, run_jobs, "knockout", [CAREFUL, GREEDY, GREEDY])
    asked = organiser_api.send(
        "post", CUP + "rejudges/", reason="Doubt", bot=entries[0].bot_id, round=1
    )
    route = f"{CUP}rejudges/{asked.json()['id']}/"
    assert organiser_api.send("post", route + "apply/").status_code == 400
    run_jobs()
    changes = organiser_api.get(route).json()["preview"]["changes"]
    assert [change["before"] for change in changes] == [change["after"] for change in changes]
    assert organiser_api.send("post", route + "apply/").json()["status"] == "applied"
