import json

import pytest
from django.db import connection

from arena.competitions.models import Competition
from arena.exports import records as streaming
from arena.finals import revealing
from arena.grading import assessments
from arena.matches import queue
from arena.matches.models import Match, Replay
from games import records
from tests.arena.api.callers import CHATTY, Caller
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL

ROUTE = "matches/records/"


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(streaming, "_BATCH", 2)


def play(cup, entries, run_jobs, count):
    """On its ladder, with the first bot in two seats."""
    seats = [entries[index].bot.playing for index in (0, 0, 1)]
    settings = cup.match_settings()
    made = [
        queue.create_match(Match.Kind.LADDER, settings, seats, 3, pool=cup.ladder).pk
        for _ in range(count)
    ]
    run_jobs()
    return made


def matches_in(response):
    return list(
        dict.fromkeys(json.loads(line)["match"] for line in response.getvalue().splitlines())
    )


def one_by_one(api, **query):
    listed = api.get("matches/", limit=500, **query).json().get("results", [])
    answers = (api.get(f"matches/{match['id']}/records/") for match in reversed(listed))
    return b"".join(answer.content for answer in answers if answer.status_code == 200)


def test_it_holds_just_what_each_asker_could_fetch_match_by_match(organiser, run_jobs):
    cup, entries = events.with_entries(
        organiser, "knockout", [CHATTY, *[CAREFUL] * 5], hide_results=True, games_per_match=3
    )
    ladder = play(cup, entries, run_jobs, 3)
    opponent = [bot for bot in assessments.possible_opponents(cup) if bot.name == "random"]
    assessments.add_assessment(cup, organiser, "Easy", opponent, 0, games=12)
    events.play_out(cup, run_jobs)
    run_jobs()
    bot = entries[0].bot
    anyone, student, teacher = map(Caller, (None, bot.owner, organiser))
    Replay.objects.filter(pk=ladder.pop(1)).delete()
    graded = Match.objects.filter(kind=Match.Kind.GRADING, seats__bot=bot).first().pk

    def seen(api, **query):
        whole = api.get(ROUTE, **query)
        whole.streaming_content = [body := whole.getvalue()]
        assert body == one_by_one(api, **query) and b"secret thought" not in body
        return matches_in(whole)

    assert seen(anyone, competition="cup") == seen(student, bot=bot.pk) == ladder
    assert matches_in(student.get(ROUTE, competition="cup", last=1)) == ladder[-1:]
    assert len(everything := seen(teacher, competition="cup")) == len(ladder) + 3
    assert matches_in(teacher.get(ROUTE, competition="cup", last=4)) == everything[-4:]
    assert graded in seen(teacher, bot=bot.pk)
    Match.objects.filter(pk=graded).update(sealed=True)
    assert graded not in seen(teacher, bot=bot.pk)

    revealing.reveal_round(cup, organiser)
    assert seen(student, competition="cup") == everything[:-1]
    Competition.objects.filter(pk=cup.pk).update(hide_practice=True)
    assert seen(student, competition="cup") == everything[2:-1]
    Competition.objects.filter(pk=cup.pk).update(admission="code", spectators=False)
    assert anyone.get(ROUTE, competition="cup").status_code == 400
    assert anyone.get(ROUTE, bot=bot.pk).status_code == 404


@pytest.mark.django_db(transaction=True)
def test_between_batches_it_holds_nothing_and_follows_what_is_hidden(organiser, run_jobs):
    cup, entries = events.with_entries(organiser, "knockout", [CAREFUL] * 2)
    played = play(cup, entries, run_jobs, 3)
    chunks = iter(Caller(None).get(ROUTE, competition="cup", end="true").streaming_content)
    assert {record.match for record in records.read(next(chunks))} == {played[0]}
    assert not connection.in_atomic_block
    Competition.objects.filter(pk=cup.pk).update(hide_practice=True)
    _, end = chunks
    assert json.loads(end) == {"end": True, "games": 6}


def test_a_download_may_be_empty_but_must_say_of_what(organiser):
    events.create(organiser)
    api = Caller(None)
    assert matches_in(api.get(ROUTE, competition="cup")) == []
    assert "Name a `competition`" in api.get(ROUTE).json()["detail"]


def test_pages_offer_the_file_or_say_why_there_is_none(client, organiser, run_jobs):
    cup, entries = events.with_entries(organiser, "knockout", [CAREFUL] * 2)
    link = "/matches/records/?competition=cup"
    assert "no games to download" in client.get(link).text
    played = play(cup, entries, run_jobs, 2)
    assert f'"{link}"' in client.get(f"/matches/?competition=cup&before={played[1]}").text
    bot = entries[0].bot.pk
    assert f"/matches/records/?bot={bot}" in client.get(f"/bots/{bot}/").text
    response = client.get(link)
    assert response["Content-Disposition"] == 'attachment; filename="cup-games.jsonl"'
    assert matches_in(response) == played
