"""Code that the bot has, but not where or as it looks for it."""

import posixpath
from collections.abc import Iterable

from bots.match import Failure
from bots.submission import Submission
from bots.submission.entry import defines_act
from bots.submission.names import listed, shown


def remedy(failure: Failure, submission: Submission) -> str:
    if failure.module and (advice := _misplaced(failure.module.rpartition(".")[2], submission)):
        return advice
    if failure.exception == "ImportError" and "relative import" in failure.message:
        return (
            "An import that begins with a dot needs the package around this file. Upload a zip "
            "of the package's whole folder, or put all the code in this one file."
        )
    return _other_entry(failure, submission)


def _misplaced(name: str, submission: Submission) -> str:
    home = posixpath.dirname(submission.entry)
    for path in _modules_like(name, submission.files):
        folder, own = posixpath.split(path)
        if own != name:
            return (
                f"The bot has {shown(path)}, so import it as {shown(own)}: upper and lower case "
                "differ in a module's name."
            )
        if folder != home and folder.startswith(home):
            dotted = path.removeprefix(home).strip("/").replace("/", ".")
            return f"The bot has that in the folder {shown(folder)}. Import it as {shown(dotted)}."
    for path in submission.files:
        if path.endswith((".so", ".pyd")) and posixpath.basename(path).partition(".")[0] == name:
            return (
                f"{shown(path)} is compiled code. It loads only if it was built for the site's "
                "system and Python, and some sites load none. Write that module in Python."
            )
    for path in _modules_like(name, submission.left_out):
        return (
            f"{shown(path)} was left out, because it lies outside the folder of "
            f"{shown(posixpath.basename(submission.entry))}. Move it into that folder."
        )
    return ""


def _modules_like(name: str, files: Iterable[str]) -> list[str]:
    """The paths, without .py, of modules and packages of this name in any letter case."""
    sources = [path.removesuffix(".py") for path in files if path.endswith(".py")]
    paths = {*sources, *map(posixpath.dirname, sources)} - {""}
    return sorted(path for path in paths if posixpath.basename(path).lower() == name.lower())


def _other_entry(failure: Failure, submission: Submission) -> str:
    entry = submission.entry
    # A script that tries the bot out fails in its own ways before it is found to have no act.
    is_driver = posixpath.basename(entry).lower() == "main.py" and failure.file == entry
    if failure.stage != "load" or not (failure.cause == "no-act" or is_driver):
        return ""
    with_act = [
        path
        for path, code in submission.files.items()
        if path.endswith(".py") and defines_act(code)
    ]
    if not with_act or entry in with_act or failure.exception == "SyntaxError":
        return ""
    if failure.cause == "no-act":
        return (
            f"{shown(entry)} was taken as the bot, but act is defined in {listed(with_act)}. "
            f"Leave {shown(entry)} out, and name the file that should play bot.py."
        )
    return (
        f"{shown(entry)} was taken as the bot. If it only tries out {listed(with_act)}, leave it "
        "out, or name the file that should play bot.py. Otherwise mend that line."
    )
