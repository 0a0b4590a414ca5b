"""A rule is mended in mid-term."""

import importlib
import json
import sys
import zipfile
from datetime import timedelta

import pytest
from django.apps import apps
from django.db.models.functions import Now
from django.urls import reverse
from django.utils import timezone

import games
from arena.cli.main import main
from arena.competitions import configuring, entering, rechecks
from arena.competitions.house_bots import house_entries
from arena.competitions.membership import extend
from arena.competitions.models import Competition
from arena.errors import Refused
from arena.finals.rejudging import request_rejudge
from arena.friendlies import challenges, comparisons
from arena.grading.assessments import add_assessment
from arena.jobs import following_rules
from arena.ladders.open import open_ladder
from arena.lifecycle import alerts, control, new_rules
from arena.matches import queue, stored
from arena.matches.models import Match
from arena.operations import old_uploads
from arena.operations.health import given_up
from arena.operations.models import Scheduler
from arena.play import hand_games
from tests.arena.api.callers import CUP, Caller, listed
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, GREEDY, fresh, hours
from tests.arena.matches.helpers import claim_next
from tests.arena.web.helpers import DESK

BRITTLE = b"def act(view):\n    assert view.options['chips'] == 11, 'too few'\n    return 'take'\n"
pytestmark = pytest.mark.usefixtures("install")


def new_cup(organiser, *sources, **settings):
    return events.with_entries(organiser, "round-robin", sources, game="mended", **settings)


def practise(cup, entries, **more):
    seats = [fresh(entry.bot).playing for entry in entries]
    seats += [entry.bot.playing for entry in house_entries(cup).values()]
    settings = fresh(cup).match_settings()
    return queue.create_match(Match.Kind.LADDER, settings, seats[:3], 3, pool=cup.ladder, **more)


def running(organiser, run_jobs, *sources, **settings):
    """Finals in which one match has been played, and others wait."""
    cup, entries = new_cup(organiser, *sources, **settings)
    control.start(cup, None)
    run_jobs(until=cup.finals.matches.filter(status="finished").exists)
    return fresh(cup), entries


def assess(cup, organiser):
    return add_assessment(cup, organiser, "Exam", [house_entries(cup)["random"].bot], 50, 6)


@pytest.fixture
def restart_scheduler(monkeypatch):
    return lambda: monkeypatch.setattr(following_rules, "STARTED_AT", timezone.now())


def test_a_ladder_starts_afresh_and_keeps_its_table(organiser, install, run_jobs, client):
    cup, entries = new_cup(organiser, CAREFUL, GREEDY)
    played = practise(cup, entries)
    run_jobs()
    table, waiting = listed(Caller(None), "standings/"), practise(cup, entries)
    install("SECOND")
    run_jobs()

    anyone = Caller(None)
    assert anyone.get(CUP).json()["rules"] == 2
    assert {row["games"] for row in listed(anyone, "standings/")} == {0}
    assert listed(anyone, "earlier-ladders/1/standings/") == table
    assert "version 1 to version 2" in listed(anyone, "announcements/")[0]["text"]
    assert "student01" in client.get("/ladders/cup/earlier/1/").text
    assert "version 1 to version 2" in client.get(f"/matches/{waiting.pk}/").text
    old = anyone.get("matches/", competition="cup", ladder=1).json()["results"]
    assert [(each["id"], each["rules"], each["cancelled"]) for each in old] == [
        (waiting.pk, 1, True),
        (played.pk, 1, False),
    ]

    again = practise(cup, entries)
    run_jobs()
    assert {record.options["chips"] for record in stored.records(again)} == {5}
    assert max(row["games"] for row in listed(anyone, "standings/")) == 3

    Competition.objects.filter(pk=cup.pk).update(hide_practice=True)
    assert anyone.get(CUP + "earlier-ladders/1/standings/").status_code == 403
    assert anyone.get(f"matches/{played.pk}/").status_code == 404
    assert client.get("/ladders/cup/earlier/1/").status_code == 404
    assert Caller(organiser).get(f"matches/{played.pk}/").status_code == 200


