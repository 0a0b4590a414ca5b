"""Equal files are stored once, and a person's uploads have a limit."""

import importlib
import io
import random
import zipfile

import pytest
from django.apps import apps
from django.core.files.base import ContentFile
from django.db.models import Sum
from django.db.models.functions import Length
from hypothesis import given
from hypothesis import strategies as st

from arena.competitions import entering
from arena.competitions.models import Entry
from arena.errors import Refused, TooMany
from arena.grading import assessments
from arena.matches import queue
from arena.matches.models import Match
from arena.operations import old_uploads
from arena.operations.backup.writing import _batch_length
from arena.privacy.deletion import delete_account
from arena.submissions import cutting, room, versions
from arena.submissions.models import Cut, LargeFile, Source
from bots.submission.archive import zip_files
from tests.arena.api.callers import Caller
from tests.arena.competitions.events import create, fresh

KB = 1000


def zipped(remark="", weights=0, size=400 * KB):
    code = f"# {remark}\ndef act(view):\n    return 'take'\n".encode()
    return zip_files({"bot.py": code, "weights.bin": random.Random(weights).randbytes(size)})


def stored_bytes():
    return sum(
        model.objects.aggregate(n=Sum(Length("data"), default=0))["n"]
        for model in (Source, LargeFile)
    )


def passed(version):
    versions.conclude_check(version, True, "", 0.001)
    Match.objects.all().delete()
    return version


@pytest.fixture
def cup(organiser, settings):
    settings.ARENA_UPLOAD_MB = 1
    return create(organiser, max_entries=3)


def enter(person, cup, data, name="bot"):
    return passed(entering.enter_bot(person, cup, name, "bot.zip", data))


def add(person, bot, data):
    return passed(entering.upload_version(person, fresh(bot), "bot.zip", data))


@given(st.lists(st.tuples(st.integers(-250, 60), st.integers(0, 255)), max_size=4))
def test_a_zip_comes_back_byte_for_byte_whatever_its_headers_say(damage):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in "abc":
            archive.writestr(name, random.Random(name < "c").randbytes(5000))
    data = bytearray(buffer.getvalue())
    for place, value in damage:
        data[place] = value
    rest, files = cutting.cut(bytes(data))
    assert cutting.join(rest, files.items()) == data
    assert damage or (len(files), len(rest)) == (3, len(data) - 15_000)


def test_the_migration_that_cuts_uploads_loses_nothing_in_either_direction(cup, owner):
    migration = importlib.import_module("arena.submissions.migrations.0005_cut_stored_zips")
    version = enter(owner, cup, data := zipped())
    migration.join_zips(apps, None)
    assert bytes(Source.objects.get(pk=version.source_id).data) == data
    migration.cut_zips(apps, None)
    assert len(Source.objects.get(pk=version.source_id).data) < KB
    assert versions.uploaded_data(fresh(version)) == data


def test_unchanged_weights_are_stored_and_counted_once(cup, owner):
    before, first = stored_bytes(), enter(owner, cup, zipped())
    later = [add(owner, first.bot, zipped(number)) for number in range(4)]
    assert [versions.uploaded_data(each) for each in later] == list(map(zipped, range(4)))
    assert 400 * KB < stored_bytes() - before == room.bytes_of(room.uploads_of(owner)) < 405 * KB


def test_a_deleted_account_takes_its_files_but_not_those_that_others_have(cup, owner, outsider):
    before, theirs = stored_bytes(), enter(outsider, cup, zipped("theirs"))
    add(owner, enter(owner, cup, zipped("mine")).bot, zipped("mine", weights=1))
    assert room.bytes_of(room.uploads_of(owner)) > 800 * KB
    delete_account(owner)
    assert versions.uploaded_data(theirs) == zipped("theirs")
    assert stored_bytes() - before == len(zipped("theirs"))
    delete_account(outsider)
    assert stored_bytes() == before


def test_an_upload_past_the_limit_is_refused_until_old_files_go(cup, owner, outsider, client):
    first = enter(owner, cup, zipped())
    second, api, bot = add(owner, first.bot, zipped(weights=1)), Caller(owner), first.bot_id
    before = stored_bytes(), Cut.objects.count()
    for route, fields in ((f"bots/{bot}/versions/", {}), ("tries/", {"game": "no-thanks"})):
        refused = api.upload(route, zipped(weights=2), **fields)
        assert (refused.status_code, refused.json()["code"]) == (429, "quota")
        assert "stores 1 MB" in refused.json()["detail"] and "/my/uploads/" in refused.text
    client.force_login(owner)
    page = client.post(f"/upload/?bot={bot}", {"file": ContentFile(zipped(weights=2), "bot.zip")})
    assert '<a href="/my/uploads/">Open Stored uploads' in page.text
    assert (stored_bytes(), Cut.objects.count()) == before
    enter(outsider, cup, zipped(weights=2))

    (old,) = api.get("me/uploads/").json()["old"]
    assert (old["bot"], old["versions"], old["bytes"]) == (bot, [1], len(zipped()))
    assert api.send("delete", f"me/uploads/{bot}/").status_code == 204
    assert api.get("me/uploads/").json()["used_bytes"] == len(versions.uploaded_data(second))
    with pytest.raises(Refused, match="was deleted"):
        entering.go_back_to(owner, first)
    assert add(owner, first.bot, zipped(weights=2)).number == 3


