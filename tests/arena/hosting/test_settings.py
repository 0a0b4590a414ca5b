import socket
import subprocess
import sys

import pytest

from arena.environment import CHECKOUT, Environment
from benchmarks.harness.site import Site


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ARENA_WORKERS", "many"),
        ("ARENA_URL", "arena.example.org"),
        ("ARENA_SECRET_KEY", "short"),
        ("ARENA_DATA", "/dev/null/data"),
        ("DATABASE_URL", "mysql://user:hunter2@localhost/arena"),
        ("DATABASE_URL", "postgres://user:hunter2@%2Fno%2Fsuch%2Ffolder/arena"),
        ("CELERY_BROKER_URL", "redis://:hunter2@localhost:port"),
        ("CELERY_BROKER_URL", "redis://:hunter2@localhost/arena"),
        ("CELERY_BROKER_URL", "rediss://:hunter2@localhost?ssl_cert_reqs=yes"),
        ("CELERY_BROKER_URL", "rediss://:hunter2@localhost?ssl_ca_certs=/no/such.pem"),
    ],
)
def test_a_bad_setting_is_refused_by_name_in_one_line(tmp_path, name, value):
    done = Site(tmp_path).run("up", "--port", 0, **{name: value})
    assert done.returncode == 2
    (line,) = done.stderr.splitlines()
    assert name in line
    assert "hunter2" not in line


def test_a_taken_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = Site(tmp_path).run("up", "--port", port)
    assert done.returncode == 2
    assert done.stderr == f"arena: Port {port} is taken. Choose another with --port.\n"


def test_the_generated_secret_key_is_kept_and_private(tmp_path):
    env = Environment({"ARENA_DATA": str(tmp_path)})
    assert env.secret_key() == env.secret_key()
    assert (tmp_path / "secret_key").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "command",
    [["check", "--deploy", "--fail-level", "WARNING"], ["makemigrations", "--check", "--dry-run"]],
)
def test_django_finds_nothing_amiss(tmp_path, command):
    env = Site(tmp_path, ARENA_URL="https://arena.example.org").env
    manage = [sys.executable, CHECKOUT / "manage.py", *command]
    done = subprocess.run(manage, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_host_with_more_cores_than_a_worker_may_have_slots_starts(tmp_path):
    script = (
        "import os; os.sched_getaffinity = lambda _: range(384)\n"
        "from arena import environment, settings\n"
        "assert settings.ARENA_WORKERS == min(environment.usable_cores(), 256)"
    )
    subprocess.run([sys.executable, "-c", script], env=Site(tmp_path).env, check=True)
