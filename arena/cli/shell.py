"""The user's shell: what those of Windows leave undone, and commands that can be pasted into it."""

import codecs
import getpass
import glob
import os
import re
import shlex
import sys
from itertools import islice
from pathlib import Path

import typer

from arena.cli.output import BadInput, notice

_NAMES_A_PATH = ("BOT", "FILE", "OUT")
_CTRL_V = "\x16"


def expanded(app: typer.Typer, arguments: list[str]) -> list[str]:
    """With `~` and wildcards filled in, which cmd.exe and PowerShell leave to the program.

    Typer can do this, but to every argument, so that it would rewrite a note or a seed.
    """
    if sys.platform != "win32" or not arguments:
        return arguments
    command = getattr(typer.main.get_command(app), "commands", {}).get(arguments[0])
    options = {
        name: option
        for option in getattr(command, "params", [])
        for name in option.opts
        if name.startswith("-") and not option.is_flag
    }
    result, rest = [], iter(arguments)
    for argument in rest:
        name, is_joined, value = argument.partition("=")
        if name not in options:
            result += _matches(_path(argument))
            continue
        option, values = options[name], [value] if is_joined else list(islice(rest, 1))
        if values and option.metavar in _NAMES_A_PATH:
            path = _path(values[0])
            values = _matches(path) if option.multiple else [path]
        result += [word for value in values for word in (name, value)] or [name]
    return result


def _path(text: str) -> str:
    # Tab completion ends a folder's name with a backslash, which escapes the closing quote.
    path, _, swallowed = text.partition('"')
    if swallowed:
        raise BadInput(f"Leave out the backslash at the end of {path}\\ and try again.")
    return str(Path(path).expanduser()) if re.match(r"~($|[/\\])", path) else path


def _matches(pattern: str) -> list[str]:
    if not re.search(r"[*?]", pattern) or re.match(r"-|/\?$|\w+://", pattern):
        return [pattern]
    # Brackets, unlike the other two, can be part of a name.
    if found := glob.glob(pattern.replace("[", "[[]")):  # noqa: PTH207
        return sorted(found)
    raise BadInput(f"No file matches {pattern}")


def command_line(*words: object) -> str:
    """A command to show, quoted for this system's shells."""
    if sys.platform != "win32":
        return shlex.join(map(str, words))
    # Only cmd.exe sets PROMPT.
    is_cmd = "PROMPT" in os.environ
    line = " ".join(_quoted(str(word), is_cmd) for word in words)
    # PowerShell would take a quoted program for a string to print.
    return f"& {line}" if line.startswith(("'", '"')) and not is_cmd else line


def _quoted(word: str, is_cmd: bool) -> str:
    if re.fullmatch(r"[\w.:/\\+=-]+", word):
        return word
    # Double quotes suit both shells, but PowerShell still reads $ and ` inside them.
    if is_cmd or not re.search(r"[$`]", word):
        return f'"{word}"'
    return "'{}'".format(word.replace("'", "''"))


def arena(*arguments: object) -> str:
    """An `arena` command to show, begun as the user began this one."""
    spec = sys.modules["__main__"].__spec__
    if spec and spec.name == "arena.__main__":
        return command_line(sys.executable, "-m", "arena", *arguments)
    return command_line(os.environ.get("ARENA_COMMAND", "arena"), *arguments)


def ask_secret(prompt: str) -> str:
    """A line of ASCII, typed unseen or piped in."""
    if not sys.stdin.isatty():
        # Windows PowerShell's `>` writes UTF-16.
        line = sys.stdin.buffer.readline(1000).removeprefix(codecs.BOM_UTF16_LE)
        return line.replace(b"\0", b"").decode("utf-8-sig", "replace")
    # The older of Windows' consoles passes that key on.
    while _CTRL_V in (typed := getpass.getpass(prompt)):
        notice("Ctrl-V does not paste here. Paste with a right click.")
    return typed
