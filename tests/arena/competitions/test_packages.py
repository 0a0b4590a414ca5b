"""Extra packages on a site. `six` stands for them, since it loads at once."""

import json
import platform
import zipfile

import pytest
import six

import games
from arena.competitions import configuring, entering
from arena.environment import BadSetting, Environment
from arena.friendlies import challenges, comparisons
from arena.jobs import following_packages, worker
from arena.ladders.matchmaking import fill
from arena.ladders.open import open_ladder
from arena.lifecycle import control
from arena.lifecycle.seasons import copy_competition
from arena.matches import queue
from arena.matches.models import Match, Seat, Worker
from arena.matches.waiting import why_waiting
from arena.matches.workers import report_alive
from arena.play import hand_games
from tests.arena.api.callers import CUP, Caller, listed
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, GREEDY, fresh
from tests.arena.matches.helpers import claim_next

NEEDY = b"import six\n" + CAREFUL


@pytest.fixture
def cup(organiser, settings):
    settings.ARENA_BOT_PACKAGES = ("cloudpickle", "six")
    return events.create(organiser, packages=["Six"], deadline=events.hours(1))


def upload(cup, name, source):
    return entering.enter_bot(events.person(name), cup, "bot", "bot.py", source)


def test_the_offer_is_read_from_the_environment():
    assert Environment({"P": "SciPy, scikit_learn pandas"}).packages("P") == (
        *("pandas", "scikit-learn", "scipy"),
    )
    with pytest.raises(BadSetting, match="P: 'scipy>=1' is not a package's name"):
        Environment({"P": "scipy>=1"}).packages("P")


def test_every_kind_of_match_has_them(cup, owner, run_jobs, tmp_path):
    first = entering.enter_bot(owner, cup, "bot", "bot.py", NEEDY)
    second = entering.upload_version(owner, first.bot, "bot.py", NEEDY + b"\n")
    upload(cup, "rival", GREEDY)
    run_jobs()
    fresh(first, second, first.bot)
    settings = cup.match_settings()
    challenges.try_code(owner, settings, 3, "bot.py", NEEDY)
    challenges.challenge(owner, settings, 3, first, [], 3)
    hand_game = hand_games.start(owner, games.get("no-thanks"), {}, [first.bot, "random"], seat=2)
    assert [match.packages for match in fill(cup, 1)] == ["six"]
    assert Match.objects.get(kind="person").packages == "six"
    queue.cancel(cup.ladder.matches.all())
    run_jobs()
    assert (len(fresh(hand_game).actions) >= 2, hand_game.faults) == (True, [])
    comparison = comparisons.start(owner, settings, 3, second, first)
    assert fresh(comparison).match_settings().packages == ("six",)
    comparisons.stop(comparison)
    events.play_out(cup, run_jobs)

    played = Seat.objects.filter(match__status="finished", bot__owner=owner)
    assert {seat.match.kind for seat in played} == {"check", "try", "challenge", "contest"}
    assert not any(seat.faults for seat in played)
    with zipfile.ZipFile(events.save_archive(cup, tmp_path)) as archive:
        assert json.loads(archive.read("competition.json"))["packages"] == ["six"]


def test_an_organiser_chooses_only_from_the_offer(cup, organiser, run_jobs):
    boss = Caller(organiser)
    refused = boss.send("patch", CUP, packages=["scipy"]).json()["fields"]["packages"][0]
    assert "does not offer scipy. Besides numpy, it offers cloudpickle, six" in refused
    for bad in ("six", [None], [{}], ["six==1"], None):
        assert boss.send("patch", CUP, packages=bad).status_code == 400

    organiser.is_staff = True
    organiser.save()
    ladder = open_ladder("no-thanks")
    refused = upload(ladder, "ann", NEEDY)
    run_jobs()
    assert "six" in fresh(refused).message
    assert refused.status == "rejected"
    assert boss.send("patch", "competitions/no-thanks/", packages=["six"]).status_code == 200
    accepted = upload(fresh(ladder), "bob", NEEDY)
    run_jobs()
    assert fresh(accepted).status == "ready"


def test_the_settings_page_changes_them(cup, organiser, client):
    client.force_login(organiser)
    form = client.get("/competitions/cup/manage/settings/").context["form"]
    assert [field.value() for field in form.package_fields()] == [False, True]
    shown = json.dumps({"package_six": "True", "package_cloudpickle": "", "refuse_compiled": ""})
    sent = {field.name: field.value() for field in form if field.value() not in (None, False)}
    del sent["package_six"]
    sent |= {"shown": shown, "package_cloudpickle": "on", "refuse_compiled": "on"}
    assert client.post("/competitions/cup/manage/settings/", sent).status_code == 302
    assert (fresh(cup).packages, cup.allow_compiled) == (["cloudpickle"], False)
    assert "packages: six → cloudpickle" in cup.audit_events.get(action="edit").text


