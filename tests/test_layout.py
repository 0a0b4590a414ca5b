"""One name serves a job in the package, its pages, its API, its templates and its tests."""

import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def names(folder, pattern="*"):
    found = (path for path in (ROOT / folder).glob(pattern) if not path.name.startswith("_"))
    # A folder that holds only bytecode is left over from another checkout.
    found = (path for path in found if path.is_file() or any(path.glob("[!_]*")))
    return {path.stem.removeprefix("test_") for path in found}


JOBS = names("arena") | {"games"}
REQUESTS = "urls paging static"
PAGES = "context edit_forms home local_time markup parameters repeats templatetags"


@pytest.mark.parametrize(
    ("folder", "pattern", "others"),
    [
        ("arena/web", "*", f"{REQUESTS} {PAGES}"),
        ("arena/api", "*", f"{REQUESTS} authentication config inputs parsers schema throttling"),
        ("templates", "*/", "account allauth home parts"),
        ("tests/arena", "*", "routes"),
    ],
)
def test_what_belongs_to_a_job_has_its_name(folder, pattern, others):
    assert names(folder, pattern) - JOBS == set(others.split()) - JOBS


def test_the_docs_show_the_layers_that_are_checked():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    (layers,) = (each["layers"] for each in contracts["contracts"] if "containers" in each)
    table = (ROOT / "docs/architecture.md").read_text().split("| In `arena/`")[1].split("\n\n")[0]
    cells = [row.split("|")[1] for row in table.splitlines()[2:]]
    assert [" | ".join(re.findall(r"`(\w+)", cell)) for cell in cells] == layers
