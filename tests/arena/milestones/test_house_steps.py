import numpy as np

from arena.competitions import configuring
from arena.competitions.house_bots import house_entries
from arena.milestones.house_steps import is_beyond_doubt
from arena.ratings import classic
from arena.ratings.elo import Estimate
from arena.standings.models import Rating
from benchmarks.practice_errors import ever_beats, practise
from tests.arena.api.callers import Caller
from tests.arena.competitions import events
from tests.arena.ladders import entries


def rated(elo, margin=20, games=1000):
    return Estimate(elo, elo - margin, elo + margin, games, margin / 2)


def test_a_lead_that_one_look_would_accept_is_not_beyond_doubt():
    anchor = rated(1500, 0)
    assert not is_beyond_doubt(rated(1525), anchor)
    assert is_beyond_doubt(rated(1540), anchor)
    assert not is_beyond_doubt(rated(1900, games=99), anchor)
    assert not is_beyond_doubt(classic.with_interval(1700, rated(1500)), anchor)


def test_an_equal_bot_is_seldom_taken_for_better_and_a_better_one_is_found():
    rng = np.random.default_rng(0)
    assert sum(ever_beats(rng, 0, 10) for _ in range(20)) <= 1
    assert ever_beats(rng, 150, 10)


def test_practice_seldom_calls_a_bot_that_is_exactly_at_the_mark():
    rng = np.random.default_rng(0)
    runs = [practise(rng, 60, 60, 4, "favours a bot") for _ in range(200)]
    assert sum(run.verdict(60) != "close" for run in runs) <= 10


def test_a_bots_page_says_which_it_has_beaten_and_which_is_next(owner, client):
    ladder = entries.quick_ladder()
    version = entries.enter(ladder, owner, "mine")
    route = f"bots/{version.bot_id}/milestones/"
    assert Caller(None).get(route).json()["next"] == "random"
    house = {name: entry.bot.playing for name, entry in house_entries(ladder).items()}
    elos = {house["random"]: 900, house["starter"]: 1300, house["guide"]: 1500, version: 1510}
    for each, elo in elos.items():
        Rating.objects.create(pool=ladder.ladder, version=each, played=1000, **vars(rated(elo)))
    found = Caller(None).get(route).json()
    assert [(step["name"], step["beaten"]) for step in found["steps"]] == [
        ("random", True),
        ("starter", True),
        ("guide", False),
    ]
    assert found["next"] == "guide"
    page = client.get(f"/bots/{version.bot_id}/").text
    assert page.count(">beaten<") == 2 and "leads it by 10 Elo, which may still be luck" in page
    Rating.objects.filter(version=version).update(elo=1500.1)
    assert Caller(None).get(route).json()["steps"][2]["lead"] == 0.1
    assert "is level with it" in client.get(f"/bots/{version.bot_id}/").text
    # A few unlucky games do not make a strong bot an early step.
    for games, last in [(8, "guide"), (1000, "starter")]:
        Rating.objects.filter(version=house["guide"]).update(elo=1000, games=games)
        assert Caller(None).get(route).json()["steps"][-1]["name"] == last


def test_a_hidden_ladder_gives_no_milestones(organiser, owner):
    cup = events.create(organiser)
    route = f"bots/{events.enter(cup, owner).bot_id}/milestones/"
    configuring.update_competition(cup, organiser, hide_practice=True)
    assert [Caller(user).get(route).status_code for user in (owner, organiser)] == [403, 200]
