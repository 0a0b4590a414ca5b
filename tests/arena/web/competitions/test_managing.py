import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, CRASHING, GREEDY

DESK = "/competitions/cup/manage/"


@pytest.fixture(autouse=True)
def _signed_in(client, organiser):
    client.force_login(organiser)


def test_one_entrant_is_given_an_extension_and_a_team(client, organiser, owner):
    cup = events.create(organiser, deadline=events.hours(1), team_size=2)
    events.enter(cup, owner)
    member = cup.members.get()
    page = f"{DESK}people/{member.pk}/"
    assert "in the future" in client.post(page, {"extension": "2001-01-01T00:00"}).text
    client.post(page, {"extension": "2100-01-01T10:00:00.000Z", "team": "Red"})
    assert events.fresh(member).extension.isoformat() == "2100-01-01T10:00:00+00:00"
    assert (member.team.name, member.user) == ("Red", owner)


def test_a_rejudge_shows_its_effect_before_it_counts(client, organiser, run_jobs):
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


def test_a_broken_reference_bot_shows_why(client, organiser, run_jobs):
    events.create(organiser)
    upload = {"name": "mine", "file": SimpleUploadedFile("mine.py", CRASHING)}
    page = client.post(DESK + "grading/references/", upload).url
    run_jobs()
    assert "ValueError" in client.get(page).text


def test_an_organiser_hands_over_to_a_co_organiser(client, organiser, teammate):
    cup = events.create(organiser, admission="code")
    unknown = client.post(DESK + "organisers/", {"username": "nobody"}, follow=True)
    assert "must sign up first" in unknown.text
    client.post(DESK + "organisers/", {"username": "Teammate"})
    assert client.post(DESK + "organisers/", {"remove": organiser.pk}).url == "/competitions/"
    assert (list(cup.organisers.all()), client.get(DESK).status_code) == ([teammate], 404)