def test_pages_show_the_versions_that_workers_have(cup, client):
    runtime = Caller(None).get(CUP).json()["runtime"]
    assert (runtime["python"], runtime["versions"]["six"]) == (
        platform.python_version(),
        six.__version__,
    )
    report_alive("far", 1, "landlock")
    had = {"numpy": {"numpy": "2.0"}, "six": {"numpy": "2.0", "six": "0.9"}}
    Worker.objects.update(python="3.99.1", packages=had)
    page = client.get("/competitions/cup/").text
    assert "3.99.1" in page
    assert "python -m pip install numpy==2.0 six==0.9" in page
    assert not Caller(None).get(CUP).json()["runtime"]["varies"]
    report_alive("near", 1, "landlock")
    assert Caller(None).get(CUP).json()["runtime"]["varies"]


def test_taking_one_away_checks_entries_again_and_can_be_undone(cup, organiser, run_jobs):
    needy, modest = upload(cup, "ann", NEEDY), upload(cup, "bob", CAREFUL)
    run_jobs()
    ladder, queued = cup.ladder, fill(cup, 1)[0]
    configuring.update_competition(cup, organiser, packages=[])
    run_jobs()
    assert (fresh(needy.bot).playing, fresh(modest.bot).playing) == (None, modest)
    assert fresh(queued).cancelled
    assert cup.ladder == ladder
    assert cup.members.get(user__username="ann").extension > events.hours(47)
    assert "can no longer import six" in listed(Caller(organiser), "announcements/")[0]["text"]

    configuring.update_competition(cup, organiser, packages=["six"])
    run_jobs()
    assert fresh(needy.bot).playing == needy


def test_a_worker_claims_only_what_it_has_every_package_for(cup):
    both = queue.MatchSettings("no-thanks", packages=("scikit-learn", "six"))
    match = queue.create_match(Match.Kind.TRY, both, ["random"] * 3, 1)
    for had in [], ["six"], ["scikit", "learn", "six"], ["scikit-learn", "si", "x"]:
        assert claim_next("worker", packages=had) is None
    assert claim_next("worker", packages=["six", "pandas", "scikit-learn"]) == match


def test_a_worker_leaves_out_a_package_that_it_lacks(settings, caplog):
    settings.ARENA_BOT_PACKAGES = ("six", "sixx")
    assert worker.tested_packages() == ["six"]
    assert "ARENA_BOT_PACKAGES" in caplog.text
    assert "sixx is not installed" in caplog.text


def test_play_waits_for_a_withdrawn_package(cup, organiser, owner, settings, run_jobs, client):
    version = upload(cup, "ann", NEEDY)
    trial = challenges.try_code(owner, cup.match_settings(), 3, "bot.py", NEEDY)
    settings.ARENA_BOT_PACKAGES = ()
    run_jobs()
    following_packages.follow_all()
    assert fresh(version).status == "checking"
    assert "No worker has six" in why_waiting(queue.check_of(version))
    assert "no longer offered" in fresh(trial).why_cancelled
    client.force_login(organiser)
    assert "take it away in the settings" in client.get("/competitions/cup/manage/").text
    assert "no longer offers it" in client.get("/competitions/cup/manage/settings/").text
    season, left_out = copy_competition(fresh(cup), organiser, slug="next", name="Next")
    assert season.packages == []
    assert "six was not copied" in left_out[0]

    settings.ARENA_BOT_PACKAGES = ("six",)
    run_jobs()
    following_packages.follow_all()
    assert (fresh(version).status, fresh(cup).alert) == ("ready", "")
    assert copy_competition(cup, organiser, slug="later", name="Later")[0].packages == ["six"]


def test_finals_wait_too_and_blame_nobody(cup, settings, run_jobs):
    for name in ("ann", "bob", "cy"):
        events.enter(cup, name, NEEDY)
    control.start(cup, None)
    settings.ARENA_BOT_PACKAGES = ()
    run_jobs()
    assert fresh(cup).status == "running"
    assert "No worker has six" in cup.alert
    assert cup.audit_events.filter(action="alert").count() == 1
    settings.ARENA_BOT_PACKAGES = ("six",)
    events.play_out(cup, run_jobs)
    assert not any(row.faults for row in events.rows(cup))
    assert cup.alert == ""
