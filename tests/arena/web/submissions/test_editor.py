import io
import re
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from arena.competitions import entering
from arena.matches.models import Match
from arena.submissions.models import Version
from arena.submissions.versions import conclude_check, uploaded_data
from bots.submission.limits import MAX_UPLOAD_BYTES
from tests.arena.web.helpers import SOURCE

PARTIAL = {"HX-Request": "true"}


def test_the_editor_opens_on_the_starter_of_the_chosen_game(client, ladder):
    assert "view.card" in client.get("/editor/").text
    assert "view.tile" in client.get("/editor/?game=menorah").text


def test_typed_code_is_stored_with_plain_line_ends(client_of, owner, ladder):
    code = "# é 🎲\r\n" + SOURCE.decode().replace("\n", "\r\n")
    client_of(owner).post("/editor/", {"name": "typed", "code": code, "note": "first"})
    version = Version.objects.get(bot__owner=owner)
    assert uploaded_data(version) == "# é 🎲\n".encode() + SOURCE
    assert (version.note, version.status) == ("first", "checking")


def test_a_refusal_keeps_the_code_and_names_the_cause(client_of, owner, bot):
    page = client_of(owner).post("/editor/", {"name": "Careful", "code": "# an hour of work"}).text
    assert "already have a bot called Careful" in page
    assert "# an hour of work" in page


def test_the_suggested_name_is_free(client_of, owner, ladder):
    entering.enter_bot(owner, ladder, "My-Bot", "bot.py", SOURCE)
    assert 'value="my-bot-2"' in client_of(owner).get("/editor/").text


def test_only_the_owner_can_open_a_bot_in_the_editor(client, client_of, owner, outsider, bot):
    address = f"/editor/?bot={bot.pk}"
    assert "my private thought" in client_of(owner).get(address).text
    assert client_of(outsider).get(address).status_code == 403
    assert client.get(address).headers["Location"].startswith("/accounts/login/")


@pytest.mark.parametrize(
    ("later", "goes_back", "opened", "offered"),
    [
        (["ready"], False, 2, []),
        (["ready"], True, 1, []),
        (["rejected"], False, 2, [1]),
        (["checking"], False, 2, [1]),
        (["ready", "rejected"], True, 1, [3]),
    ],
)
def test_edit_never_opens_an_abandoned_version(
    client_of, owner, bot, later, goes_back, opened, offered
):
    for status in later:
        version = entering.upload_version(owner, bot, "bot.py", SOURCE)
        if status != "checking":
            conclude_check(version, status == "ready", "", None)
    if goes_back:
        entering.go_back_to(owner, bot.versions.first())
    page = client_of(owner).get(f"/editor/?bot={bot.pk}").text
    assert f'id="holds">Version {opened}<' in page
    assert list(map(int, re.findall(r"Edit version (\d)", page))) == offered


def test_a_bot_of_several_files_is_changed_by_uploading(client_of, owner, bot):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("bot.py", SOURCE)
        archive.writestr("weights.bin", b"\0\1")
    client = client_of(owner)
    client.post(f"/upload/?bot={bot.pk}", {"file": SimpleUploadedFile("b.zip", data.getvalue())})
    assert client.get(f"/editor/?bot={bot.pk}").headers["Location"] == f"/upload/?bot={bot.pk}"
    assert "is binary" in client.get(f"/bots/{bot.pk}/versions/2/?file=weights.bin").text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_upload_reads_properly_and_downloads_as_it_was_sent(client_of, owner, bot, encoding):
    data = ("# café\r\n" + SOURCE.decode()).encode(encoding)
    client = client_of(owner)
    client.post(f"/upload/?bot={bot.pk}", {"file": SimpleUploadedFile("My Bot.py", data)})
    assert "# café" in client.get(f"/editor/?bot={bot.pk}").text
    assert client.get(f"/bots/{bot.pk}/versions/2/download/").getvalue() == data


@pytest.mark.parametrize(
    ("size", "message"), [(0, "empty"), (MAX_UPLOAD_BYTES + 1, "too large")], ids=["empty", "large"]
)
@pytest.mark.parametrize("button", [{}, {"try": "yes"}], ids=["submit", "try"])
def test_a_bad_file_gets_the_readers_message(client_of, owner, ladder, size, message, button):
    fields = {"name": "bad", "file": SimpleUploadedFile("bot.py", b"#" * size)} | button
    assert message in client_of(owner).post("/upload/", fields).text
    assert not Version.objects.filter(bot__owner=owner).exists()


def test_trying_shows_prints_to_the_author_and_enters_nothing(
    client_of, owner, outsider, ladder, run_jobs
):
    client = client_of(owner)
    fields = {"code": SOURCE.decode(), "try": "yes"}
    trial = client.post("/editor/", fields, headers=PARTIAL).headers["Location"]
    assert "No worker is running" in client.get(trial, headers=PARTIAL).text
    run_jobs()
    assert "my private thought" in client.get(trial, headers=PARTIAL).text
    assert client_of(outsider).get(trial, headers=PARTIAL).status_code == 404
    assert Match.objects.get().pool is None
    assert not ladder.entries.filter(bot__owner=owner).exists()


@pytest.mark.pitfall("failed to start")
def test_a_rejected_upload_shows_its_traceback_to_the_owner_and_the_old_version_plays_on(
    client, client_of, owner, bot, run_jobs
):
    client_of(owner).post(f"/editor/?bot={bot.pk}", {"code": "def act(view):\n    1 / 0\n"})
    run_jobs()
    page = client_of(owner).get(f"/bots/{bot.pk}/").text
    for part in ("bot.py, line 2", "ZeroDivisionError", "Python 3.", "Version 1 plays on"):
        assert part in page
    for address in (f"/bots/{bot.pk}/", f"/bots/{bot.pk}/versions/2/"):
        assert "ZeroDivisionError" not in client.get(address).text
