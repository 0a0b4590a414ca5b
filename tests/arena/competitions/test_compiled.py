"""The marks on a version, and a competition that refuses compiled code."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

import games
from arena.competitions import configuring, entering
from arena.errors import Refused
from arena.grading import assessments
from arena.ladders.open import open_ladder
from arena.operations import old_uploads
from arena.submissions import bots, versions
from arena.submissions.models import Bot, Version
from bots import house
from bots.submission.archive import zip_files
from tests.arena.api.callers import CUP, Caller, listed
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, fresh

COMPILED = zip_files({"bot.py": CAREFUL, "table.bin": b"\x7fELF\x02\x01\x01"})
REFUSAL = "does not allow compiled code, and this bot has some: table.bin"
EXPERT = house.source(games.get("no-thanks"), "expert")


@pytest.fixture
def cup(organiser):
    return events.create(organiser, deadline=events.hours(1))


@pytest.mark.parametrize(
    ("data", "words", "marks"),
    [
        (COMPILED, ">compiled code<", (True, "")),
        (EXPERT, "same as house/expert", (False, "expert")),
    ],
    ids=["compiled", "house bot"],
)
def test_marks_are_as_private_as_the_source(
    cup, owner, organiser, outsider, client, data, words, marks
):
    bot = events.enter(cup, owner, data).bot
    pages = [f"/bots/{bot.pk}/{page}" for page in ("", "versions/", "versions/1/")] + ["/bots/"]

    def seen_by(user):
        client.force_login(user)
        version = Caller(user).get(f"bots/{bot.pk}/versions/1/").json()
        on_pages = {words in client.get(page).text for page in pages}
        return on_pages, (version["compiled"], version["house_bot"])

    assert seen_by(outsider) == ({False}, (None, None))
    assert seen_by(owner) == seen_by(organiser) == ({True}, marks)
    assert words in client.get("/competitions/cup/manage/entries/").text
    (entry,) = listed(Caller(organiser), "entries/")
    assert (entry["compiled"], entry["house_bot"]) == marks
    bots.publish(bot, True)
    assert seen_by(outsider) == ({True}, marks)


def test_a_house_bot_pasted_in_the_editor_is_marked(cup, owner, client):
    client.force_login(owner)
    code = house.source(games.get("no-thanks"), "search").decode().replace("\n", "\r\n")
    client.post("/editor/?competition=cup", {"name": "mine", "code": code})
    assert list(Version.objects.exclude(house_bot="").values_list("house_bot")) == [("search",)]


def test_versions_from_before_the_marks_get_them(cup):
    entries = [
        events.enter(cup, f"s{n}", data) for n, data in enumerate([COMPILED, EXPERT, CAREFUL])
    ]
    bots.erase(entries[2].bot)
    Version.objects.update(is_compiled=None, house_bot="")
    for _ in range(Version.objects.count()):
        versions.mark_earlier_versions()
    marks = Version.objects.filter(bot__is_house=False).values_list("is_compiled", "house_bot")
    assert list(marks) == [(True, ""), (False, "expert"), (False, "")]
    assert not Version.objects.filter(is_compiled=None).exists()


def test_it_is_refused_on_every_way_in(cup, owner, organiser, client):
    bot = events.enter(cup, owner, COMPILED).bot
    events.pass_check(entering.upload_version(owner, bot, "bot.py", CAREFUL))
    elsewhere = events.enter(open_ladder("no-thanks"), owner, COMPILED, "other").bot
    configuring.update_competition(cup, organiser, allow_compiled=False)
    api, counts = Caller(owner), (Bot.objects.count(), Version.objects.count())
    for answer in (
        api.upload("bots/", COMPILED, name="new", competition="cup", game="no-thanks"),
        api.upload(f"bots/{bot.pk}/versions/", COMPILED),
        api.upload("tries/", COMPILED, competition="cup", game="no-thanks"),
        api.send("post", f"bots/{elsewhere.pk}/copies/", competition="cup"),
        api.send("patch", f"bots/{bot.pk}/", playing=1),
    ):
        assert answer.status_code == 400
        assert REFUSAL in answer.json()["detail"]
    client.force_login(owner)
    file = SimpleUploadedFile("bot.zip", COMPILED)
    assert REFUSAL in client.post(f"/upload/?bot={bot.pk}", {"file": file}).text
    assert (Bot.objects.count(), Version.objects.count()) == counts
    assert fresh(bot).playing.number == 2
    assert assessments.add_reference(cup, organiser, "ours", "bot.zip", COMPILED).is_compiled


@pytest.mark.parametrize("is_marked", [True, False])
def test_entries_that_have_some_get_time_to_be_mended(cup, organiser, run_jobs, is_marked):
    alone, plain = events.enter(cup, "ann", COMPILED).bot, events.enter(cup, "bob").bot
    earlier = events.enter(cup, "cy").bot
    events.pass_check(entering.upload_version(earlier.owner, earlier, "bot.zip", COMPILED))
    waiting = entering.enter_bot(events.person("di"), cup, "bot", "bot.zip", COMPILED)
    if not is_marked:
        Version.objects.update(is_compiled=None)
    assert Caller(organiser).send("patch", CUP, allow_compiled=False).status_code == 200
    run_jobs()
    assert [fresh(bot).playing and bot.playing.number for bot in (alone, plain, earlier)] == [
        None,
        1,
        1,
    ]
    assert REFUSAL in alone.versions.get().message
    assert REFUSAL in fresh(waiting).message
    assert cup.members.get(user=alone.owner).extension > events.hours(47)
    assert cup.members.get(user=plain.owner).extension is None

    configuring.update_competition(cup, organiser, allow_compiled=True)
    run_jobs()
    assert fresh(alone).playing


def test_a_version_whose_files_were_deleted_is_not_fallen_back_on(cup, owner, organiser, run_jobs):
    bot = events.enter(cup, owner).bot
    events.pass_check(entering.upload_version(owner, bot, "bot.zip", COMPILED))
    old_uploads.delete(owner, bot)
    configuring.update_competition(cup, organiser, allow_compiled=False)
    run_jobs()
    assert fresh(bot).playing is None
    assert cup.members.get(user=owner).extension > events.hours(47)


def test_a_retired_bot_does_not_bring_it_back(cup, owner, organiser, run_jobs):
    bot = events.enter(cup, owner, COMPILED).bot
    entering.retire(owner, bot)
    configuring.update_competition(cup, organiser, allow_compiled=False)
    entering.reactivate(owner, Bot.objects.get(pk=bot.pk))
    run_jobs()
    assert fresh(bot).playing is None


def test_the_policy_is_fixed_once_the_finals_begin(cup, organiser, run_jobs):
    events.enter(cup, "ann", COMPILED)
    events.play_out(cup, run_jobs)
    with pytest.raises(Refused, match="once the finals have begun"):
        configuring.update_competition(cup, organiser, allow_compiled=False)
