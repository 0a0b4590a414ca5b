"""Files that a bot could not write, or could not find."""

import errno
import posixpath
import re
import unicodedata
from collections.abc import Iterable

from bots.match import Failure
from bots.submission import Submission
from bots.submission.names import is_litter, listed, shown

_WRITES = re.compile(
    r"""(?:, *|mode *= *|\.open\()["'](?:[wax][bt]?\+?b?|r[bt]?\+b?)["']"""
    r"|\b(?:write_text|write_bytes|save|savez\w*|savetxt|tofile|dump|to_csv|to_pickle|to_json"
    r"|mkdir|makedirs|touch|unlink|rmtree|rmdir|copyfile|tempfile)\b"
    r"|\bos\.(?:remove|rename|replace)\b"
)
_LOGGING = re.compile(r"logging[/\\](__init__|config|handlers)\.py")
_ABSOLUTE = re.compile(r"[/\\~]|[A-Za-z]:")
# What Python makes of "data\new.txt", and the like.
_ESCAPED = {
    ord(char): f"/{letter}" for char, letter in zip("\a\b\f\n\r\t\v", "abfnrtv", strict=True)
}
_ESCAPED |= {code: f"/{code}" for code in range(1, 7)} | {ord("\\"): "/"}
_DATABASE_ERRORS = ("unable to open database", "access permission denied", "disk I/O error")

_NO_WRITING = "A bot can read the files uploaded with it, and can write none."
_SLASHES = 'Write paths with forward slashes, as in "data/table.txt": they work on every system.'


def remedy(failure: Failure, path: str | None, submission: Submission) -> str:
    is_bad_escape = failure.exception == "SyntaxError" and "unicodeescape" in failure.message
    if is_bad_escape or failure.message.startswith("embedded null"):
        return (
            f"A backslash in a string begins an escape, such as \\n. {_SLASHES} Put the file in "
            "a zip with the bot, and leave out the folders of your own computer."
        )
    if failure.exception == "OperationalError" and not path:
        return _database(failure)
    if path is None and failure.exception not in ("FileNotFoundError", "PermissionError"):
        return ""
    # From the bot's own line onwards, since a caller's may say `save` for other reasons.
    code = failure.traceback.rpartition(f", line {failure.line},")[2].rstrip().rpartition("\n")[0]
    if _LOGGING.search(code):
        return (
            f"{_NO_WRITING} Use print(), or logging with no file: take out filename= or the "
            "FileHandler. What the bot prints is kept in its log, which you can read in replays."
        )
    if re.search(r"shelve\.py|dbm[/\\]", code):
        return (
            f"{_NO_WRITING} shelve and dbm do not work at all. Use a dict, and upload what it "
            "starts with as a JSON or pickle file."
        )
    is_refused = f"[Errno {errno.EACCES}]" in failure.message
    if _WRITES.search(code) or (path and is_refused and not _ABSOLUTE.match(path)):
        return (
            f"{_NO_WRITING} Use print() for a log, and a global variable to remember things "
            'during a match. Put code that trains and saves under `if __name__ == "__main__":`.'
        )
    if failure.exception == "OperationalError" and path:
        return f'{_missing(path, submission)} A new database can be only ":memory:".'
    return _missing(path, submission) if path else ""


def _database(failure: Failure) -> str:
    if "readonly database" in failure.message:
        return (
            f"{_NO_WRITING} To change a database while it plays, copy it first: "
            '`copy = sqlite3.connect(":memory:")`, then `connection.backup(copy)`.'
        )
    if failure.message.endswith("-wal"):
        return "Close every program that has the database open, and then make the zip again."
    if failure.message.startswith(_DATABASE_ERRORS):
        return (
            "Put the database in a zip with the bot, and open it with sqlite3.connect(), by "
            "relative path and outside any `try`. It can be read, but not changed or attached."
        )
    return ""


def _missing(path: str, submission: Submission) -> str:
    wanted = _parts(path.translate(_ESCAPED))
    home = posixpath.dirname(submission.entry)
    files = [name for name in submission.files if name != submission.entry]
    folders = {posixpath.dirname(name) for name in files} - {"", home}
    if near := _nearest(wanted, [*files, *folders]):
        right = "/".join(_way(home, near))
        if right == path:
            return ""
        return f'The bot has {shown(right)}, so open it as "{right}". {_difference(path, right)}'
    if near := _nearest(wanted, submission.left_out):
        return (
            f"{shown(near)} was left out, because it lies outside the folder of "
            f"{shown(posixpath.basename(submission.entry))}. Move it into that folder, and open "
            "it by its path from there."
        )
    if any(map(is_litter, wanted)):
        return "Names that begin with a dot are left out of a bot. Rename the file or its folder."
    data = [name for name in files if not name.endswith(".py")]
    return (
        "A bot can read only the files uploaded with it. Put data files in a zip with the bot, "
        f"and open them by relative path. This one has {listed(data) or 'no data files'}."
    )


def _parts(path: str) -> list[str]:
    parts = unicodedata.normalize("NFC", path).casefold().split("/")
    return [part.strip() for part in parts if part not in ("", ".", "..")]


def _way(folder: str, path: str) -> list[str]:
    return posixpath.relpath(f"/{path}", f"/{folder}").split("/") if folder else [path]


def _nearest(wanted: list[str], paths: Iterable[str]) -> str | None:
    """The one with the same name, or failing that the same stem, and most of the same folders."""

    def stem(name: str) -> str:
        # Browsers number a second download, and Windows hides endings, so that people double them.
        return re.sub(r" ?\(\d+\)$|[ _-]", "", name.partition(".")[0])

    def likeness(path: str) -> tuple[bool, int, int]:
        parts = _parts(path)
        return parts[-1] == wanted[-1], len(set(parts) & set(wanted)), -len(parts)

    if not wanted or not (name := stem(wanted[-1])):
        return None
    alike = [
        path
        for path in sorted(paths)
        if stem(posixpath.basename(path).casefold()) == name
        and path.endswith(".py") == wanted[-1].endswith(".py")
        and ("." in posixpath.basename(path) or "." not in wanted[-1])
    ]
    return max(alike, key=likeness, default=None)


def _difference(path: str, right: str) -> str:
    if _ABSOLUTE.match(path):
        return "The folders of your own computer or of Colab are not on the site."
    if not path.isprintable():
        return f"A backslash in a string begins an escape, such as \\n. {_SLASHES}"
    if "\\" in path:
        return f"The site runs Linux, where a backslash does not separate folders. {_SLASHES}"
    if path.casefold().removeprefix("./") == right.casefold():
        return "The site runs Linux, where upper and lower case differ."
    if posixpath.basename(path) == posixpath.basename(right):
        return "Paths start from the folder of the file that plays."
    return "If that is another file, put the one that is missing in the zip."
