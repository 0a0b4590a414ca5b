import re

import pytest

from arena.competitions import access, configuring, teams
from arena.errors import Refused
from arena.finals import revealing
from arena.finals.archive.writing import archive_chunks
from arena.finals.state import tables_of
from arena.grading import assessments
from arena.lifecycle import control, progress
from arena.matches.models import Match
from arena.matches.queue import create_match
from tests.arena.competitions import events
from tests.arena.competitions.events import ANYONE, CAREFUL, fresh


def ladder_match(entry):
    cup, seats = entry.competition, [entry.bot.playing] * 3
    return create_match(Match.Kind.LADDER, cup.match_settings(), seats, 6, pool=cup.ladder)


def test_a_private_competition_and_all_in_it_is_for_members(organiser, owner, outsider):
    cup = events.create(organiser)
    entry = events.enter(cup, owner)
    match = ladder_match(entry)
    configuring.update_competition(cup, organiser, admission="code")

    def sees(user):
        return {
            cup in access.visible_competitions(user),
            entry.bot in access.visible_bots(user),
            match in access.visible_matches(user),
        }

    assert sees(owner) == sees(organiser) == sees(access.Audience(cup)) == {True}
    assert sees(outsider) == sees(ANYONE) == {False}
    configuring.update_competition(cup, organiser, spectators=True)
    assert sees(ANYONE) == {True}


def test_source_logs_and_checks_are_for_the_team_and_its_own_organisers(
    organiser, owner, teammate, outsider
):
    cup = events.create(organiser, team_size=2)
    teams.join_team(teammate, cup, teams.create_team(owner, cup, "Team").code)
    entry = events.enter(cup, owner)
    check, match = Match.objects.get(), ladder_match(entry)
    outsider.is_organiser = True
    for user in (owner, teammate, organiser, outsider, ANYONE):
        assert {
            access.can_see_source(user, entry.bot),
            check in access.visible_matches(user),
            bool(access.readable_positions(user, match)),
        } == {user in (owner, teammate, organiser)}


def test_a_reference_bot_is_for_organisers_alone(organiser, owner):
    cup = events.create(organiser)
    reference = assessments.add_reference(cup, organiser, "secret", "bot.py", CAREFUL)
    events.pass_check(reference)
    events.enter(cup, owner)
    assert reference.bot in access.visible_bots(organiser)
    assert reference.bot not in access.visible_bots(owner) | access.challengeable_bots(owner)
    assert reference.bot not in [row.bot for row in events.rows(cup, organiser)]


def test_a_hidden_practice_ladder_shows_no_ratings_or_matches(organiser, owner):
    cup = events.create(organiser, hide_practice=True)
    match = ladder_match(events.enter(cup, owner))
    assert events.rows(cup, owner) == [] and match not in access.visible_matches(owner)
    assert events.rows(cup, organiser) and match in access.visible_matches(organiser)


def test_a_hidden_bracket_is_revealed_round_by_round_with_no_leak(organiser, run_jobs, client):
    cup, entries = events.finished(
        organiser, run_jobs, "knockout", [CAREFUL] * 5, hide_results=True
    )
    entrant = entries[0].bot.owner
    semi_finals, final = (
        {at.match_id for at in tables_of(cup).filter(round__number=n)} for n in (1, 2)
    )

    def api(path):
        return client.get(f"/api/v1/{path}")

    def matches_shown():
        listed = {
            match["id"]
            for entry in entries
            for match in api(f"matches/?bot={entry.bot_id}").json()["results"]
        }
        played = semi_finals | final
        opened = {
            pk
            for pk in played
            for path in ("/api/v1/matches/{}/records/", "/matches/{}/", "/matches/{}/games/1/")
            if client.get(path.format(pk)).status_code == 200
        }
        drawn = {table["match"] for table in api("competitions/cup/tables/").json()["results"]}
        to_entrant = {match.pk for match in access.visible_matches(entrant)} & played
        assert listed == opened == drawn == to_entrant
        return listed

    assert matches_shown() == set()
    assert api("competitions/cup/standings/").json()["results"] == []
    assert len(events.rows(cup, organiser)) == 5
    assert entries[1].bot not in access.challengeable_bots(entrant)

    revealing.reveal_round(cup, organiser)
    assert matches_shown() == semi_finals
    shown = api("competitions/cup/standings/").json()["results"]
    assert [row["note"] for row in shown] == ["Still in"] * 3 + ["Semi-finals"] * 2
    assert {row["games"] for row in shown} == {6}
    assert api("competitions/cup/standings/?revision=1").status_code == 404
    assert api("competitions/cup/").json()["seed"] is None
    with pytest.raises(Refused, match="once the final standings"):
        archive_chunks(cup, entrant)

    revealing.reveal_round(cup, organiser)
    assert matches_shown() == semi_finals | final
    assert api("competitions/cup/").json()["seed"] == bytes(cup.seed).hex()


@pytest.mark.parametrize("signed_in", [False, True])
def test_hidden_finals_change_nothing_on_the_pages_of_bots(organiser, run_jobs, client, signed_in):
    sources = [CAREFUL] * 3 + [events.CRASHING]
    cup, entries = events.with_entries(organiser, "knockout", sources, hide_results=True)
    entry = entries[-1]
    ladder_match(entries[0]), ladder_match(entry)
    run_jobs()
    control.start(cup, organiser)
    progress.advance_all()
    if signed_in:
        client.force_login(entry.bot.owner)
    paths = ["/bots/", f"/matches/?bot={entry.bot_id}", f"/bots/{entry.bot_id}/versions/"]
    paths += [f"/bots/{each.bot_id}/" for each in (entries[0], entry)]
    paths += [f"/api/v1/bots/{entry.bot_id}/", "/ladders/cup/results.jsonl"]
    paths += ["/my/bots/"] * signed_in

    def pages():
        responses = [client.get(path) for path in paths]
        assert {response.status_code for response in responses} == {200}
        # Tokens differ with each request, and "2 minutes ago" with the clock.
        varying = r'"[\w+/=]{20,}"|<time.*?</time>'
        return [re.sub(varying, "", response.getvalue().decode()) for response in responses]

    before = pages()
    events.play_out(cup, run_jobs)
    assert pages() == before
    revealing.reveal_all(cup, organiser)
    assert pages() != before


def test_a_round_is_not_revealed_before_it_ends(organiser):
    cup, _ = events.with_entries(organiser, "knockout", [CAREFUL] * 5, hide_results=True)
    control.start(cup, organiser)
    progress.advance_all()
    with pytest.raises(Refused, match="Round 1 has not ended"):
        revealing.reveal_round(cup, organiser)
    assert fresh(cup).published_seed is None
