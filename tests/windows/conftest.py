"""One site with a plug-in game, and one Windows on which its line has been pasted."""

import shutil
import tempfile
from pathlib import Path

import pytest

from tests.conftest import scratch_site
from tests.games.plug_ins import install_example
from tests.windows.laptops import WindowsLaptop


@pytest.fixture(scope="package")
def site(tmp_path_factory, migrated):
    """Only its web server runs."""
    packages = install_example(tmp_path_factory.mktemp("packages"))
    settings = {"PYTHONPATH": str(packages), "ARENA_OPEN_LADDERS": "kuhn-poker"}
    with scratch_site(tmp_path_factory.mktemp("site"), migrated, **settings) as site:
        site.serve("web")
        yield site
    assert "Traceback" not in site.log, site.log


@pytest.fixture(scope="package")
def install(site):
    def paste_the_line(laptop, system, tool):
        with site.client() as api:
            line = api.get("kit/").json()["lines"][system][tool]
        ended = laptop.paste(line, then="arena games")
        assert "kuhn-poker: " in ended.out, ended
        return laptop

    return paste_the_line


@pytest.fixture(scope="package")
def installed_windows(tmp_path_factory, install):
    with WindowsLaptop(tmp_path_factory.mktemp("windows") / "wine").switched_on() as laptop:
        yield install(laptop, "windows", "pip")


@pytest.fixture
def windows(installed_windows):
    """In an empty folder, and with no temporary files."""
    laptop = installed_windows
    shutil.rmtree(laptop.temp)
    laptop.temp.mkdir()
    laptop.folder = Path(tempfile.mkdtemp(prefix="Année 1 ", dir=laptop.profile))
    return laptop