def test_a_bot_that_now_fails_is_told_why_and_given_time(
    organiser, install, run_jobs, client, settings, mailoutbox, django_capture_on_commit_callbacks
):
    settings.ARENA_HAS_MAIL = True
    cup, (sound, brittle) = new_cup(organiser, CAREFUL, BRITTLE)
    author = brittle.bot.owner
    author.email = "author@example.org"
    author.save()
    events.pass_deadline(cup)
    install("SECOND")
    with django_capture_on_commit_callbacks(execute=True):
        run_jobs()

    assert fresh(cup).status == "starting"
    assert fresh(sound.bot).playing.status == "ready"
    assert fresh(brittle.bot).playing is None
    assert [each.to for each in mailoutbox] == [[author.email]] * 2
    assert "too few" in mailoutbox[1].body
    assert "You have until" in mailoutbox[1].body
    client.force_login(author)
    page = client.get(f"/bots/{brittle.bot_id}/").text
    assert "too few" in page and page.count("You have until") == 1
    assert "Going back" not in page
    front = client.get("/competitions/cup/").text
    assert front.index("no longer passes its check") < front.index("Announcements")
    assert 'href="/games/mended/?rules=2"' in front
    client.force_login(organiser)
    assert "no longer passes its check" in client.get(DESK + "entries/").text
    with pytest.raises(Refused, match="deadline has passed"):
        entering.upload_version(sound.bot.owner, sound.bot, "bot.py", GREEDY)
    member = author.memberships.get()
    assert member.extension > timezone.now() + rechecks.TIME_TO_MEND - timedelta(minutes=5)

    entering.upload_version(author, brittle.bot, "bot.py", GREEDY)
    run_jobs()
    desk = client.get(DESK).text
    assert f"people/{member.pk}/" in desk and member.extension.isoformat() in desk
    assert "Finals wait for extensions" in desk and "about to begin" not in desk
    extend(member, organiser, None)
    assert "about to begin" in client.get(DESK).text
    events.play_out(cup, run_jobs)
    assert fresh(brittle).frozen.number == 2


def test_an_upload_that_waits_and_an_old_version_are_checked_under_the_new_rules(
    organiser, install, run_jobs
):
    cup, (entry,) = new_cup(organiser, BRITTLE, deadline=hours(1))
    owner, first = entry.bot.owner, fresh(entry.bot).playing
    second = entering.upload_version(owner, entry.bot, "bot.py", CAREFUL)
    events.pass_check(second)
    third = entering.upload_version(owner, entry.bot, "bot.py", GREEDY)
    install("SECOND")
    run_jobs()
    assert (fresh(entry.bot).playing, queue.check_of(third).rules) == (third, 2)
    assert fresh(cup).alert == ""

    entering.go_back_to(owner, fresh(first))
    run_jobs()
    assert (fresh(first).status, fresh(entry.bot).playing) == ("rejected", third)
    assert owner.memberships.get().extension is None


def test_options_that_the_new_rules_refuse_hold_the_competition(
    organiser, install, run_jobs, client
):
    cup, _ = new_cup(organiser, CAREFUL, options={"chips": 20})
    events.pass_deadline(cup)
    install("SECOND")
    run_jobs()
    assert (fresh(cup).rules, cup.new_rules, cup.plan) == (1, 2, None)
    assert "chips" in cup.alert
    client.force_login(organiser)
    assert "refuse these settings" in client.get("/competitions/cup/manage/settings/").text

    boss = Caller(organiser)
    assert boss.send("patch", CUP, name="Renamed").status_code == 200
    assert boss.send("patch", CUP, options={"chips": 19}).status_code == 400
    changed = boss.send("patch", CUP, options={"chips": 7}).json()
    assert (changed["rules"], changed["new_rules"], changed["alert"]) == (2, None, "")
    assert cup.earlier_ladders.get().options == {"chips": 20}
    events.play_out(cup, run_jobs)


