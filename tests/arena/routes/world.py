"""A site that has one of everything that an address can name."""

import games
from arena.accounts import invitations, tokens
from arena.competitions.models import Competition
from arena.kit import contents
from arena.play import hand_games
from arena.standings.models import Rating
from tests.arena.api.callers import Caller

# It stands in the owner's source, prints, note and traceback, and nowhere else.
SECRET = "canary_7f3a"
_PLAYS = f"def act(view):\n    print('{SECRET}')\n    return 'take'\n".encode()
_CRASHES = f"def act(view):\n    return {SECRET}\n".encode()


def _done(response):
    assert response.status_code < 300, response.content
    return response.json()


def build(owner, teammate, organiser, run_jobs):
    """Plays a small public competition to its end.

    Gives the values for routes' parameters: a number by the word before it, a text by its name.
    """
    mine, boss, cup = Caller(owner), Caller(organiser), "competitions/cup/"
    settings = {"game": "no-thanks", "players": 3, "format": "round-robin", "games_per_match": 6}
    _done(boss.send("post", "competitions/", slug="cup", name="Cup", **settings))
    route = mine.enter(data=_PLAYS, competition="cup", note=SECRET)
    _done(mine.upload(route + "versions/", _PLAYS + b"\n"))
    _done(mine.upload(route + "versions/", _CRASHES))
    Caller(teammate).enter(data=_PLAYS.replace(SECRET.encode(), b"other"), competition="cup")
    bot = _done(mine.get(route))["id"]
    step = {"name": "Step", "pass_mark": 50, "games": 3, "practice": True}
    first = _done(boss.get(cup + "opponents/"))["results"][0]["id"]
    _done(boss.send("post", cup + "assessments/", opponents=[first], **step))
    rated = Rating.objects.filter(version__bot=bot, version__number=2, games__gt=0)
    run_jobs()
    run_jobs(ladder=True, until=rated.exists)
    earlier = _done(boss.send("post", cup + "restart-ladder/"))["number"]
    run_jobs(ladder=True, until=rated.filter(pool__earlier_ladder=None).exists)

    _done(boss.send("post", cup + "start/"))
    run_jobs(until=Competition.objects.filter(slug="cup", status="finished").exists)
    match = _done(mine.get("matches/", bot=bot, kind="contest"))["results"][0]
    house = _done(boss.get(cup + "opponents/"))["results"][0]["id"]
    exam = {"name": "Exam", "opponents": [house], "pass_mark": 50, "games": 6}
    assessment = _done(boss.send("post", cup + "assessments/", **exam))
    tried = {"bot": bot, "opponents": [house], "pass_mark": 50, "games": 3}
    calibration = _done(boss.send("post", cup + "calibrations/", **tried))
    rejudge = _done(boss.send("post", cup + "rejudges/", reason="A test", bot=bot))
    trial = _done(mine.upload("tries/", _PLAYS, game="no-thanks"))
    hand_game = hand_games.start(owner, games.get("no-thanks"), {}, ["random"] * 2, seat=0)
    run_jobs()
    comparison = _done(mine.send("post", "comparisons/", bot=bot, new=2, old=1))
    review = _done(mine.send("post", f"matches/{match['id']}/reviews/", game=1))
    code = invitations.invite(organiser, "Class", 5, 1)
    return {
        "bots": bot,
        "entries": bot,
        "uploads": bot,
        "versions": 2,
        "earlier": earlier,
        "earlier-ladders": earlier,
        "matches": match["id"],
        "games": 1,
        "logs": next(seat["position"] for seat in match["seats"] if seat["bot"] == bot),
        "trials": trial["id"],
        "comparisons": comparison["id"],
        "reviews": review["id"],
        "play": hand_game.pk,
        "tokens": tokens.create_token(owner, "Spare")[0].pk,
        "invitations": organiser.invitations.get().pk,
        "announcements": _done(boss.send("post", cup + "announcements/", text="Hello"))["id"],
        "members": owner.memberships.get().pk,
        "people": owner.memberships.get().pk,
        "rejudges": rejudge["id"],
        "assessments": assessment["id"],
        "grading": assessment["id"],
        "calibrations": calibration["id"],
        "slug": "cup",
        "game": "no-thanks",
        "name": "no-thanks",
        "house": "starter",
        "code": code,
        "key": "unsigned",
        "filename": contents.commands().filename,
        "username": "organiser",
        "file": "sources.zip",
        "first": f"version-{_done(mine.get(route + 'versions/2/'))['id']}",
        "second": "house-guide",
    }
