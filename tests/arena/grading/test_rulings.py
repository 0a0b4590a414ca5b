"""What a ruling on one person does to the marks of others."""

import html
import re

import pytest

from arena import installed_games
from arena.cli.marks import marks_in_words
from arena.competitions import entering, membership, teams
from arena.errors import Refused
from arena.finals import rejudging, rulings
from arena.grading import releasing
from arena.grading.rank_points import set_rank_points
from arena.milestones.class_progress import class_progress
from tests.arena.api.callers import Caller
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, GREEDY, fresh
from tests.arena.grading.classes import add, column, finish, give

MANAGE = "/competitions/cup/manage/"


def read(client, path):
    return " ".join(html.unescape(client.get(path).text).split())


def finals(organiser, run_jobs, format, sources, **settings):
    cup, entries = events.finished(organiser, run_jobs, format, sources, **settings)
    set_rank_points(cup, organiser, first_place=5, last_place=1)
    return cup, entries


@pytest.mark.parametrize("format", ["round-robin", "swiss"])
def test_a_place_without_games_is_to_come_until_a_rejudge(
    format, organiser, run_jobs, client, tmp_path
):
    cup, (good, _, cheat) = finals(organiser, run_jobs, format, [CAREFUL, GREEDY, CAREFUL])
    client.force_login(organiser)
    preview = read(client, f"{MANAGE}entries/{cheat.bot_id}/disqualify/")
    assert "with no game that counts" in preview and "get the voided games back" in preview
    rulings.disqualify(cheat, organiser, "Copied")
    assert [*column(cup, "total").values()] == [None, None, 0]
    assert column(cup, "cautions")["student01"] == ["Result to come: Final rank"]
    shown = read(client, MANAGE + "grading/")
    assert "left 2 people with no game" in shown and "Some places wait for a rejudge" in shown
    releasing.release(cup, organiser)
    own = releasing.own_marks(cup, good.bot.owner)
    assert (own.rank, own.rank_points) == (None, None) and "place is to come" in own.remark
    assert events.verified(cup, tmp_path).problem is None

    rejudge = rejudging.request_rejudge(cup, organiser, "Games back", entry=cheat)
    run_jobs(until=lambda: fresh(rejudge).status == "ready")
    rejudging.apply_rejudge(rejudge, organiser)
    assert [*column(cup, "total").values()] == [5, 1, 0]


def test_a_preview_from_before_another_ruling_is_shown_again(organiser, run_jobs, client):
    cup, entries = finals(organiser, run_jobs, "round-robin", [CAREFUL, GREEDY, CAREFUL, GREEDY])
    rejudge = rejudging.request_rejudge(cup, organiser, "A doubt", entry=entries[0])
    run_jobs(until=lambda: fresh(rejudge).status == "ready")
    client.force_login(organiser)
    pages = [f"{MANAGE}entries/{entries[0].bot_id}/disqualify/", f"{MANAGE}rejudges/{rejudge.pk}/"]

    def form_on(page):
        (after,) = re.findall(r'name="after" value="(\d+)"', page.text)
        return {"after": after, "reason": "Copied", "apply": ""}

    stale = [form_on(client.get(page)) for page in pages]
    rulings.disqualify(entries[1], organiser, "Copied")
    for page, form in zip(pages, stale, strict=True):
        revisions = cup.final_standings.count()
        again = client.post(page, form, follow=True)
        assert "have changed since that preview" in again.text
        assert cup.final_standings.count() == revisions
        client.post(page, form_on(again))
        assert cup.final_standings.count() == revisions + 1


def test_a_place_does_not_wait_for_a_rejudge_that_cannot_be(organiser, run_jobs, monkeypatch):
    cup, (_, cheat) = finals(organiser, run_jobs, "round-robin", [CAREFUL, GREEDY])
    rulings.disqualify(cheat, organiser, "Copied")
    monkeypatch.setattr(installed_games, "find", lambda *_: None)
    assert column(cup, "total")["student01"] == 0
    assert "No place" in column(cup, "notes")["student01"][0]


def test_a_knockouts_void_table_keeps_its_order_with_a_note(organiser, run_jobs):
    cup, (*_, cheat) = finals(organiser, run_jobs, "knockout", [CAREFUL, GREEDY, CAREFUL])
    rulings.disqualify(cheat, organiser, "Copied")
    assert [*column(cup, "total").values()] == [5, 1, 0]
    assert "void tables" in column(cup, "notes")["student01"][0]


@pytest.mark.parametrize("format", ["round-robin", "knockout"])
def test_a_lone_finalist_earns_its_place_against_the_filler(format, organiser, run_jobs):
    cup, _ = finals(organiser, run_jobs, format, [CAREFUL])
    assert column(cup, "total") == {"student01": 5}
    assert events.rows(cup)[0].games > 0 and not column(cup, "notes")["student01"]


def test_a_teammate_is_named_beforehand_and_told_of_the_bot_only(
    organiser, owner, teammate, client
):
    cup = events.create(organiser, team_size=2)
    teams.join_team(teammate, cup, teams.create_team(owner, cup, "Red").code)
    entry, test = events.enter(cup, owner), add(cup)
    finish(cup, {entry: 1})
    give(test, {entry: 98})
    member = membership.member_of(owner, cup)
    client.force_login(organiser)
    preview = read(client, f"{MANAGE}people/{member.pk}/disqualify/")
    assert "teammate</strong> loses this entry too, and is left with none" in preview
    listed = Caller(organiser).get(f"competitions/cup/members/{member.pk}/disqualify/").json()
    assert [each["username"] for each in listed["teammates"]] == ["teammate"]

    rulings.disqualify(member, organiser, "Sold his essay")
    releasing.release(cup, organiser)
    pages = ["/competitions/cup/", f"/bots/{entry.bot_id}/", "/competitions/cup/marks/"]
    client.force_login(teammate)
    for page in [read(client, path) for path in pages]:
        assert "Your team's bot" in page and "Sold his essay" not in page
    assert "does not count" in page and "not passed" not in page
    printed = marks_in_words(Caller(teammate).get("competitions/cup/marks/").json(), "cup")
    assert "Your team's bot was disqualified" in printed and "does not count; 0 of 1" in printed
    with pytest.raises(Refused, match=r"team's bot bot was disqualified\.$"):
        entering.upload_version(teammate, entry.bot, "bot.py", CAREFUL)
    assert [row.stage for row in class_progress(cup, [])] == ["bot-disqualified", "disqualified"]
    client.force_login(owner)
    assert "Sold his essay" in read(client, pages[1])

    rulings.reinstate(member, organiser, "It was the bot")
    rulings.disqualify(fresh(entry), organiser, "Copied code")
    client.force_login(teammate)
    assert "Copied code" in read(client, pages[0])