def test_an_upload_larger_than_the_whole_limit_is_not_told_to_make_room(cup, owner):
    with pytest.raises(TooMany, match="too much even on its own") as refusal:
        enter(owner, cup, zipped(size=1400 * KB))
    assert "Make room" not in str(refusal.value)


def test_someone_over_the_limit_keeps_all_and_may_send_what_adds_nothing(cup, owner, settings):
    settings.ARENA_UPLOAD_MB = 3
    first = enter(owner, cup, zipped(size=2000 * KB))
    settings.ARENA_UPLOAD_MB = 1
    assert entering.copy_bot(owner, fresh(first.bot), cup, "copy").source_id == first.source_id
    with pytest.raises(TooMany):
        add(owner, first.bot, zipped(size=1))


def test_only_files_that_nothing_needs_can_be_deleted(cup, owner, organiser, client):
    frozen = enter(owner, cup, zipped(size=1))
    bot = frozen.bot
    _, playing, _, _ = (add(owner, bot, zipped(number, size=1)) for number in range(4))
    for number in (5, 6):
        entering.upload_version(owner, bot, "bot.zip", zipped(number, size=1))
    versions.conclude_check(bot.versions.last(), False, "", None)
    Match.objects.all().delete()
    entering.go_back_to(owner, playing)
    Entry.objects.filter(bot=bot).update(frozen=frozen)
    assert [each.numbers for each in old_uploads.by_bot(owner)] == [[2, 4, 5]]

    client.force_login(owner)
    assert 'name="up_to" value="5"' in client.get("/my/uploads/").text
    client.post(f"/bots/{bot.pk}/delete-old-files/", {"up_to": 4})
    again = client.post(f"/bots/{bot.pk}/delete-old-files/", {"up_to": 4}, follow=True)
    assert "are already deleted" in again.text
    assert [each.number for each in bot.versions.filter(source=None)] == [2, 4]
    for address in (f"/bots/{bot.pk}/compare/", f"/bots/{bot.pk}/challenge/"):
        page = client.get(address).text
        assert ">v5<" in page and ">v4<" not in page
    assert ">files deleted<" in client.get(f"/bots/{bot.pk}/versions/2/").text
    assert client.get(f"/bots/{bot.pk}/versions/5/changes/").context["old"].number == 3
    entering.withdraw(bot.entry, organiser)
    assert old_uploads.by_bot(owner) == []


def test_a_match_that_can_be_retried_keeps_its_files(cup, owner):
    first = enter(owner, cup, zipped(size=1))
    add(owner, first.bot, zipped("second", size=1))
    queue.create_match(Match.Kind.LADDER, cup.match_settings(), [first] * 3, 3, pool=cup.ladder)
    Match.objects.update(status=Match.Status.FAILED)
    assert old_uploads.by_bot(owner) == []
    queue.abandon(Match.objects.all(), "A test")
    assert [each.numbers for each in old_uploads.by_bot(owner)] == [[1]]


def test_a_retired_reference_bot_keeps_its_files_for_an_assessment(cup, organiser):
    bot = passed(assessments.add_reference(cup, organiser, "ours", "bot.zip", zipped(size=1))).bot
    exam = assessments.add_assessment(cup, organiser, "Exam", [bot], 50, 6)
    entering.retire(organiser, fresh(bot))
    assert old_uploads.by_bot(organiser) == []
    assessments.remove_assessment(exam, organiser)
    assert [each.numbers for each in old_uploads.by_bot(organiser)] == [[1]]


def test_a_retired_bot_can_lose_all_its_files_and_start_again(cup, owner, client):
    bot = enter(owner, cup, zipped()).bot
    entering.retire(owner, bot)
    old_uploads.delete(owner, bot)
    assert not room.uploads_of(owner).exists()
    entering.reactivate(owner, fresh(bot))
    assert fresh(bot).playing is None
    client.force_login(owner)
    for page in (f"/editor/?bot={bot.pk}", f"/bots/{bot.pk}/", f"/bots/{bot.pk}/versions/1/"):
        assert client.get(page).status_code == 200
    assert add(owner, bot, zipped()) == fresh(bot).playing
    assert (
        "have been deleted" in client.get(f"/bots/{bot.pk}/versions/2/changes/", follow=True).text
    )


def test_a_backup_reads_large_rows_a_few_at_a_time(db):
    sizes = [3000 * KB, 900 * KB, 900 * KB, 900 * KB, 1]
    Source.objects.bulk_create(Source(str(n), bytes(size)) for n, size in enumerate(sizes))
    rows = Source.objects.order_by("pk")
    assert [_batch_length(rows.filter(pk__gte=start)) for start in "012"] == [1, 2, 3]
