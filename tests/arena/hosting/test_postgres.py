"""PostgreSQL as people run it: behind PgBouncer, in another time zone, with few rights."""

import os
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import psycopg
import pytest
from django.db import connection, transaction

from benchmarks.harness.servers import PgBouncer, find_program, new_database
from benchmarks.harness.site import Site
from benchmarks.harness.waiting import wait_for
from tests.arena.hosting.uploads import upload, verdict
from tests.arena.operations.test_backup import rows_of, succeed
from tests.bots.referee.matches import SIMPLE
from tests.needs import need, production_only

pytestmark = [pytest.mark.services, production_only]


@pytest.fixture
def database():
    return new_database(os.environ["ARENA_TEST_POSTGRES"])


def execute(database, statement):
    with psycopg.connect(database, autocommit=True) as direct:
        cursor = direct.execute(statement.format(name=direct.info.dbname))
        return cursor.description and cursor.fetchall()


def pooled(database, mode):
    need(find_program("pgbouncer"), "PgBouncer")
    return PgBouncer(database, mode)


@pytest.mark.parametrize("mode", ["session", "transaction"])
def test_a_site_migrates_plays_and_is_backed_up_through_pgbouncer(
    new_site, database, tmp_path, mode
):
    execute(database, "ALTER DATABASE {name} SET timezone = 'Asia/Tokyo'")
    with pooled(database, mode) as pool:
        site = new_site(DATABASE_URL=pool.url, ARENA_OPEN_LADDERS="no-thanks")
        with ThreadPoolExecutor() as parts:
            # Both find an empty database.
            owner, _ = parts.map(site.add_user, ["owner", "teammate"])
        site.serve()
        api = site.client(owner.token)
        bot = upload(api, "simple", SIMPLE)
        uploaded = datetime.fromisoformat(verdict(api, bot)["created_at"])
        assert abs(uploaded - datetime.now(UTC)) < timedelta(hours=1)
        finished = f"matches/?bot={bot}&status=finished&competition=no-thanks"
        wait_for(lambda: api.get(finished).json()["results"], "a match")
        api.get("me/export/").raise_for_status()
        succeed(site, "backup", tmp_path / "site.zip")
        site.stop()
        assert " ERROR " not in site.log, site.log

        succeed(site, "restore", tmp_path / "site.zip", "--replace")
        succeed(site, "backup", tmp_path / "again.zip")
        assert rows_of(tmp_path / "again.zip") == rows_of(tmp_path / "site.zip")
        held = "SELECT 1 FROM pg_locks JOIN pg_database d ON d.oid = database"
        assert not execute(database, f"{held} WHERE locktype = 'advisory' AND datname = '{{name}}'")


def test_a_worker_plays_under_its_role_through_pgbouncer(new_site, database):
    site = new_site(DATABASE_URL=database, ARENA_OPEN_LADDERS="no-thanks", ARENA_LADDER="off")
    site.serve("web")
    api = site.client(site.add_user("owner").token)
    as_worker = site.run("worker-role").stdout.partition("DATABASE_URL=")[2].strip()
    with pooled(as_worker, "transaction") as pool:
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            execute(pool.url, "SELECT password FROM accounts_user")
        site.env["DATABASE_URL"] = pool.url
        site.start("worker")
        assert verdict(api, upload(api, "simple", SIMPLE))["status"] == "ready"
        site.stop()
    assert " ERROR " not in site.log, site.log


def refusal(site):
    done = site.run("adduser", "owner")
    assert (done.returncode, "Traceback" in done.stderr) == (2, False), done.stderr
    assert "DATABASE_URL" in done.stderr
    return done.stderr


def test_statement_pooling_is_refused_by_name(database, tmp_path):
    with pooled(database, "statement") as pool:
        assert "statement pooling" in refusal(Site(tmp_path, DATABASE_URL=pool.url))


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("REVOKE CREATE ON SCHEMA public FROM PUBLIC", "permission denied for schema public"),
        ("ALTER DATABASE {name} SET default_transaction_read_only = on", "read-only"),
    ],
)
def test_a_database_that_cannot_be_written_is_refused_by_name(database, tmp_path, statement, cause):
    execute(database, "CREATE ROLE {name} LOGIN")
    execute(database, statement)
    as_guest = database.replace("//arena@", f"//{database.rpartition('/')[2]}@")
    assert cause in refusal(Site(tmp_path, DATABASE_URL=as_guest))


@pytest.mark.parametrize(("operators", "applied"), [("0", "1min"), ("5min", "5min")])
def test_a_transaction_may_not_stand_idle_for_ever(transactional_db, operators, applied):
    def limit():
        with connection.cursor() as cursor:
            cursor.execute("SHOW idle_in_transaction_session_timeout")
            return cursor.fetchone()[0]

    connection.cursor().execute("SET idle_in_transaction_session_timeout = %s", [operators])
    with transaction.atomic():
        assert limit() == applied
    # Behind a pool, the connection's next user is a stranger.
    assert limit() == operators
    connection.close()


def test_queries_are_not_compiled(transactional_db):
    with connection.cursor() as cursor:
        cursor.execute("SELECT setting, source FROM pg_settings WHERE name = 'jit'")
        assert cursor.fetchone() == ("off", "session")
