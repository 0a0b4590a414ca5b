import contextlib
import fcntl
import gc
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings
from xdist.scheduler import LoadFileScheduling

from benchmarks.harness.servers import Redis, new_database
from benchmarks.harness.site import Site
from tests.needs import need

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
SERVICE_FIXTURES = {"db", "transactional_db", "live_server", "new_site", "live_site", "client"}
# These are dear, and test nothing that depends on the kind of database or broker.
ON_SQLITE_ONLY = (
    "tests/arena/cli/",
    "tests/arena/hosting/test_up.py::test_behind_a_tls_proxy",
    "tests/arena/hosting/test_up.py::test_parts_that_die",
    "tests/arena/kit/",
    "tests/games/",
    "tests/sandbox/",
)
# CI has a time limit. With ARENA_TEST_SHORT, a run leaves out these dear tests of what seldom
# changes, or what the other run also shows.
_BACKUP = "tests/arena/operations/test_backup.py::test_a_"
_ON_WINDOWS = "tests/windows/test_commands.py::test_"
NOT_IN_SHORT_RUN = (
    "tests/arena/cli/test_demo.py",
    "tests/arena/hosting/test_faults.py",
    "tests/arena/hosting/test_up.py::test_parts_that_die",
    "tests/arena/routes/test_fuzzing.py",
    f"{_BACKUP}live_sqlite_site",
    *(f"{_BACKUP}released_versions_backup_opens_whole[1.{minor}" for minor in range(5)),
    *(
        f"{_ON_WINDOWS}{start}"
        for start in ("what_new", "wildcards", "a_zip", "the_other", "a_certificate")
    ),
    "tests/windows/test_processes.py::test_a_quick_bot",
    "tests/windows/test_processes.py::test_no_bot_outlives",
)
# On PostgreSQL and Redis it has only these.
IN_SHORT_PRODUCTION_RUN = (
    "tests/arena/api/",
    "tests/arena/competitions/",
    "tests/arena/hosting/test_faults.py",
    "tests/arena/matches/",
    "tests/arena/operations/test_worker_role.py",
    "tests/arena/routes/test_fuzzing.py",
    "tests/arena/routes/test_roles.py::test_each_route",
    "tests/arena/standings/",
    f"{_BACKUP}live_sqlite_site",
    f"{_BACKUP}released_versions_backup_opens_whole[1.0]",
)
SLOW_FIXTURES = {"new_site", "live_site", "browser"}
WINDOWS = "tests/windows/"


class Scheduling(LoadFileScheduling):
    def _split_scope(self, nodeid):
        """The tests on Windows share one installation, and so one process."""
        return WINDOWS if nodeid.startswith(WINDOWS) else super()._split_scope(nodeid)


def pytest_xdist_make_scheduler(config, log):
    return Scheduling(config, log) if config.getvalue("dist") == "loadfile" else None


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if "ARENA_TEST_POSTGRES" in os.environ:
        keep(config, items, uses_services)
    if os.environ.get("ARENA_TEST_SHORT"):
        keep(config, items, is_in_short_run)
    # Slow files go first, so that no process is left with one when the others have ended.
    slow = {item.path for item in items if is_slow(item)}
    items.sort(key=lambda item: (not item.nodeid.startswith(WINDOWS), item.path not in slow))
    # All that is imported stays, so looking through it for garbage is wasted time.
    gc.freeze()
    gc.set_threshold(20_000)


def is_slow(item):
    return item.get_closest_marker("services") or SLOW_FIXTURES & set(item.fixturenames)


def uses_services(item):
    """Pages are tested on PostgreSQL and Redis without a browser."""
    marked = item.get_closest_marker("django_db") or item.get_closest_marker("services")
    stores = marked or SERVICE_FIXTURES & set(item.fixturenames)
    return stores and not ("browser" in item.fixturenames or item.nodeid.startswith(ON_SQLITE_ONLY))


def is_in_short_run(item):
    if "ARENA_TEST_POSTGRES" in os.environ:
        return item.nodeid.startswith(IN_SHORT_PRODUCTION_RUN)
    return not item.nodeid.startswith(NOT_IN_SHORT_RUN)


def keep(config, items, is_wanted):
    kept, rest = [], []
    for item in items:
        (kept if is_wanted(item) else rest).append(item)
    config.hook.pytest_deselected(items=rest)
    items[:] = kept


@pytest.fixture(autouse=True)
def same_deals_each_time(request, monkeypatch):
    """For matches queued in this process, so that no test of a result passes only by luck."""
    seeded = SimpleNamespace(token_bytes=random.Random(request.node.name).randbytes)
    monkeypatch.setattr("arena.matches.queue.secrets", seeded)


@pytest.fixture(scope="session")
def referee():
    from bots.referee import Referee

    with Referee() as referee:
        yield referee


