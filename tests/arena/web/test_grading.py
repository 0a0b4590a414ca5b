from django.core.files.uploadedfile import SimpleUploadedFile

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
