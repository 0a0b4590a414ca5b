import re

import pytest
from django.utils import timezone

from arena.competitions import entering
from arena.competitions.models import Competition
from arena.submissions.versions import conclude_check
from tests.arena.web.pages.helpers import SOURCE, ladder_match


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
    elo = re.compile(f">{bot.playing.ratings.get().elo:.0f}[ <]")
    pages = ["/my/bots/", "/bots/", f"/bots/{bot.pk}/", f"/bots/{bot.pk}/versions/"]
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
    assert "act" in client.get("/games/no-thanks/house/guide/").text
    assert client.get("/games/no-thanks/house/expert/").status_code == 403
    expert = ladder.entries.get(bot__name="expert").bot
    assert client.get(f"/bots/{expert.pk}/versions/1/download/").status_code == 403
