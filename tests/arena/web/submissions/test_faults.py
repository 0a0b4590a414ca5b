import html

import pytest

from arena.competitions.models import Competition
from arena.matches import stored
from arena.matches.models import Match, Replay
from arena.web.submissions import reports
from tests.arena.ladders.entries import enter
from tests.arena.standings.ladders import ready_version
from tests.arena.web.helpers import ladder_match
from tests.queries import queries_in

# With some deals, a bot is never asked in a game.
SEED = b"seed"
FAULTY = """\
import json
def act(view):
    game = view.game_number
    if game in (1, 2):
        {}[f"my secret {game}"]
    if game == 3:
        json.loads("")
    if game in (4, 5):
        return f"bid {game}"
    if game == 6:
        bytearray(2**40)
    return "take"
def game_over(view):
    assert view.game_number != 7
"""


@pytest.fixture
def play(bot, run_jobs):
    def play(source=None, games=8):
        if source:
            ready_version(bot, source.encode())
        match = ladder_match(bot, games, seed=SEED)
        run_jobs()
        return match

    return play


@pytest.fixture
def faults(client_of, owner, bot):
    return lambda query="": client_of(owner).get(f"/bots/{bot.pk}/versions/2/faults/?{query}")


def counted(page):
    return {(group.kind, *group.mistake): len(group.faults) for group in page.context["groups"]}


def test_every_fault_is_grouped_by_cause_and_line_and_leads_to_its_move(
    play, faults, client_of, owner, bot
):
    play(FAULTY)
    match = play()
    page = faults()
    assert counted(page) == {
        ("crash", "KeyError", "bot.py", 5): 4,
        ("illegal", "act returned 'bid …'", None, None): 4,
        ("crash", "json.decoder.JSONDecodeError", "bot.py", 7): 2,
        ("memory", "MemoryError", "bot.py", 11): 2,
        ("crash", "AssertionError", "bot.py", 14): 2,
    }
    assert not page.context["unlogged"] and 'json.loads("")' in html.unescape(page.text)
    for number, record in enumerate(stored.records(match)[1:7], start=2):
        move = record.faults[0].action + 1
        assert f'"/matches/{match.pk}/games/{number}/#move={move}"' in page.text
    assert [kind for kind, *_ in counted(faults("fault=illegal"))] == ["illegal"]
    assert "/versions/2/faults/" in client_of(owner).get(f"/bots/{bot.pk}/").text


def test_faults_without_details_are_counted_and_explained(play, faults):
    old, _ = play("import nothing"), play()
    Replay.objects.filter(pk=old.pk).delete()
    page = faults()
    assert counted(page) == {("crash", "ModuleNotFoundError", "bot.py", 1): 1}
    assert (page.context["unlogged"], page.context["expired"]) == ([("crash", 7)], [("crash", 8)])
    assert "have expired" in page.text and "had forfeited" in page.text


def test_a_traceback_that_the_log_cut_short_makes_no_group(play, faults):
    play("def act(view):\n    print('x' * 70_000)\n    raise KeyError('y' * 1500)")
    page = faults()
    assert counted(page) == {("crash", "KeyError", "bot.py", 3): 2}
    assert page.context["unlogged"] == [("crash", 6)]


def test_another_bots_faults_at_the_same_table_stay_out(play, faults, bot, outsider, run_jobs):
    ready_version(bot, FAULTY.encode())
    match = ladder_match(bot, 2, seed=SEED)
    theirs = enter(bot.entry.competition, outsider, "theirs", b"def act(view): their_secret")
    match.seats.filter(position=1).update(version=theirs, bot=theirs.bot)
    run_jobs()
    assert counted(faults()) == {("crash", "KeyError", "bot.py", 5): 1}


def test_a_stranger_sees_where_the_faults_were_but_not_why(play, client_of, owner, outsider, bot):
    play(FAULTY)
    client_of(owner).post(f"/bots/{bot.pk}/publish/", {"public": "yes"})
    client = client_of(outsider)
    assert client.get(f"/bots/{bot.pk}/versions/2/faults/").status_code == 403
    for address in (f"/bots/{bot.pk}/", f"/bots/{bot.pk}/versions/2/statistics/"):
        page = client.get(address).text
        assert "fault=any" in page and "crash × 4" in page
        assert "/faults/" not in page and "KeyError" not in page


@pytest.mark.parametrize(
    ("model", "field"), [(Match, "sealed"), (Competition, "hide_practice")], ids=str
)
def test_a_sealed_or_hidden_match_gives_nothing_away(play, faults, client_of, owner, model, field):
    play(FAULTY)
    client = client_of(owner)

    def told():
        listed = client.get("/api/v1/matches/?fault=any").json()["results"]
        return {"crash ×" in faults().text, "crash ×" in client.get("/matches/").text, bool(listed)}

    assert told() == {True}
    model.objects.update(**{field: True})
    assert told() == {False}


def test_many_matches_are_read_a_page_at_a_time(play, faults, monkeypatch):
    monkeypatch.setattr(reports, "_MATCHES_PER_PAGE", 2)
    oldest = play(FAULTY, games=2)
    queries = queries_in(faults)
    play(games=2), play(games=2)
    assert queries_in(faults) == queries
    page = faults()
    assert "Older matches have more" in page.text and list(counted(page).values()) == [2]
    (group,) = faults(f"before={page.context['page'].older}").context["groups"]
    assert [fault.match for fault in group.faults] == [oldest.pk]
