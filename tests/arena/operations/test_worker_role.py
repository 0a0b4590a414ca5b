"""The workers' role, on the real server."""

import contextlib

import psycopg
import pytest
from django.db import ProgrammingError, connection, transaction

import games
from arena.competitions import entering
from arena.environment import BadSetting
from arena.jobs.heartbeat import Heartbeat
from arena.jobs.playing import play_next
from arena.ladders.open import open_ladder
from arena.matches import queue
from arena.matches.models import OPEN, Match
from arena.matches.workers import report_alive
from arena.operations import schema, worker_role
from arena.play import hand_games
from arena.play.showing import shown
from arena.reviews import asking
from benchmarks.harness.site import Site
from tests.arena.competitions.events import CRASHING, GREEDY, fresh
from tests.arena.matches.helpers import queue_match
from tests.arena.operations.test_backup import succeed
from tests.arena.reviews.helpers import spend_little
from tests.needs import production_only

# Written out, so that opening one more to workers takes a change here too.
OPEN_TABLES = """
    django_migrations matches_log matches_match matches_pool matches_replay matches_result
    matches_seat matches_worker operations_gamedefaults play_sitting reviews_review
    reviews_review_matches submissions_bot submissions_cut submissions_largefile submissions_source
    submissions_version
"""
REFUSED = [
    "SELECT password FROM accounts_user",
    "SELECT email FROM accounts_user",
    "SELECT * FROM django_session",
    "SELECT * FROM accounts_token",
    "SELECT * FROM competitions_grade",
    "SELECT entries FROM matches_log",
    "SELECT * FROM pg_authid",
    "UPDATE accounts_user SET is_superuser = true",
    "UPDATE submissions_bot SET owner_id = 1",
    "UPDATE submissions_source SET data = ''",
    "UPDATE matches_match SET sealed = false",
    "UPDATE matches_result SET outcomes = ''",
    "INSERT INTO arena_cache VALUES ('key', 'value', now())",
    "INSERT INTO django_session VALUES ('key', 'data', now())",
    "TRUNCATE matches_worker",
    "CREATE TABLE mine ()",
    "CREATE SCHEMA arena",
    "CREATE ROLE another",
]


def execute(statement):
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(statement)


@pytest.fixture
def role(db, settings):
    """Like all else, it is gone when the test's transaction is rolled back."""
    settings.ARENA_WORKER_PASSWORD = "a password"
    worker_role.keep_up()
    return worker_role.name()


@contextlib.contextmanager
def acting_as(role):
    execute(f"SET SESSION AUTHORIZATION {role}")
    try:
        yield
    finally:
        execute("RESET SESSION AUTHORIZATION")


def is_refused(statement):
    try:
        execute(statement)
    except ProgrammingError as error:
        return isinstance(error.__cause__, psycopg.errors.InsufficientPrivilege)
    return False


@production_only
def test_all_that_is_not_listed_is_refused(role):
    execute("CREATE TABLE added_later (secret text)")
    worker_role.keep_up()
    tables = connection.introspection.table_names()
    with acting_as(role):
        readable = [table for table in tables if not is_refused(f"SELECT 1 FROM {table}")]
        assert [statement for statement in REFUSED if not is_refused(statement)] == []
    assert "added_later" in tables and readable == OPEN_TABLES.split()


@production_only
def test_all_work_is_done_under_it(role, owner, referee, monkeypatch):
    spend_little(monkeypatch)

    def work():
        with acting_as(role):
            report_alive("worker", 1, "test")
            queue.retry(Match.objects.filter(kind=Match.Kind.CHECK))
            while play_next(referee, Heartbeat("worker")):
                pass
        assert not Match.objects.filter(status__in=OPEN).exists()
        assert not Match.objects.exclude(error="").exists()

    good, bad = (
        entering.enter_bot(owner, open_ladder("no-thanks"), name, "bot.py", source)
        for name, source in [("good", GREEDY), ("bad", CRASHING)]
    )
    for kind in set(Match.Kind) - {Match.Kind.CHECK, Match.Kind.PERSON, Match.Kind.REVIEW}:
        queue_match(kind, [good, bad, "random"], pool=open_ladder("no-thanks").ladder)
    hand_game = hand_games.start(owner, games.get("no-thanks"), {}, ["starter"] * 2, 0)
    work()
    assert (fresh(good).status, fresh(bad).status) == ("ready", "rejected")
    while fresh(hand_game).status == "person":
        hand_games.move(hand_game, shown(hand_game).buttons[0]["action"], len(hand_game.actions))
        work()
    assert hand_game.status == "finished"
    review = asking.review_version(owner, good)
    work()
    assert fresh(review).result


@production_only
def test_rights_beyond_the_list_are_taken_away_or_reported(role):
    execute(f"GRANT SELECT ON accounts_token TO {role}; GRANT CREATE ON SCHEMA public TO PUBLIC")
    assert worker_role.why_unsafe()
    worker_role.keep_up()
    assert worker_role.why_unsafe() == ""
    execute("GRANT SELECT ON accounts_token TO PUBLIC")
    worker_role.keep_up()
    assert "accounts_token" in worker_role.why_unsafe()
    execute(f"GRANT pg_read_all_data TO {role}")
    assert "member of no other" in worker_role.why_unsafe()


@production_only
def test_under_it_only_a_worker_starts_and_only_on_a_prepared_database(role):
    with acting_as(role):
        schema.prepare(as_worker=True)
        with pytest.raises(BadSetting, match="only `arena worker`"):
            schema.prepare()
    execute(f"REVOKE ALL ON submissions_cut FROM {role}")
    with acting_as(role), pytest.raises(BadSetting, match="`arena web` or `arena beat` first"):
        schema.prepare(as_worker=True)


@production_only
def test_one_command_sets_it_up_and_it_outlasts_a_restore(new_site, tmp_path):
    site = new_site(ARENA_OPEN_LADDERS="none")
    url = site.run("worker-role").stdout.partition("DATABASE_URL=")[2].strip()
    succeed(site, "backup", tmp_path / "site.zip")
    succeed(site, "restore", tmp_path / "site.zip")
    with psycopg.connect(url, autocommit=True) as worker:
        assert worker.execute("SELECT count(*) FROM matches_match").fetchone() == (0,)
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            worker.execute("SELECT password FROM accounts_user")


def test_the_command_says_that_sqlite_has_no_roles(tmp_path):
    done = Site(tmp_path).run("worker-role")
    assert done.returncode == 2 and "Only PostgreSQL" in done.stderr