def _user(name, **fields):
    from arena.accounts.models import User

    return User.objects.create_user(name, password="correct horse", **fields)


@pytest.fixture
def owner(db):
    return _user("owner")


@pytest.fixture
def teammate(db):
    return _user("teammate")


@pytest.fixture
def outsider(db):
    return _user("outsider")


@pytest.fixture
def organiser(db):
    return _user("organiser", is_organiser=True)


@pytest.fixture
def run_jobs(db, referee):
    """Does in this process what scheduler and worker do, with the real sandbox, until idle.

    Ladders are not filled unless `ladder=True`, which needs an `until` to end.
    """
    from arena.jobs.heartbeat import Heartbeat
    from arena.jobs.playing import play_next
    from arena.jobs.scheduler import steps
    from arena.ladders.matchmaking import fill_all
    from arena.matches.models import Match
    from arena.matches.workers import report_alive

    def run(*, until=None, ladder=False):
        idle = 0
        for _ in range(5000):
            report_alive("test", 1, referee.mode)
            for step in steps():
                if not step.every and (ladder or step.run is not fill_all):
                    step.run()
            if until() if until else idle == 2:
                return
            busy = play_next(referee, Heartbeat("test"))
            idle = 0 if busy else idle + 1
            assert not list(Match.objects.exclude(error="").values_list("error", flat=True))
            assert idle < 20, "Nothing is left to do, and the condition does not hold"
        raise AssertionError("The jobs never ended")

    return run


@pytest.fixture(scope="session")
def migrated(tmp_path_factory, worker_id):
    """A file with an empty SQLite database, or the name of one on PostgreSQL, to start sites from.

    Migrating takes several seconds, so all the test processes share one.
    """
    base = tmp_path_factory.getbasetemp()
    site = Site((base if worker_id == "master" else base.parent) / "migrated")
    with (site.folder / "made").open("a+") as made:
        fcntl.flock(made, fcntl.LOCK_EX)
        made.seek(0)
        if not (name := made.read()):
            name = str(site.data / "arena.sqlite3")
            if server := os.environ.get("ARENA_TEST_POSTGRES"):
                site.env["DATABASE_URL"] = new_database(server)
                name = site.env["DATABASE_URL"].rpartition("/")[2]
            manage = Path(__file__).parents[1] / "manage.py"
            subprocess.run([sys.executable, manage, "migrate", "-v0"], env=site.env, check=True)
            made.write(name)
    return name


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings, migrated):
    """Each process's test database starts as a copy of the migrated one."""
    from django.db import connection

    if connection.vendor == "sqlite":
        shutil.copy(migrated, connection.settings_dict["TEST"]["NAME"])
    else:
        connection.settings_dict["TEST"]["TEMPLATE"] = migrated


@pytest.fixture(scope="session")
def django_db_keepdb():
    """Or Django would delete that copy. The folder or the server that holds it is thrown away."""
    return True


@contextlib.contextmanager
def scratch_site(folder, template, **variables):
    with contextlib.ExitStack() as cleanup:
        defaults = {"ARENA_WORKERS": "1", "ARENA_WEB_PROCESSES": "1", "ARENA_API_RATE": "0"}
        if server := os.environ.get("ARENA_TEST_POSTGRES"):
            defaults["DATABASE_URL"] = new_database(server, template)
            defaults["CELERY_BROKER_URL"] = cleanup.enter_context(Redis()).url
        elif template:
            (folder / "data").mkdir(mode=0o700)
            shutil.copy(template, folder / "data")
        yield cleanup.enter_context(Site(folder, **defaults | variables))


@pytest.fixture
def new_site(tmp_path_factory, migrated):
    """Makes sites with the given environment variables. `serve()` starts one.

    One that is `bare` has no tables yet.
    """
    with contextlib.ExitStack() as cleanup:
        yield lambda bare=False, **variables: cleanup.enter_context(
            scratch_site(tmp_path_factory.mktemp("site"), None if bare else migrated, **variables)
        )


@pytest.fixture(scope="module")
def live_site(request, tmp_path_factory, migrated):
    """A real `arena up`, shared by a module's tests. Its `SITE_SETTINGS` add variables."""
    variables = getattr(request.module, "SITE_SETTINGS", {})
    with scratch_site(tmp_path_factory.mktemp("site"), migrated, **variables) as site:
        site.serve()
        yield site
    assert "Traceback" not in site.log, site.log


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    found = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    path = need(next(filter(None, found), None), "Chromium")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """Fails the test on any console error."""
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    context = browser.new_context(viewport={"width": 1440, "height": 900}, locale="en-US")
    context.set_default_timeout(60_000)
    page = context.new_page()
    errors = []
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    page.on("pageerror", lambda error: errors.append(str(error)))
    yield page
    before_closing = list(errors)
    context.close()
    assert before_closing == []
