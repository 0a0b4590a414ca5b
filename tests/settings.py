"""The product's settings, on a scratch data folder and, if asked, on throwaway servers."""

import atexit
import contextlib
import os
import tempfile

from benchmarks.harness.servers import Postgres, Redis
from benchmarks.harness.site import FEWER_LADDERS, without_site_settings

_cleanup = contextlib.ExitStack()
_owner = os.getpid()
atexit.register(lambda: os.getpid() == _owner and _cleanup.close())

for _name in os.environ.keys() - without_site_settings(os.environ).keys():
    if not _name.startswith(("ARENA_TEST_", "DJANGO_")):
        del os.environ[_name]
os.environ["ARENA_DATA"] = _cleanup.enter_context(tempfile.TemporaryDirectory(prefix="arena-test-"))
os.environ["ARENA_API_RATE"] = "0"
os.environ["ARENA_OPEN_LADDERS"] = FEWER_LADDERS
os.environ["OPENBLAS_NUM_THREADS"] = "1"
# Playwright's synchronous API runs an event loop in the test's own thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

if os.environ.get("ARENA_TEST_SERVICES") == "production":
    # The first process starts the server; pytest-xdist's workers inherit its address.
    if "ARENA_TEST_POSTGRES" not in os.environ:
        os.environ["ARENA_TEST_POSTGRES"] = _cleanup.enter_context(Postgres()).url
    os.environ["DATABASE_URL"] = os.environ["ARENA_TEST_POSTGRES"]
    os.environ["CELERY_BROKER_URL"] = _cleanup.enter_context(Redis()).url

from arena.settings import *  # noqa: E402, F403
from arena.settings import ALLOWED_HOSTS, ARENA_DATA, DATABASES  # noqa: E402

ALLOWED_HOSTS.append("testserver")
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise each new test client lists every static file. Live sites keep the real setting.
WHITENOISE_AUTOREFRESH = True
DATABASES["default"]["CONN_MAX_AGE"] = 0
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, not memory: locking must behave as it does for users.
    DATABASES["default"]["TEST"] = {"NAME": str(ARENA_DATA / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
