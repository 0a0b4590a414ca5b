"""docker-compose.yml, as Compose reads it. No image is built: that takes a Docker engine."""

import json
import os
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from arena.environment import CHECKOUT
from benchmarks.harness.waiting import wait_for
from tests.arena.hosting.uploads import upload, verdict
from tests.bots.referee.matches import SIMPLE
from tests.needs import need, production_only

PASSWORDS = "POSTGRES_PASSWORD=first\nVALKEY_PASSWORD=second\n"


def compose_config(folder, dotenv):
    found = shutil.which("docker-compose") or shutil.which("docker")
    command = [found, *["compose"] * str(found).endswith("docker")]
    works = found and subprocess.run([*command, "version"], capture_output=True).returncode == 0
    need(works, "Docker Compose")
    shutil.copy(CHECKOUT / "docker-compose.yml", folder)
    (folder / ".env").write_text(dotenv)
    env = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}
    return subprocess.run(
        [*command, "config", "--format", "json"],
        cwd=folder,
        env=env,
        capture_output=True,
        text=True,
    )


@pytest.fixture
def services(tmp_path):
    done = compose_config(tmp_path, PASSWORDS)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["services"]


def test_there_are_no_default_passwords(tmp_path):
    for given, missing in [("POSTGRES", "VALKEY"), ("VALKEY", "POSTGRES")]:
        done = compose_config(tmp_path, f"{given}_PASSWORD=given\n")
        assert done.returncode != 0
        assert f"{missing}_PASSWORD" in done.stderr


def test_settings_reach_the_parts_that_use_them_and_no_worker(tmp_path):
    done = compose_config(tmp_path, f"{PASSWORDS}ARENA_MAIL_URL=smtp://mail\nARENA_LADDER=off\n")
    services = json.loads(done.stdout)["services"]
    for setting in ("ARENA_MAIL_URL", "ARENA_LADDER"):
        given = {name for name, service in services.items() if setting in service["environment"]}
        assert given == {"web", "scheduler"}


@pytest.mark.parametrize(
    ("more", "password"), [("", "second"), ("ARENA_WORKER_PASSWORD=own", "own")]
)
def test_a_worker_gets_its_own_role_and_no_other_secret(tmp_path, more, password):
    done = compose_config(tmp_path, f"{PASSWORDS}ARENA_SECRET_KEY=third\n{more}\n")
    services = json.loads(done.stdout)["services"]
    given = services["worker"]["environment"]
    assert given["DATABASE_URL"].startswith(f"postgres://arena_match_worker:{password}@")
    assert services["web"]["environment"]["ARENA_WORKER_PASSWORD"] == password
    assert not [value for value in given.values() if "first" in value or "third" in value]


def test_every_part_is_built_with_the_packages_for_bots(tmp_path):
    done = compose_config(tmp_path, f'{PASSWORDS}ARENA_BOT_PACKAGES="scipy pandas"\n')
    services = json.loads(done.stdout)["services"]
    for part in ("web", "worker", "scheduler"):
        assert services[part]["build"]["args"] == {"ARENA_BOT_PACKAGES": "scipy pandas"}


@pytest.mark.pitfall("privileged container")
def test_every_service_is_unprivileged_and_has_a_health_check(services):
    assert set(services) == {"web", "worker", "scheduler", "postgres", "valkey"}
    assert "\nUSER 10001" in (CHECKOUT / "Dockerfile").read_text()
    for service in services.values():
        assert service["healthcheck"]["test"]
        assert not {"privileged", "cap_add"} & service.keys()
        assert service.get("user") or service["cap_drop"] == ["ALL"]
    # Any of these would stop `--scale worker=N`, or tie the workers to one host.
    assert not {"ports", "container_name", "volumes"} & services["worker"].keys()


@production_only
def test_the_services_commands_and_environment_make_a_working_site(services, new_site):
    site = new_site(bare=True)
    # Only addresses differ from Compose's: this test's own servers, and a folder for each part.
    servers = {name: site.env[name] for name in ("DATABASE_URL", "CELERY_BROKER_URL")}
    site.env = {name: value for name, value in site.env.items() if not name.startswith("ARENA_")}
    checks, database = [], servers["DATABASE_URL"].rpartition("/")[2]
    for number, name in enumerate(["scheduler", "web", "worker", "worker"]):
        program, *arguments = services[name]["command"]
        given = services[name]["environment"]
        assert program == "arena"
        assert [urlsplit(given[url]).hostname for url in servers] == ["postgres", "valkey"]
        own = given | servers | {"ARENA_DATA": str(site.folder / f"host{number}")}
        user = urlsplit(given["DATABASE_URL"]).username.replace("arena_", f"{database}_")
        own["DATABASE_URL"] = own["DATABASE_URL"].replace("//arena@", f"//{user}@")
        if name == "web":
            site.env |= own
            site.serve(*arguments, "--host", "127.0.0.1", "--port", "0")
        else:
            site.start(*arguments, **own)
        checks.append((services[name]["healthcheck"]["test"], site.env | own))

    api = site.client(site.add_user("owner").token)
    bot = upload(api, "simple", SIMPLE)
    assert verdict(api, bot)["status"] == "ready"
    standings = "competitions/no-thanks/standings/"
    wait_for(
        lambda: any(
            row["bot"] == bot and row["games"] for row in api.get(standings).json()["results"]
        ),
        "a rating",
    )

    def healthy():
        port = str(urlsplit(site.url).port)
        for (kind, *words), env in checks:
            words = [word.replace("$$", "$").replace("8000", port) for word in words]
            command = ["sh", "-c", *words] if kind == "CMD-SHELL" else [sys.executable, *words[1:]]
            yield subprocess.run(command, env=env, capture_output=True).returncode == 0

    wait_for(lambda: all(healthy()), "the health checks")
    site.stop()
    for alive in site.folder.glob("host*/*.alive"):
        os.utime(alive, (0, 0))
    assert not any(healthy())
