import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.competitions import entering, organisers, teams
from arena.finals import revealing, rulings
from arena.ladders.open import ensure_open_ladders
from arena.lifecycle import control
from arena.matches.models import Match
from arena.rosters.importing import import_roster
from arena.rosters.reading import read_roster
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, GREEDY
from tests.arena.fairplay.programs import ORIGINAL

CUP = "/competitions/cup/"
SECTIONS = ["people", "people/codes", "entries", "review", "grading", "rejudges", "audit"]
PAGES = ["", "standings/", "rounds/", "manage/", *(f"manage/{each}/" for each in SECTIONS)]
MARKUP = "<img src=x>"


def texts(client, slug="cup"):
    responses = [client.get(f"/competitions/{slug}/{page}", follow=True) for page in PAGES]
    assert [response.status_code for response in responses] == [200] * len(PAGES)
    return dict(zip(PAGES, (response.text for response in responses), strict=True))


@pytest.mark.parametrize("format", ["ladder", "round-robin", "swiss", "knockout"])
def test_every_page_works_while_and_after_each_format_is_played(
    client, organiser, run_jobs, format
):
    cup, _ = events.with_entries(organiser, format, [CAREFUL, *[GREEDY] * 3], budget=2)
    client.force_login(organiser)
    client.post(CUP + "manage/act/", {"action": "start"})
    run_jobs(until=Match.objects.filter(pool=cup.finals, result__isnull=False).exists)
    assert re.search(r"1 of \d+ matches", texts(client)["manage/"])
    events.play_out(events.fresh(cup), run_jobs)
    assert re.search(r"podium.*?<small>student01<", texts(client)["standings/"], re.DOTALL)


def test_a_competition_without_entries_and_an_open_ladder_have_pages(client, organiser, run_jobs):
    ensure_open_ladders()
    client.force_login(organiser)
    assert "Start the finals" not in texts(client, "no-thanks")["manage/"]
    events.finished(organiser, run_jobs, "knockout", [])
    assert "Nobody is ranked" in texts(client)["standings/"]


def test_a_hidden_bracket_is_revealed_round_by_round(client, organiser, run_jobs):
    cup, _ = events.finished(organiser, run_jobs, "knockout", [CAREFUL] * 6, hide_results=True)

    def on_show():
        bracket, standings = client.get(CUP + "rounds/").text, client.get(CUP + "standings/").text
        return (
            bracket.count("To be revealed"),
            "student0" in bracket + standings,
            "prize<" in standings,
        )

    assert on_show() == (3, False, False)
    assert "student0" not in client.get(CUP + "standings/?revision=1").text
    revealing.reveal_round(cup, organiser)
    assert on_show() == (1, True, False)
    assert bytes(cup.seed).hex() not in client.get(CUP).text
    client.force_login(organiser)
    assert client.get(CUP + "rounds/").text.count("To be revealed") == 0
    assert client.get(CUP + "rounds/?audience").text.count("To be revealed") == 1
    client.logout()
    revealing.reveal_round(cup, organiser)
    assert on_show() == (0, True, True)
    assert bytes(cup.seed).hex() in client.get(CUP).text


def test_revised_standings_keep_the_first_ones_on_show(client, organiser, run_jobs):
    _, entries = events.finished(organiser, run_jobs, "knockout", [CAREFUL, GREEDY, GREEDY])
    rulings.disqualify(entries[0], organiser, "Copied")
    assert "student01" not in client.get(CUP + "standings/").text
    assert "student01" in client.get(CUP + "standings/?revision=1").text


def test_a_match_that_keeps_failing_is_on_the_desk_and_can_be_retried(client, organiser, run_jobs):
    cup, _ = events.with_entries(organiser, "knockout", [CAREFUL] * 3)
    control.start(cup, organiser)
    run_jobs(until=cup.finals.matches.exists)
    cup.finals.matches.update(status=Match.Status.FAILED)
    run_jobs(until=lambda: events.fresh(cup).alert)
    client.force_login(organiser)
    assert "Retry the failed matches" in client.get(CUP + "manage/").text
    client.post(CUP + "manage/act/", {"action": "retry"})
    events.play_out(cup, run_jobs)
    assert "Retry the failed matches" not in client.get(CUP + "manage/").text


def test_what_people_typed_stays_text(client, organiser, owner, teammate, run_jobs):
    cup = events.create(organiser, "knockout", name=MARKUP, description=MARKUP, team_size=2)
    roster = read_roster(f"ID,Name\n{MARKUP},{MARKUP}".encode())
    import_roster(cup, organiser, roster, preview=False)
    teams.create_team(owner, cup, MARKUP)
    source = f"# {MARKUP}\n{ORIGINAL}".encode()
    bots = [events.enter(cup, user, source, MARKUP).bot for user in (owner, teammate)]
    organisers.announce(cup, organiser, MARKUP)
    events.play_out(cup, run_jobs)
    client.force_login(organiser)
    pair = "".join(f"version-{bot.playing_id}/" for bot in bots)
    for page in [*texts(client).values(), client.get(f"{CUP}manage/review/{pair}").text]:
        assert MARKUP not in page
        assert "&lt;img src=x&gt;" in page


def test_pages_make_as_many_queries_for_many_entrants_as_for_few(client, organiser):
    cup, _ = events.with_entries(organiser, "swiss", [CAREFUL] * 2)
    client.force_login(organiser)

    def queries():
        texts(client)
        with CaptureQueriesContext(connection) as made:
            texts(client)
        return len(made)

    few = queries()
    for number in range(6):
        events.enter(cup, f"more{number}")
    assert queries() == few


def test_the_overview_says_truly_which_version_plays_in_the_finals(client, organiser, run_jobs):
    cup, (entry, *_) = events.with_entries(organiser, "knockout", [CAREFUL] * 3)
    bot = entry.bot
    events.pass_check(entering.upload_version(bot.owner, bot, "bot.py", GREEDY))
    entering.go_back_to(bot.owner, bot.versions.get(number=1))
    events.play_out(cup, run_jobs)
    assert events.fresh(entry).frozen.number == 1
    assert "version that is playing at the deadline plays in the finals" in client.get(CUP).text


@pytest.mark.parametrize("address", ["/", "/competitions/", CUP])
def test_a_phase_has_the_same_badge_on_every_page(client, organiser, address):
    events.pass_deadline(events.create(organiser))
    assert '<span class="badge warn">Entries closed</span>' in client.get(address).text