def test_finals_wait_and_then_begin_again_on_other_deals(organiser, install, run_jobs, tmp_path):
    cup, _ = running(organiser, run_jobs, CAREFUL, GREEDY, CAREFUL, GREEDY)
    exam, first = assess(cup, organiser), cup.finals.matches.filter(status="finished").get()
    seed_hash, exam_seed = cup.seed_hash, bytes(exam.seed)
    install("SECOND")
    run_jobs()
    boss = Caller(organiser)
    assert (fresh(cup).status, cup.new_rules) == ("running", 2)
    assert "wait for your decision" in cup.alert
    assert "Version 1 of the rules" in boss.send("post", CUP + "keep-rules/").json()["detail"]
    assert boss.send("post", CUP + "retry/").status_code == 400

    assert boss.send("post", CUP + "begin-again/").json()["rules"] == 2
    assert boss.send("post", CUP + "begin-again/").status_code == 400
    events.play_out(fresh(cup), run_jobs)
    run_jobs()
    anew = Match.objects.filter(pool__in=[cup.finals, fresh(exam).pool])
    assert {match.rules for match in anew} == {2}
    assert not {bytes(first.seed), exam_seed} & {bytes(match.seed) for match in anew}
    assert exam.grades.exclude(result=None).count() == 4
    assert cup.audit_events.get(action="begin-again").actor == organiser
    assert Caller(None).get(f"matches/{first.pk}/").status_code == 404
    assert boss.get(f"matches/{first.pk}/").status_code == 200
    assert cup.seed_hash == seed_hash
    assert events.verified(cup, tmp_path).problem is None


def test_beginning_again_can_give_everyone_time(organiser, install, run_jobs, client):
    cup, entries = running(organiser, run_jobs, CAREFUL, GREEDY, CAREFUL, GREEDY)
    bot, dropped = entries[0].bot, cup.finals.matches.filter(status="finished").get()
    client.force_login(bot.owner)
    page = client.get(f"/bots/{bot.pk}/").text
    assert "in the finals" in page and "is on the ladder" not in page
    install("SECOND")
    run_jobs()
    client.force_login(organiser)
    desk = client.get(DESK).text
    assert "Waiting for the organisers" in desk and ">Paused<" not in desk
    assert "was dropped" not in client.get(f"/matches/{dropped.pk}/").text

    act = reverse("competitions:act", args=["cup"])
    for days in ("-1", "61", "soon"):
        refused = client.post(act, {"action": "begin-again", "days": days}, follow=True)
        assert "whole number of days" in refused.text
    assert Caller(organiser).send("post", CUP + "begin-again/", days=61).status_code == 400
    client.post(act, {"action": "begin-again", "days": "3"})
    run_jobs()
    assert (fresh(cup).phase, cup.rules) == ("open", 2)
    assert hours(71) < cup.closes_at < hours(72)
    assert "open again until" in cup.announcements.first().text
    assert "was dropped" in client.get(f"/matches/{dropped.pk}/").text

    entering.upload_version(bot.owner, fresh(bot), "bot.py", GREEDY)
    events.pass_deadline(cup)
    run_jobs(until=lambda: fresh(cup).finished_at)
    assert fresh(entries[0]).frozen.number == 2
    assert "fewer games than were due" not in client.get("/competitions/cup/standings/").text


def test_each_installed_version_of_the_rules_has_its_page(owner, install, client):
    def page(query, status=200):
        answer = client.get(f"/games/mended/{query}")
        assert answer.status_code == status
        return answer.text

    assert "version 1" not in page("").lower()
    install("REWRITTEN")
    assert "version 2" in page("") and "starts with five chips" in page("?rules=2")
    assert "is an earlier version" not in page("?rules=2")
    first = page("?rules=1")
    assert "is an earlier version" in first
    assert "starts with five chips" not in first and "describes the latest" not in first
    install("BOTH")
    assert "describes the latest" in page("?rules=1")
    install("SECOND")
    assert "Version 1 of the rules of Mended is not installed" in page("?rules=1", 404)
    assert "whole number" in page("?rules=old", 404)


def test_games_under_earlier_rules_say_so(organiser, install, run_jobs, client):
    match = practise(*new_cup(organiser, CAREFUL))
    hand_game = hand_games.start(organiser, games.get("mended"), {}, ["random"] * 2, seat=0)
    run_jobs()
    client.force_login(organiser)
    pages = [reverse("replay", args=[match.pk, 1]), reverse("hand-game", args=[hand_game.pk])]
    assert not any("version 1 of the rules" in client.get(page).text for page in pages)
    install("BOTH")
    for page in pages:
        text = client.get(page).text
        assert "version 1 of the rules" in text and 'href="/games/mended/?rules=1"' in text


