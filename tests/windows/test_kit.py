"""From an empty environment, through the site's line, to a rated bot in a plug-in game."""

import shutil
import sys
from pathlib import Path

import pytest

from benchmarks.harness.waiting import wait_for
from tests.needs import need
from tests.windows.laptops import WHEELS, Laptop


@pytest.fixture
def linux(tmp_path, install):
    return install(Laptop(tmp_path / "Zoë Müller"), "linux", "pip")


def assert_is_small(laptop):
    assert {"botarena", "numpy"} <= laptop.packages
    assert not {"django", "celery", "psycopg"} & laptop.packages
    assert len(laptop.packages) <= 30, sorted(laptop.packages)


@pytest.mark.parametrize("system", ["linux", "windows"])
def test_from_an_empty_environment_to_a_rated_bot(request, site, system):
    laptop = request.getfixturevalue(system)
    assert_is_small(laptop)
    assert laptop.arena("new", "kuhn-poker", "mon café.py").status == 0
    assert (checked := laptop.arena("check", "kuhn-poker", "mon café.py")).status == 0, checked

    token = f"{site.add_user(system).token}\r\n"
    # As Windows PowerShell saves it.
    typed = token.encode("utf-16" if system == "windows" else "ascii")
    assert f"as {system}" in (login := laptop.arena("login", site.url, typed=typed)).out, login
    assert "To update" not in login.err

    parts = [site.start("worker"), site.start("beat")]
    try:
        sent = laptop.arena(
            "submit", "kuhn-poker", "mon café.py", "--note", "~ *.py %OS%", "--json"
        )
        version = sent.json["version"]
        assert (version["status"], version["note"]) == ("ready", "~ *.py %OS%")
        with site.client() as api:

            def is_rated():
                rows = api.get("competitions/kuhn-poker/standings/").json()["results"]
                return any(row["bot"] == sent.json["bot"] and row["games"] for row in rows)

            wait_for(is_rated, "a rating", every=0.5)
    finally:
        for part in parts:
            part.terminate()
            part.wait()
    status = laptop.arena("status").out
    assert "mon café" in status and "±" in status


def test_the_line_for_uv_installs_the_same(tmp_path, install):
    uv = need(shutil.which("uv", path=Path(sys.executable).parent), "uv")
    laptop = Laptop(tmp_path / "Zoë Müller")
    (tmp_path / "uv").symlink_to(uv)
    offline = f'no-index = true\nfind-links = ["{WHEELS}"]\npython-downloads = "never"\n'
    (laptop.home / "uv.toml").write_text(offline)
    laptop.env["PATH"] += f":{tmp_path}"
    assert_is_small(install(laptop, "linux", "uv"))
