from django.core.files.uploadedfile import SimpleUploadedFile

from arena.grading.assessments import add_assessment, possible_opponents
from tests.arena.competitions import events
from tests.arena.competitions.events import CRASHING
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
