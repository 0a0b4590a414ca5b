"""`arena new-game` and `arena add-game`, and the lesson that is built on them."""

import re
import shlex
import shutil
import subprocess
import sysconfig
import venv
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from arena.cli.authoring import changes, examining, names, scaffold
from arena.cli.output import BadInput
from arena.environment import CHECKOUT
from games import four_in_a_row, registry, reversi
from games.conformance import check_game

BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


@pytest.fixture
def shell(tmp_path):
    """Runs a line in a new environment, which borrows this one's packages and has no pip itself."""
    venv.create(tmp_path / "env")
    (packages,) = tmp_path.glob("env/lib/*/site-packages")
    borrowed = sysconfig.get_path("purelib")
    (packages / "borrowed.pth").write_text(f"import site; site.addsitedir({borrowed!r})\n")
    python = str(tmp_path / "env/bin/python")
    programs = {"arena": [python, "-P", "-m", "arena.cli"], "python": [python], "cp": ["cp"]}

    def run(line):
        program, *arguments = shlex.split(line)
        command = programs[program] + arguments
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


def edit(file, old, new):
    assert file.read_text().count(old) == 1, old
    file.write_text(file.read_text().replace(old, new))


def follow(kind, file, text, shell):
    """Does what a block of the lesson tells its reader to do."""
    lines = text.splitlines(keepends=True)
    if kind == "python":
        assert " ".join(text.split()) in " ".join(file.read_text().split())
    elif kind == "diff":
        edit(file, *("".join(each[1:] for each in lines if each[0] != sign) for sign in "+-"))
    elif kind == "sh":
        for line in lines:
            done = shell(line)
            assert done.returncode == 0, done.stdout + done.stderr
    elif kind == "console":
        done = shell(lines[0].removeprefix("$ "))
        assert done.returncode == ("Failed" in text), done.stdout + done.stderr
        assert ("Warning" in done.stderr) == ("Warning" in text), done.stderr
        for line in lines[1:]:
            assert line.strip() in done.stdout + done.stderr


def test_the_lesson_works_as_written(shell, tmp_path):
    for kind, name, text in BLOCK.findall((CHECKOUT / "docs/adding-a-game.md").read_text()):
        if "rules_1.py" in text:
            assert shell("arena play huddle house:guide house:guide --games 4 --records old").stdout
        follow(kind, tmp_path / name, text, shell)
        if "Failed" in text:
            still_open = "import huddle; assert 'sealed_moves' not in vars(huddle.State)"
            assert shell(f"python -c {still_open!r}").returncode == 0

    own_tests = "import runpy; tests = runpy.run_path('huddle/tests/test_conformance.py'); "
    own_tests += "tests['test_the_smallest_and_largest_boards_conform']()"
    assert shell(f"python -c {own_tests!r}").stderr == ""
    shutil.rmtree(tmp_path / "huddle")
    assert shell("arena replay old").returncode == 0
    assert "already a game huddle" in shell("arena new-game huddle").stderr


def test_the_reference_starts_a_game(capsys):
    blocks = BLOCK.findall((CHECKOUT / "docs/game-reference.md").read_text())
    (script,) = (text for _, _, text in blocks if "game.start" in text)
    exec(script, {})
    assert re.fullmatch(r"\[\d+, \d+\] \[\d, \d\]\n", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        *[(bad, "cannot name a game") for bad in ("Go", "a_b", "a--b", "../up", "", "é", "a" * 51)],
        *[(taken, "built-in game") for taken in ("no-thanks", "reversi")],
        *[
            (used, "already has a module")
            for used in ("random", "numpy", "games", "rest-framework")
        ],
        ("mine", "already exists"),
    ],
)
def test_a_name_that_cannot_be_used_is_refused_and_nothing_is_written(arena, name, words):
    Path("mine").mkdir()
    ended = arena("new-game", name)
    assert (ended.status, list(Path().rglob("*"))) == (2, [Path("mine")])
    assert words in ended.err


