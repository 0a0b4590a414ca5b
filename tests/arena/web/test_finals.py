from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, GREEDY
from tests.arena.web.helpers import DESK


def test_a_rejudge_shows_its_effect_before_it_counts(client, organiser, run_jobs):
    client.force_login(organiser)
    cup, _ = events.finished(organiser, run_jobs, "knockout", [CAREFUL, GREEDY, GREEDY])
    assert (
        "No finished match" in client.post(DESK + "rejudges/", {"reason": "?", "match": 999}).text
    )
    page = client.post(DESK + "rejudges/", {"reason": "Doubt", "round_number": 1}).url
    assert "Apply the new results" not in client.get(page).text
    run_jobs()
    assert "What would change" in client.get(page).text
    client.post(page, {"apply": ""})
    assert cup.rejudges.get().status == "applied"
