import html
import re
import shlex

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from arena.matches import stored
from arena.matches.models import Match, Replay
from arena.matches.queue import create_match
from arena.ratings.results_file import rate_file
from arena.standings.worst_games import worst_games
from tests.arena.ladders.entries import enter, quick_ladder
from tests.arena.standings.ladders import ready_version


@pytest.fixture
def version(owner, run_jobs):
    ladder = quick_ladder()
    version = enter(ladder, owner, "<i>mine")
    seats = [version, *(entry.bot.playing for entry in ladder.entries.filter(role="house"))]
    for _ in range(2):
        create_match(Match.Kind.LADDER, ladder.match_settings(), seats, 4, pool=ladder.ladder)
        run_jobs()
    return version


def test_pages_show_history_records_and_games_to_learn_from(version, client):
    page = client.get(reverse("bot", args=[version.bot_id])).text
    for part in ("Rating over time", "CPU per game", "Head to head", "Games to learn from"):
        assert part in page
    leaderboard = client.get(reverse("ladder", args=["no-thanks"])).text
    assert leaderboard.count('class="share ') == 4 * 3 and "<i>" not in leaderboard


def test_the_worst_games_are_its_heaviest_defeats_that_can_be_watched(version):
    pool = version.bot.entry.competition.ladder
    scores = [row for match in pool.matches.all() for row in stored.outcomes(match).scores]
    defeats = sorted((row[0] - row.min() for row in scores if row[0] > row.min()), reverse=True)
    assert [game.behind for game in worst_games(pool, version)] == defeats[:5]
    Replay.objects.all().delete()
    assert worst_games(pool, version) == []


def test_comparisons_and_later_versions_push_nothing_out(version, owner, client):
    bot, ladder = version.bot, version.bot.entry.competition
    client.force_login(owner)
    rated, worst = list(ladder.ladder.matches.order_by("-pk")), worst_games(ladder.ladder, version)
    for _ in range(310):
        seats = [version, "random", "random"]
        create_match(Match.Kind.COMPARISON, ladder.match_settings(), seats, 3, requested_by=owner)
    assert list(client.get(reverse("bot", args=[bot.pk])).context["matches"]) == rated
    later = ready_version(bot)
    for _ in range(60):
        create_match(Match.Kind.LADDER, ladder.match_settings(), [later] * 3, 3, pool=ladder.ladder)
    page = client.get(reverse("version-statistics", args=[bot.pk, 1]))
    assert list(page.context["matches"]) == rated and page.context["worst_games"] == worst != []
    assert "no rating" in client.get(reverse("version-statistics", args=[bot.pk, 2])).text


def test_bots_of_one_name_are_told_apart_by_their_owners(version, outsider, client, run_jobs):
    ladder = version.bot.entry.competition
    seats = [version, enter(ladder, outsider, version.bot.name), version]
    match = create_match(Match.Kind.LADDER, ladder.match_settings(), seats, 3, pool=ladder.ladder)
    run_jobs()
    tables = {"/ladders/no-thanks/": "head-to-head", f"/matches/{match.pk}/": "scores"}
    for address, name in tables.items():
        table = re.search(f'<table class="{name}">.*?</table>', client.get(address).text, re.S)[0]
        seen = strip_tags(re.sub('<span class="visually-hidden">.*?</span>', "", table))
        assert "owner" in seen and "outsider" in seen


def test_the_command_shown_reproduces_the_ladder_from_the_download(version, client):
    page = client.get(reverse("ladder-ratings", args=["no-thanks"])).text
    *_, flag, anchor = shlex.split(html.unescape(re.search(r'id="command">(.*?)<', page)[1]))
    label, elo = anchor.split("=")
    download = client.get(reverse("ladder-results", args=["no-thanks"]))
    rated = rate_file(download.getvalue(), {label: float(elo)})
    assert flag == "--anchor" and rated[version.label] == version.ratings.get().estimate


def test_a_hidden_ladders_results_cannot_be_downloaded(db, client):
    ladder = quick_ladder()
    ladder.hide_practice = True
    ladder.save()
    for name in ("ladder-ratings", "ladder-results"):
        assert client.get(reverse(name, args=["no-thanks"])).status_code == 404
