import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from arena.grading.adjustments import adjust
from arena.grading.assessments import add_assessment, possible_opponents
from tests.arena.competitions import events
from tests.arena.competitions.events import CRASHING
from tests.arena.grading.classes import add, column, finish, give
from tests.arena.web.helpers import DESK


def test_a_broken_reference_bot_shows_why(client, organiser, run_jobs):
    client.force_login(organiser)
    events.create(organiser)
    upload = {"name": "mine", "file": SimpleUploadedFile("mine.py", CRASHING)}
    page = client.post(DESK + "grading/references/", upload).url
    run_jobs()
    assert "ValueError" in client.get(page).text


def test_a_result_is_shown_as_exactly_as_it_is_judged(client, organiser, run_jobs):
    client.force_login(organiser)
    cup, _ = events.finished(organiser, run_jobs, "swiss", [CRASHING])
    test = add_assessment(cup, organiser, "A", possible_opponents(cup)[:1], 40.285, 6)
    run_jobs()
    test.grades.update(result=40.28)
    page = " ".join(client.get(DESK + "grading/").text.split())
    assert 'value="40.285"' in page and "> fail <" in page and ">40.28%<" in page
    assert f"games against {possible_opponents(cup)[0]} v1" in page


@pytest.fixture
def cup(client, organiser):
    client.force_login(organiser)
    cup, entries = events.with_entries(organiser, "swiss", [CRASHING] * 2)
    finish(cup, {entries[0]: 1, entries[1]: 2})
    give(add(cup), {entries[0]: 90, entries[1]: 60.5})
    return cup


def test_the_form_for_ranks_takes_only_the_rule_that_was_chosen(client, cup):
    def send(**fields):
        return client.post(DESK + "grading/rank/", fields)

    assert "Fill in the bands" in send(rule="bands").text
    assert "needs a place and its points" in send(rule="bands", to_place_0=1).text
    send(rule="bands", to_place_1=1, points_1=4, first_place=9)
    assert column(cup, "rank_points") == {"student01": 4, "student02": 0}
    assert "4 for place 1." in client.get(DESK + "grading/").text
    send(rule="scale", to_place_0=1, points_0=4, first_place=9, last_place=0)
    assert column(cup, "rank_points") == {"student01": 9, "student02": 0}
    send(rule="none", first_place=9, last_place=0)
    assert column(cup, "rank_points") == {"student01": 0, "student02": 0}


def test_an_assessment_is_edited_later(client, cup):
    fields = {"name": "Renamed", "pass_mark": 70, "points": 8, "extra_matches": 0, "position": 1}
    path = f"{DESK}grading/{cup.assessments.get().pk}/edit/"
    assert "both of its ends" in client.post(path, fields | {"scale_to": 80}).text
    client.post(path, fields | {"practice": "on"})
    assert column(cup, "total") == {"student01": 8, "student02": 0}
    assert cup.assessments.get(name="Renamed").practice


def test_a_stale_form_does_not_undo_a_colleagues_adjustment(client, cup, organiser):
    first, second = cup.members.all()
    shown = json.dumps({"points": "", "reason": "", "comment": ""})
    adjust(first, organiser, points=2, reason="Bonus")
    sent = {"shown": shown, "comment": "Good", "next": ""}
    assert client.post(f"{DESK}grading/people/{first.pk}/", sent).url.endswith(f"/{second.pk}/")
    assert (column(cup, "total")["student01"], column(cup, "comment")["student01"]) == (3, "Good")


@pytest.mark.parametrize("query", ["remarks=", "q=Student02"])
def test_the_sheet_can_be_narrowed(client, cup, query):
    page = client.get(f"{DESK}grading/?{query}").text
    assert "student02" in page and "student01" not in page