def test_a_change_of_options_is_logged_and_offers_the_earlier_version(organiser, run_jobs, client):
    cup, (entry,) = new_cup(organiser, CAREFUL)
    events.pass_check(entering.upload_version(entry.bot.owner, entry.bot, "bot.py", BRITTLE))
    configuring.update_competition(cup, organiser, restart=True, options={"chips": 7})
    restart, edit = cup.audit_events.all()[:2]
    assert edit.text == "options: the usual options → chips=7"
    assert (restart.action, restart.text[:15]) == ("restart-ladder", "Ladder 2 begins")
    configuring.update_competition(cup, organiser, limits={"time_ms": 900}, max_entries=2)
    assert "time_ms=900" in (text := cup.audit_events.first().text) and "{" not in text
    assert "max_entries: none → 2" in text

    run_jobs()
    client.force_login(entry.bot.owner)
    assert "Going back to an earlier version" in client.get(f"/bots/{entry.bot_id}/").text
    old_uploads.delete(entry.bot.owner, entry.bot)
    page = client.get(f"/bots/{entry.bot_id}/").text
    assert "no longer passes its check" in page and "Going back" not in page


def test_finals_may_go_on_under_rules_that_are_still_installed(
    organiser, install, run_jobs, tmp_path
):
    cup, _ = running(organiser, run_jobs, CAREFUL, GREEDY, CAREFUL, BRITTLE)
    install("BOTH")
    run_jobs()
    control.pause(cup, organiser)
    control.resume(cup, organiser)
    run_jobs()
    assert cup.finals.matches.filter(status="finished").count() == 1

    new_rules.keep_rules(cup, organiser)
    events.play_out(cup, run_jobs)
    assert {(match.rules, match.status) for match in cup.finals.matches.all()} == {(1, "finished")}
    assert not any(row.faults for row in events.rows(cup))
    report = events.verified(cup, tmp_path)
    assert report.problem is None
    assert "It was played under version 1 of the rules of Mended." in report.notes


@pytest.mark.parametrize("states_its_rules", [True, False])
def test_an_archive_whose_rules_are_gone_is_not_accused(
    organiser, install, run_jobs, tmp_path, capsys, monkeypatch, states_its_rules
):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    cup, _ = events.finished(organiser, run_jobs, "round-robin", [CAREFUL, GREEDY], game="mended")
    with zipfile.ZipFile(events.save_archive(cup, tmp_path)) as archive:
        archive.extractall(folder := tmp_path / "unpacked")
    manifest = json.loads((folder / "competition.json").read_text())
    assert manifest["rules"] == 1
    if not states_its_rules:
        del manifest["rules"], manifest["begun_again"]
        (folder / "competition.json").write_text(json.dumps(manifest))
    for installed, status in [("BOTH", 0), ("SECOND", 2)]:
        install(installed)
        with pytest.raises(SystemExit) as ended:
            main(["verify", str(folder)])
        assert ended.value.code == status
    printed = capsys.readouterr()
    assert "Version 1 of the rules of Mended is not installed" in printed.err
    assert "does not verify" not in printed.out


def test_a_finished_competition_stays_as_it_is(organiser, install, run_jobs):
    cup, _ = events.finished(organiser, run_jobs, "round-robin", [CAREFUL, GREEDY], game="mended")
    table = listed(Caller(None), "standings/")
    install("BOTH")
    rejudge = request_rejudge(cup, organiser, "A test")
    run_jobs()
    assert {(match.rules, match.status) for match in rejudge.pool.matches.all()} == {
        (1, "finished")
    }
    assert Caller(organiser).send("post", f"{CUP}rejudges/{rejudge.pk}/discard/").status_code == 200

    stranded, exam = request_rejudge(cup, organiser, "Another"), assess(cup, organiser)
    install("SECOND")
    run_jobs()
    assert fresh(stranded).status == "discarded"
    assert "The assessments wait" in fresh(cup).alert
    new_rules.begin_again(cup, organiser)
    run_jobs(until=lambda: fresh(exam).finished_at)
    assert {match.rules for match in exam.pool.matches.all()} == {2}
    with pytest.raises(Refused, match="Version 1 of the rules of Mended is not installed"):
        request_rejudge(cup, organiser, "A third")
    assert (cup.rules, cup.alert, listed(Caller(None), "standings/")) == (1, "", table)


