import html
import re

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

import games
from arena.competitions import entering
from arena.competitions.models import Competition, Entry
from arena.submissions.versions import conclude_check
from bots import house
from tests.arena.competitions import events
from tests.arena.web.helpers import SOURCE, ladder_match


@pytest.fixture
def second_version(bot, owner):
    version = entering.upload_version(owner, bot, "bot.py", SOURCE.replace(b"take", b"pass"))
    conclude_check(version, True, "", None)
    return version


def test_source_and_notes_are_private_until_published(
    client, client_of, owner, bot, second_version
):
    first, second = (f"/bots/{bot.pk}/versions/{number}/" for number in (1, 2))
    pages = [f"/bots/{bot.pk}/", f"/bots/{bot.pk}/versions/", first, f"{second}changes/"]

    def readable():
        texts = [client.get(address).text for address in pages]
        told = ["a private note" in text or "my private thought" in text for text in texts]
        return {*told, client.get(f"{first}download/").status_code == 200}

    assert readable() == {False}
    client_of(owner).post(f"/bots/{bot.pk}/publish/", {"public": "yes"})
    assert readable() == {True}
    client_of(owner).post(f"/bots/{bot.pk}/publish/", {"public": "no"})
    assert readable() == {False}


def test_the_changes_show_removed_and_added_lines(client_of, owner, bot, second_version):
    page = client_of(owner).get(f"/bots/{bot.pk}/versions/2/changes/")
    assert '-    return "take"\n+    return "pass"' in page.context["diff"]


def test_an_owner_goes_back_to_an_older_version(client_of, owner, outsider, bot, second_version):
    for user, playing in [(outsider, 2), (owner, 1)]:
        client_of(user).post(f"/bots/{bot.pk}/versions/1/play/")
        bot.refresh_from_db()
        assert bot.playing.number == playing


@pytest.mark.parametrize(
    ("state", "offered"),
    [
        ("open", True),
        ("frozen", False),
        ("late", False),
        ("late extended", True),
        ("disqualified", False),
        ("frozen reference", True),
    ],
)
def test_a_change_is_offered_only_if_it_would_be_taken(client_of, owner, cup, state, offered):
    bot, client = events.enter(cup, owner).bot, client_of(owner)
    events.pass_check(entering.upload_version(owner, bot, "bot.py", SOURCE))
    if "frozen" in state:
        Competition.objects.update(status=Competition.Status.RUNNING)
    if "late" in state:
        events.pass_deadline(cup)
    if "extended" in state:
        cup.members.update(extension=events.hours(1))
    if "disqualified" in state:
        cup.entries.update(disqualified_at=timezone.now())
    if "reference" in state:
        cup.entries.update(role=Entry.Role.REFERENCE)
        cup.organisers.add(owner)

    def offers(page, text):
        return text in client.get(f"/bots/{bot.pk}/{page}").text

    editor = f"/editor/?bot={bot.pk}"
    for page in ("", "versions/1/", "versions/2/changes/"):
        assert offers(page, editor) == offered
    assert offers("versions/1/", "Play this version") == offered
    client.post(f"/bots/{bot.pk}/versions/1/play/")
    assert (events.fresh(bot).playing.number == 1) == offered

    entering.retire(owner, bot)
    assert offers("", "Bring it back") == offered
    assert not offers("versions/1/", editor)
    assert not any(offers(f"versions/{number}/", "Play this version") for number in (1, 2))


def test_a_retired_bot_leaves_the_leaderboard_until_it_is_brought_back(client_of, owner, bot):
    client = client_of(owner)
    client.post(f"/bots/{bot.pk}/retire/")
    assert f"/bots/{bot.pk}/" not in client.get("/ladders/no-thanks/").text
    client.post(f"/bots/{bot.pk}/reactivate/")
    assert f"/bots/{bot.pk}/" in client.get("/ladders/no-thanks/").text


def test_a_copy_enters_another_competition_until_its_deadline(client_of, owner, bot, cup):
    client, address = client_of(owner), f"/bots/{bot.pk}/copy/"
    page = client.post(address, {"competition": cup.pk}, follow=True)
    assert page.context["bot"] == cup.entries.get().bot
    Competition.objects.filter(pk=cup.pk).update(deadline=timezone.now())
    assert "deadline has passed" in client.post(address, {"competition": cup.pk}, follow=True).text


def test_a_hidden_ladder_leaks_through_no_page(client_of, owner, bot, run_jobs):
    match = ladder_match(bot)
    run_jobs()
    elo = re.compile(rf">\s*{bot.playing.ratings.get().elo:.0f}[ <]")
    pages = ["/my/bots/", "/bots/", f"/bots/{bot.pk}/", f"/bots/{bot.pk}/versions/"]
    pages.append(f"/bots/{bot.pk}/versions/1/statistics/")
    client = client_of(owner)
    assert all(elo.search(client.get(address).text) for address in pages)
    Competition.objects.update(hide_practice=True)
    assert not any(elo.search(client.get(address).text) for address in pages)
    assert client.get("/ladders/no-thanks/").status_code == 404
    assert client.get(f"/matches/{match.pk}/").status_code == 404


@pytest.mark.parametrize(
    ("query", "listed"),
    [("q=CARE", True), ("q=own", True), ("q=%25", False), ("game=menorah", False)],
)
def test_the_list_of_bots_is_filtered(client, bot, query, listed):
    page = client.get(f"/bots/?{query}").text
    assert (f"/bots/{bot.pk}/" in page, "No bots found" in page) == (listed, not listed)


def test_a_filtered_leaderboard_keeps_the_true_ranks(client, bot):
    everyone = client.get("/ladders/no-thanks/").context["rows"]
    (row,) = client.get("/ladders/no-thanks/?show=people").context["rows"]
    assert (row.bot, row.rank) == (bot, len(everyone))


def test_house_bots_are_open_to_read_but_for_the_expert(client, ladder):
    guide = house.submission(games.get("no-thanks"), "guide")
    shown = html.unescape(strip_tags(client.get("/games/no-thanks/house/guide/").text))
    assert [
        line for line in guide.files[guide.entry].decode().splitlines() if line not in shown
    ] == []
    assert client.get("/games/no-thanks/house/expert/").status_code == 403
    expert = ladder.entries.get(bot__name="expert").bot
    assert client.get(f"/bots/{expert.pk}/versions/1/download/").status_code == 403
