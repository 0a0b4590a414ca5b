import pytest
from django.urls import reverse

from arena.friendlies.models import Comparison
from arena.friendlies.progress import advance_all
from arena.matches.models import Match
from arena.matches.workers import report_alive
from tests.arena.ladders.entries import enter, quick_ladder
from tests.arena.standings.ladders import ready_version


@pytest.fixture
def bot(owner, client):
    client.force_login(owner)
    bot = enter(quick_ladder(), owner, "mine", b"def act(view):\n    return 'take'\n").bot
    ready_version(bot)
    return bot


def test_a_challenge_seats_the_chosen_bot_and_leads_to_its_match(bot, outsider, client):
    rival = enter(bot.entry.competition, outsider, "<b>theirs")
    url = reverse("friendlies:challenge", args=[bot.pk])
    assert "outsider/&lt;b&gt;theirs" in client.get(url).text
    response = client.post(url, {"version": 2, "opponent2": rival.bot_id, "games": 4})
    match = Match.objects.get()
    assert response.url == reverse("match", args=[match.pk])
    assert [seat.version for seat in match.seats.all()][:2] == [bot.playing, rival]


def test_anothers_bot_is_challenged_from_its_page(bot, owner, outsider, teammate, client):
    ladder = bot.entry.competition
    rival = enter(ladder, outsider, "theirs").bot
    button = reverse("friendlies:challengers", args=[rival.pk])
    assert button in client.get(reverse("bot", args=[rival.pk])).text
    assert f'<option value="{rival.pk}" selected>' in client.get(button, follow=True).text
    second = enter(ladder, owner, "second").bot
    assert [each for each, _ in client.get(button).context["choices"]] == [second, bot]
    client.force_login(teammate)
    assert "It takes a bot of your own" in client.get(button).text
    ladder.hide_practice = True
    ladder.save()
    assert button not in client.get(reverse("bot", args=[rival.pk])).text
    assert "cannot be challenged" in client.get(button).text


def test_bots_on_a_hidden_ladder_cannot_be_measured_by_a_challenge(bot, outsider, client):
    ladder = bot.entry.competition
    rival = enter(ladder, outsider, "theirs")
    ladder.hide_practice = True
    ladder.save()
    form = {"version": 2, "opponent1": rival.bot_id, "games": 4}
    response = client.post(reverse("friendlies:challenge", args=[bot.pk]), form)
    assert "Select a valid choice" in response.text and not Match.objects.exists()


def test_a_comparison_runs_to_a_verdict_on_its_page(bot, client, run_jobs):
    form = {"new": 2, "old": 1, "margin": 25}
    url = client.post(reverse("friendlies:compare", args=[bot.pk]), form).url
    assert "No worker is running" in client.get(url).text
    report_alive("worker", 1, "test")
    advance_all()
    assert "No match is ahead" in client.get(url).text
    Comparison.objects.update(opponents=["starter"])
    run_jobs()
    page = client.get(url).text
    assert "v2 is better than v1." in page and "hx-get" not in page


def test_only_its_requester_sees_or_stops_a_comparison(bot, client, owner, outsider):
    compare = reverse("friendlies:compare", args=[bot.pk])
    url = client.post(compare, {"new": 2, "old": 1, "margin": 25}).url
    assert "1 at a time" in client.post(compare, {"new": 2, "old": 1, "margin": 25}).text
    client.force_login(outsider)
    answers = [client.get(compare), client.get(url), client.post(f"{url}stop/")]
    assert [answer.status_code for answer in answers] == [403, 404, 404]
    client.force_login(owner)
    assert "Undecided" in client.post(f"{url}stop/", follow=True).text
