"""What is done for the shells of Windows. tests/windows has cmd.exe itself, but no PowerShell."""

import getpass
import sys
from types import SimpleNamespace

import pytest

from arena.cli import shell
from arena.cli.main import build_app
from arena.cli.output import BadInput


@pytest.fixture(autouse=True)
def windows(monkeypatch, tmp_path):
    monkeypatch.setattr(shell, "sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))
    monkeypatch.delenv("PROMPT", raising=False)
    monkeypatch.setenv("HOME", "/home")
    monkeypatch.chdir(tmp_path)
    for name in ("b.py", "a[1].py"):
        (tmp_path / name).touch()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("play g *.py a[1].p? ~ ~$a.py", "play g a[1].py b.py a[1].py /home ~$a.py"),
        (
            "play g --watch ~/a --records=~/r --html",
            "play g --watch /home/a --records /home/r --html",
        ),
        ("compare g --against *.py", "compare g --against a[1].py --against b.py"),
        ('submit g bot" --note * --name=~', "submit g bot --note * --name ~"),
        ('submit g b.py --note "a"b', 'submit g b.py --note "a"b'),
        ("login http://localhost/?a --token ~", "login http://localhost/?a --token ~"),
        ("-?", "-?"),
        ("play /?", "play /?"),
    ],
)
def test_paths_are_filled_in_and_other_text_is_kept(typed, meant):
    words = typed.split()
    assert shell.expanded(build_app(words[0]), words) == meant.split()


@pytest.mark.parametrize(("word", "cause"), [("*.zip", "No file"), ('my bot" --json', "backslash")])
def test_a_path_that_went_wrong_is_explained(word, cause):
    with pytest.raises(BadInput, match=cause):
        shell.expanded(build_app("check"), ["check", "g", word])


@pytest.mark.parametrize(
    ("words", "for_cmd", "for_powershell"),
    [
        (["arena", r"bots\zoë.py", "a,b"], r'arena bots\zoë.py "a,b"', r'arena bots\zoë.py "a,b"'),
        (["arena", "Zoë's $1.py"], '''arena "Zoë's $1.py"''', "arena 'Zoë''s $1.py'"),
        ([r"C:\My bots\python", "-V"], r'"C:\My bots\python" -V', r'& "C:\My bots\python" -V'),
    ],
)
def test_commands_are_quoted_for_the_shell(monkeypatch, words, for_cmd, for_powershell):
    assert shell.command_line(*words) == for_powershell
    monkeypatch.setenv("PROMPT", "$P$G")
    assert shell.command_line(*words) == for_cmd


def test_a_console_that_does_not_paste_on_ctrl_v_is_explained(monkeypatch, capsys):
    answers = iter(["\x16", "key"])
    monkeypatch.setattr(getpass, "getpass", lambda prompt: next(answers))
    shell.sys.stdin = SimpleNamespace(isatty=lambda: True)
    assert shell.ask_secret("Token: ") == "key"
    assert "right click" in capsys.readouterr().err
