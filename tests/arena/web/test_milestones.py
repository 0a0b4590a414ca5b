import re

from arena.accounts.tokens import create_token
from arena.competitions import configuring, entering, teams
from arena.competitions.models import Member
from arena.grading.assessments import change_assessment
from arena.matches.models import Match
from arena.milestones.models import Run
from arena.submissions.models import Version
from tests.arena.api.callers import Caller
from tests.arena.competitions import events
from tests.arena.milestones import classes

MANAGE = "/competitions/cup/manage/"
CHATTY = b"def act(view):\n    print('my own thought')\n    return 'take'\n"
SECRETIVE = b"""
def act(view):
    print('rival secret')
    if view.game_number == 1:
        raise ValueError('rival secret')
    return 'take' if view.card - view.pot <= 12 else 'pass'
"""


def sign_in(client, user):
    """For pages and API alike."""
    client.force_login(user)
    client.defaults["HTTP_AUTHORIZATION"] = f"Token {create_token(user, 'test')[1]}"


def test_a_team_sees_its_practice_and_nothing_of_the_reference_bot(
    organiser, owner, teammate, outsider, client, run_jobs
):
    cup = events.create(organiser, team_size=2, hide_practice=True)
    teams.join_team(teammate, cup, teams.create_team(owner, cup, "Team").code)
    rival = classes.reference(cup, organiser, SECRETIVE)
    classes.step(cup, organiser, "Basics", rival, 90, 24)
    classes.step(cup, organiser, "Unannounced", practice=False)
    sign_in(client, teammate)
    assert "You need 90%" in client.get("/competitions/cup/").text
    entry = events.enter(cup, owner, CHATTY)
    events.enter(cup, outsider)
    bot = f"/bots/{entry.bot_id}/"
    assert "in the queue" in client.get(bot).text
    run_jobs()
    attempt = classes.attempt(entry)
    assert re.fullmatch(r"[\d.]+% \([\d.]+ to [\d.]+\); you need 90", attempt.summary)
    pages = ["/competitions/cup/", bot, f"{bot}versions/1/practice/"]
    for page in map(client.get, pages):
        assert attempt.summary in page.text and "Games to learn from" in page.text
        assert "Unannounced" not in page.text

    match = f"matches/{attempt.matches[0]}/"
    games = [f"/{match}{end}" for end in ("", "records/", "logs/0/", "games/2/frames.json")]
    games += [f"/api/v1/{match}{end}" for end in ("", "records/", "logs/0/")]
    seen = [client.get(path) for path in [*games, f"{bot}versions/1/faults/"]]
    assert {each.status_code for each in seen} == {200}
    text = b"".join(each.getvalue() for each in seen)
    assert b"my own thought" in text and b"rival secret" not in text
    hidden = [f"/{match}logs/1/", f"/api/v1/{match}logs/2/", f"/bots/{rival.pk}/"]
    assert [client.get(path).status_code for path in hidden] == [403, 403, 404]

    sign_in(client, outsider)
    assert {client.get(path).status_code for path in games} == {404}
    assert "you need" not in client.get(bot).text
    assert not client.get("/api/v1/matches/", {"bot": entry.bot_id}).json()["results"]
    client.force_login(organiser)
    assert b"rival secret" in client.get(f"/{match}logs/1/").getvalue()