@pytest.mark.parametrize(("name", "module"), [("3-up", "game_3_up"), ("pass", "game_pass")])
def test_a_name_that_python_cannot_import_gets_a_module_that_it_can(arena, name, module):
    assert arena("new-game", name).status == 0
    assert f'{name} = "{module}:GAME"' in Path(name, "pyproject.toml").read_text()
    assert f"from {module} import" in Path(name, module, "house/starter.py").read_text()


def test_a_game_may_not_replace_a_package_that_is_no_game():
    with pytest.raises(BadInput, match="pyyaml is installed, and is no game"):
        names.check_package_is_free("pyyaml")


@pytest.mark.parametrize(
    ("folder", "old", "new", "words"),
    [
        ("absent", "", "", "There is no folder absent"),
        (".", "", "", "no pyproject.toml"),
        ("mine/mine", "", "", "Name the folder above"),
        ("mine", "[project]", "[project", "pyproject.toml cannot be read"),
        ("mine", "botarena.games", "other.things", "is no game"),
        ("mine", 'mine = "mine:GAME"', 'reversi = "mine:GAME"', "built-in game"),
    ],
)
def test_a_folder_that_cannot_be_added_is_refused(arena, folder, old, new, words):
    arena("new-game", "mine")
    if old:
        edit(Path("mine/pyproject.toml"), old, new)
    ended = arena("add-game", folder)
    assert ended.status == 2
    assert words in ended.err


@pytest.fixture
def examine(tmp_path, monkeypatch, request):
    """Examines a new game after one edit. Each has its own name, since imports are kept."""
    name = f"flawed{request.node.callspec.indices['file']}"
    scaffold.write(name, tmp_path / name)
    monkeypatch.syspath_prepend(tmp_path / name)
    monkeypatch.setitem(registry._BUILT_IN, name, f"{name}:GAME")
    monkeypatch.setattr(examining, "check_game", partial(check_game, seeds=1))

    def run(file, old, new):
        edit(tmp_path / name / name / file, old, new)
        examining.examine(name, tmp_path, sandboxed=False)

    return run


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("rules.py", "class View(games.View):", "class View(games.View)", r'rules.py", line 10'),
        ("rules.py", "self.place(move)", "self.plaice(move)", r"(?s)rules.py.*in step.*plaice"),
        ("rules.md", "`size`", "size", "does not explain `size`"),
        ("drawing.py", ".board()", ".bored()", r"(?s)drawing.py.*in pieces.*bored"),
        ("drawing.py", "view.legal_actions", "view.legal_actions[1:]", "but see: a1"),
        ("__init__.py", '"house"', '"hose"', "house_folder.*is not there"),
    ],
)
def test_a_flaw_is_reported_with_its_place(examine, file, old, new, words):
    with pytest.raises(examining.Failed, match=words):
        examine(file, old, new)


def test_a_house_bot_that_faults_stops_the_install(shell, tmp_path):
    scaffold.write("mine", tmp_path / "mine")
    edit(tmp_path / "mine/mine/__init__.py", "default=5", "default=3")
    (tmp_path / "mine/mine/house/guide.py").write_text("def act(view):\n    return 'z9'\n")
    done = shell("arena add-game mine")
    assert done.returncode == 1
    assert re.search("The house bot guide: .*z9", done.stdout)
    assert not list(tmp_path.glob("env/lib/*/site-packages/*mine*"))


SAME = four_in_a_row.GAME
OTHER = replace(SAME, state=reversi.State, options=reversi.GAME.options)


@pytest.mark.parametrize(
    ("installed", "added", "words"),
    [
        (SAME, replace(SAME, title="Plot Four"), None),
        (SAME, OTHER, "`rules` is still 1"),
        (SAME, replace(OTHER, rules=2), "not in `earlier_rules`"),
        (SAME, replace(OTHER, rules=2, earlier_rules=(SAME,)), None),
        (SAME, replace(OTHER, rules=2, earlier_rules=(OTHER,)), "play differently from"),
        (replace(SAME, opening=None), SAME, "default of opening has changed"),
        (replace(SAME, rules=2), SAME, "gone down from 2 to 1"),
    ],
)
def test_an_update_warns_of_what_it_would_do_to_stored_games(installed, added, words):
    warning = changes.warning(added, changes.behaviour(installed))
    assert words in warning if words else warning is None