@pytest.mark.parametrize("installed", ["BOTH", "SECOND"])
def test_what_people_started_goes_on_or_ends(owner, install, run_jobs, installed):
    ladder = open_ladder("mended")
    bot = fresh(events.enter(ladder, owner).bot)
    events.pass_check(second := entering.upload_version(owner, bot, "bot.py", GREEDY))
    hand_game = hand_games.start(owner, games.get("mended"), {}, ["random"] * 2, seat=0)
    run_jobs()
    settings = ladder.match_settings()
    trial, failed = (challenges.try_code(owner, settings, 3, "bot.py", GREEDY) for _ in range(2))
    Match.objects.filter(pk=failed.pk).update(status="failed")
    comparison = comparisons.start(owner, settings, 3, second, bot.versions.get(number=1))
    install(installed)
    following_rules.end_stranded_play()
    if installed == "SECOND":
        assert (fresh(trial).cancelled, fresh(comparison).status) == (True, "failed")
        assert (queue.retry(given_up()), fresh(hand_game).left) == (0, True)
        return
    hand_games.move(hand_game, "take", 0)
    assert hand_game.match.rules == 1
    assert queue.retry(given_up()) == 1
    run_jobs(until=lambda: fresh(comparison).batches_read)
    assert {match.rules for match in comparison.matches()} == {1}
    assert {record.rules for each in (trial, failed) for record in stored.records(each)} == {1}


def test_older_code_leaves_the_new_rules_alone_until_the_site_goes_back(
    organiser, install, run_jobs, restart_scheduler
):
    cup, entries = new_cup(organiser, CAREFUL, BRITTLE)
    restart_scheduler()
    install("SECOND")
    run_jobs()
    match = practise(cup, entries[:1])

    install("FIRST")
    following_rules.follow_all()
    following_rules.end_stranded_play()
    assert claim_next("a worker on old code") is None
    assert (fresh(cup).rules, fresh(match).status) == (2, "queued")

    restart_scheduler()
    other = Scheduler.objects.create(name="other", seen_at=Now(), rules={"mended": 2})
    following_rules.follow_all()
    assert fresh(cup).rules == 2

    other.delete()
    run_jobs()
    assert (fresh(cup).rules, cup.earlier_ladders.count()) == (1, 2)
    assert fresh(entries[1].bot).playing.status == "ready"


def test_finals_that_wait_go_on_if_the_site_goes_back(
    organiser, install, run_jobs, restart_scheduler
):
    cup, _ = running(organiser, run_jobs, CAREFUL, GREEDY, CAREFUL, GREEDY)
    install("SECOND")
    run_jobs()
    install("FIRST")
    restart_scheduler()
    events.play_out(cup, run_jobs)
    assert (cup.alert, alerts.failed_matches(cup).count()) == ("", 0)


def migrate():
    Competition.objects.update(rules=1)
    name = "arena.competitions.migrations.0007_rules_from_matches"
    importlib.import_module(name).pin_rules(apps, None)


def test_the_migration_parts_a_ladder_that_mixes_rules(organiser, install, run_jobs):
    cup, entries = new_cup(organiser, CAREFUL, BRITTLE)
    practise(cup, entries)
    run_jobs()
    install("BOTH")
    # As an earlier release went on.
    Competition.objects.update(rules=2)
    practise(cup, entries), practise(cup, entries)
    run_jobs()
    assert events.rows(cup)[0].games == 9

    migrate()
    run_jobs()
    anyone = Caller(None)
    assert fresh(cup).rules == 2
    assert max(row["games"] for row in listed(anyone, "standings/")) == 6
    assert {row["games"] for row in listed(anyone, "earlier-ladders/1/standings/")} == {3}
    assert [fresh(entry.bot).playing is None for entry in entries] == [False, True]


def test_after_the_migration_finals_that_mix_rules_can_only_begin_again(
    organiser, install, run_jobs
):
    cup, _ = running(organiser, run_jobs, CAREFUL, GREEDY, CAREFUL, GREEDY)
    install("BOTH")
    Competition.objects.update(rules=2)
    cup.finals.matches.filter(status="queued").update(rules=2)
    run_jobs(until=cup.finals.matches.filter(rules=2, status="finished").exists)
    migrate()
    run_jobs()
    choices = new_rules.choices(fresh(cup))
    assert "already been played under other rules" in choices.against_going_on
    assert not choices.against_beginning_again