def test_the_organiser_sees_who_is_behind(organiser, client, run_jobs):
    cup = events.create(organiser)
    Member.objects.create(competition=cup, on_roster=True, name="Absent")
    Member.objects.create(competition=cup, user=events.person("idle"))
    rejected = entering.enter_bot(events.person("stuck"), cup, "bot", "bot.py", events.CRASHING)
    events.pass_check(rejected, ok=False)
    events.enter(cup, "able")
    events.enter(cup, "weak", events.CRASHING)
    client.force_login(organiser)

    def shown(**query):
        page = client.get(MANAGE + "practice/", query).context["page"]
        return [(str(row.member), row.stage) for row in page]

    assert shown(stage="submitted") == [("able", "submitted"), ("weak", "submitted")]
    classes.step(cup, organiser, pass_mark=40, games=24)
    run_jobs()
    assert shown() == [
        ("Absent", "not-joined"),
        ("idle", "not-submitted"),
        ("stuck", "not-submitted"),
        ("weak", "not-passed"),
        ("able", "passed"),
    ]
    listed = Caller(organiser).get("competitions/cup/practice/").json()["results"]
    assert [(row["next"], len(row["steps"])) for row in listed[2:]] == [
        (None, 0),
        ("Basics", 1),
        (None, 1),
    ]
    assert listed[2]["remark"] == "No version has passed its check"


def test_a_passed_step_shows_the_points_that_are_still_to_gain(organiser, owner, client, run_jobs):
    cup = events.create(organiser)
    equal = classes.reference(cup, organiser, events.CAREFUL)
    step = classes.step(cup, organiser, "Basics", equal, 5, 24)
    change_assessment(step, organiser, points=10, scale_from=0, scale_to=100)
    client.force_login(owner)
    assert "from none at 0% to all at 100%" in client.get("/competitions/cup/").text
    entry = events.enter(cup, owner)
    run_jobs()
    page, attempt = client.get("/competitions/cup/").text, classes.attempt(entry)
    assert f"would earn {round(attempt.run.result / 10, 2):g}." in page
    assert "but a better result would earn more points in Basics" in page
    change_assessment(step, organiser, scale_to=1)
    assert "Every step is passed.<" in client.get("/competitions/cup/").text


def test_having_no_bot_is_further_behind_than_sharing_one(organiser, owner, client):
    cup = events.create(organiser, team_size=2)
    team = teams.create_team(owner, cup, "Red")
    Member.objects.create(competition=cup, on_roster=True, name="Carried", team=team)
    Member.objects.create(competition=cup, user=events.person("idle"))
    Version.objects.filter(bot=events.enter(cup, owner).bot).update(house_bot="starter")
    classes.step(cup, organiser)
    client.force_login(organiser)
    page = client.get(MANAGE + "practice/")
    assert [str(row.member) for row in page.context["page"]] == ["idle", "Carried", "owner"]
    assert "same as house/starter" in page.text and "Next: Basics" in page.text


def test_a_pass_mark_is_tried_on_an_entrant_who_learns_nothing_of_it(
    organiser, owner, client, run_jobs
):
    cup = events.create(organiser)
    entry, page = events.enter(cup, owner), MANAGE + "calibrations/"
    secret = classes.step(cup, organiser, pass_mark=5, games=48, practice=False)
    client.force_login(organiser)
    assert client.get(page, {"assessment": secret.pk}).context["form"]["pass_mark"].value() == 5
    form = {"bot": entry.bot_id, "opponents": secret.opponents[0], "pass_mark": 5, "games": 48}
    assert "less than or equal to 100" in client.post(page, form | {"pass_mark": 101}).text
    assert "playing" in client.post(page, form, follow=True).text
    run_jobs()
    run = Run.objects.get()
    assert run.games == 48 and "; the mark is 5" in client.get(page).text
    match = f"/matches/{run.matches.first().pk}/"
    assert client.get(match).status_code == 200
    client.force_login(owner)
    assert client.get(match).status_code == 404

    client.force_login(organiser)
    client.post(page, form | {"games": 600})
    run_jobs(until=Match.objects.filter(kind="calibration", status="queued").exists)
    configuring.update_competition(cup, organiser, limits={"time_ms": 900})
    run_jobs()
    assert "stopped early" in client.get(page).text and Run.objects.latest("pk").games < 600
    for _ in range(2):
        assert client.post(f"{page}{run.pk}/remove/").status_code == 302
    assert Run.objects.count() == 1
