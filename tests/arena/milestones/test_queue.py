"""The last hour: practice holds up no check, no ladder and no other class."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.accounts.models import User
from arena.competitions import entering
from arena.competitions.models import Entry, Member
from arena.jobs.heartbeat import Heartbeat
from arena.jobs.playing import play_next
from arena.ladders.matchmaking import fill
from arena.matches import claims
from arena.matches.models import Match
from arena.matches.sharing import Role
from arena.matches.workers import report_alive
from arena.milestones import practice, progress
from arena.milestones.class_progress import class_progress
from arena.submissions.models import Bot, Version
from tests.arena.competitions import events
from tests.arena.matches.helpers import claim_next
from tests.arena.milestones.classes import open_practice, step, waiting_versions

STUDENTS = 150


def enrol(cup):
    users = User.objects.bulk_create(User(username=f"s{n}") for n in range(STUDENTS))
    Member.objects.bulk_create(Member(competition=cup, user=user) for user in users)
    bots = Bot.objects.bulk_create(Bot(owner=user, game=cup.game, name="bot") for user in users)
    Entry.objects.bulk_create(Entry(competition=cup, bot=bot) for bot in bots)
    return bots


def all_upload(bots, number):
    """Versions whose checks are taken as passed."""
    source = Version.objects.first().source
    made = [Version(bot=bot, number=number, source=source, status="ready") for bot in bots]
    for bot, version in zip(bots, Version.objects.bulk_create(made), strict=True):
        bot.playing, bot.last_number = version, number
    Bot.objects.bulk_update(bots, ["playing", "last_number"])
    return made


def queries(action):
    with CaptureQueriesContext(connection) as captured:
        action()
    return [query["sql"] for query in captured]


def test_450_uploads_keep_the_queue_short_and_a_check_goes_first(organiser, owner, monkeypatch):
    report_alive("test", 2, "test")
    cup, other = events.create(organiser), events.create(organiser, slug="other")
    for competition in (cup, other):
        step(competition, organiser)
    step(cup, organiser, "Second", "starter")
    bots = enrol(cup)
    for number in (1, 2, 3):
        latest = all_upload(bots, number)
        for _ in range(2):
            progress.advance_all()
        # Two for each slot and one spare: the earliest uploads, step by step.
        assert waiting_versions() == [latest[n] for n in (0, 0, 1, 1, 2)]

    elsewhere = events.enter(other, "somebody").version
    progress.advance_all()
    assert waiting_versions()[5:] == [elsewhere]

    fill(cup, 5)
    entering.enter_bot(owner, cup, "late", "bot.py", events.CAREFUL)
    assert claim_next("test").kind == Match.Kind.CHECK
    assert claim_next("test", Role.EXPRESS) is None
    assert claim_next("test", Role.RATED_ONLY).kind == Match.Kind.LADDER
    turns = [claim_next("test", Role.UNRATED_ONLY) for _ in range(2)]
    assert [match.party for match in turns] == [f"practice:{each.pk}" for each in (cup, other)]
    for match in turns:
        claims.release(match)

    cup = events.fresh(cup)
    assert len(queries(lambda: class_progress(cup, practice.steps_of(cup)))) <= 7
    events.pass_deadline(cup)
    progress.advance_all()
    assert waiting_versions() == [elsewhere]


def test_runs_go_in_the_order_of_uploads_until_one_has_played_for_long(organiser, referee):
    cup = events.create(organiser)
    step(cup, organiser, "Basics", "starter", 50, 600)
    first, second = (events.enter(cup, f"s{n}").version for n in range(2))
    progress.advance_all()
    for seconds, following in [(0.1, first), (6, second)]:
        assert waiting_versions() == [first]
        play_next(referee, Heartbeat("test"))
        Match.objects.filter(kind=Match.Kind.PRACTICE).update(seconds=seconds)
        progress.advance_all()
        assert waiting_versions() == [following]


def test_the_step_only_reads_and_reads_little_when_nothing_is_due(organiser, run_jobs):
    cup = events.create(organiser)
    events.enter(cup, "student")
    assert len(queries(progress.advance_all)) == 2
    step(cup, organiser, games=3)
    run_jobs()
    idle = queries(progress.advance_all)
    assert len(idle) <= 8 and all(sql.startswith("SELECT") for sql in idle)
    assert not open_practice()
