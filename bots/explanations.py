"""A fault in words that a beginner can act on: the cause, the line and the remedy.

Most of a `Failure` is the bot's own text. It only ever chooses among messages for its own author.
They are read in a browser too, so none names a command. `bots.remedies` has the advice that needs
a look at the bot's files.
"""

import errno
import re
import unicodedata

from bots.match import Failure
from bots.protocol import BETWEEN_TURNS

_SYNTAX_ERRORS = ("SyntaxError", "IndentationError", "TabError")
_CODE_POINT = re.compile(r"U\+([0-9A-F]{4})\b")
_LINE = re.compile(r" in [^:]+?, line (\d{1,9})[:.]")
_CURLY_QUOTES = "‘’‚‛“”„‟«»′″´"
_DASHES = "‐‑‒–—−"
_PASTED = "Word processors, slides and chat programs put these in."
_RECURSION = (
    "Look for recursion that goes too deep or never ends, and use a loop there. A higher "
    "sys.setrecursionlimit() does not give it more room."
)
_CANCEL_TIMER = (
    "Cancel the timer before act returns, with signal.setitimer(signal.ITIMER_REAL, 0) in a "
    "`finally`. Or use no timer, and compare time.process_time() with view.time_left."
)
# By the words in which each system names the signal or the crash.
_DEATHS = {
    "segmentation fault|bus error|illegal instruction|stack overflow|access violation": (
        f"{_RECURSION} Other causes are os.abort(), ctypes and compiled code."
    ),
    "alarm clock|timer expired": f"A timer ran out, and no handler was set. {_CANCEL_TIMER}",
    "signal|crashed": "Look for os.abort(), or for a fault in ctypes or compiled code.",
}
_OTHER_SYSTEMS = {"_winapi", "msilib", "msvcrt", "nt", "winreg", "winsound"}
_NEEDING_A_SCREEN = re.compile(r"_?(tkinter|curses|readline|turtle)\b")

_REMEDIES = {
    "no-act": (
        "The bot has no function named act",
        "Define act(view) at the top level of the file: in lower case, not indented, and not "
        'under `if __name__ == "__main__"`, which is not run.',
    ),
    "signature": (
        "A function has the wrong signature",
        "Write `def act(view):`, with exactly one parameter; game_over(view) takes the same.",
    ),
    "input": (
        "The bot calls input() or reads standard input",
        "Nobody is there to type. Take what you need from `view`, and put code for trying the "
        'bot by hand under `if __name__ == "__main__":`.',
    ),
    "exit": (
        "The bot ended its own process",
        "Remove any exit(), quit() or sys.exit(), and return an action instead.",
    ),
    "protocol": (
        "The bot wrote to the referee's channel",
        "Use print() for output, and leave file descriptors alone.",
    ),
    "blocked": (
        "The bot ran out of time by sleeping or waiting",
        "Remove time.sleep() and anything else that waits.",
    ),
    "memory": (
        "The bot went over its memory limit",
        "Keep less data, and look for a list or cache that grows without end.",
    ),
}


def explain(failure: Failure) -> str:
    """Plain text: what went wrong and where, what to do, the traceback and the Python version."""
    cause, detail, remedy = _diagnose(failure)
    headline = f"{cause}{_place(failure)}"
    if detail:
        headline += f": {detail[:500].strip()}"
    lines = [headline if headline.endswith((".", "?", "!")) else f"{headline}."]
    lines.append(failure.remedy or remedy)
    if failure.traceback.strip():
        lines += ["", failure.traceback.rstrip()]
    facts = [_moment(failure)] + ([f"Python {failure.python}"] if failure.python else [])
    return "\n".join([*lines, "", f"Fault: {failure.kind} ({'; '.join(facts)})."])


def line_named(explanation: str) -> int | None:
    """The line of code in the headline of what `explain` gave, which may be all that is stored."""
    found = _LINE.search(explanation.partition("\n")[0])
    return int(found[1]) if found else None


def _place(failure: Failure) -> str:
    if failure.file is None:
        return ""
    return f" in {failure.file}" + (f", line {failure.line}" if failure.line else "")


def _moment(failure: Failure) -> str:
    if failure.stage == "load" or failure.game is None:
        return "while loading"
    if failure.action is None:
        return f"game {failure.game + 1}, in {failure.stage}"
    return f"game {failure.game + 1}, move {failure.action + 1}"


def _diagnose(failure: Failure) -> tuple[str, str, str]:
    """The cause, a detail and the remedy."""
    match failure.cause:
        case "exception" if failure.exception in _SYNTAX_ERRORS:
            return _syntax_error(failure)
        case "exception" if failure.exception == "ImportError" and _needs_screen(failure):
            return "The bot crashed", failure.message, _import_remedy(failure)
        case "exception":
            raised = ": ".join(filter(None, [failure.exception, failure.message]))
            return "The bot crashed", raised, _crash_remedy(failure)
        case "missing-module":
            absent = f"The package or module {failure.module} is not available"
            return absent, "", _import_remedy(failure)
        case "exit" if not failure.exception and (remedy := _death_remedy(failure)):
            return "The bot crashed", failure.message, remedy
        case "exit" if BETWEEN_TURNS in failure.traceback:
            return "The bot ended its own process", failure.message, _CANCEL_TIMER
        case "answer":
            return _illegal_answer(failure)
        case "cpu":
            return "The bot ran out of CPU time", failure.message, _time_remedy(failure)
        case cause:
            headline, remedy = _REMEDIES[cause]
            return headline, "" if cause in ("input", "no-act") else failure.message, remedy


def _syntax_error(failure: Failure) -> tuple[str, str, str]:
    character = _culprit(failure)
    if character in _CURLY_QUOTES:
        cause, remedy = "curly quotes", f"Retype them as straight quotes, \" or '. {_PASTED}"
    elif unicodedata.category(character) == "Zs":
        cause, remedy = "a no-break space", f"Retype the line's spaces as ordinary ones. {_PASTED}"
    elif unicodedata.category(character) == "Cf":
        cause, remedy = "an invisible character", f"Delete the line and type it again. {_PASTED}"
    elif character in _DASHES:
        cause, remedy = "a typographic dash", f"Retype it as a plain minus sign, -. {_PASTED}"
    elif failure.exception != "SyntaxError":
        cause, remedy = "wrong indentation", "Indent each level by four spaces, with no tabs."
    else:
        remedy = "Correct that line. An unclosed bracket or quote may also lie on an earlier one."
        return "Syntax error", failure.message, remedy
    return f"Syntax error from {cause}", failure.message, remedy


def _culprit(failure: Failure) -> str:
    """The character that Python stumbled over, or "?" if the error is not about one."""
    if found := _CODE_POINT.search(failure.message):
        return chr(int(found[1], 16))
    # A string that opens with a straight quote and closes with a curly one never ends.
    if failure.message.startswith("unterminated string"):
        return next((quote for quote in _CURLY_QUOTES if quote in failure.traceback), "?")
    return "?"


def _needs_screen(failure: Failure) -> bool:
    if failure.module:
        return bool(_NEEDING_A_SCREEN.match(failure.module))
    return bool(re.match(r"lib(tk|tcl|BLT|X11|ncurses|tinfo|panel|readline|edit)", failure.message))


def _import_remedy(failure: Failure) -> str:
    by_hand = 'Put the import, and the code that uses it, under `if __name__ == "__main__":`.'
    if _needs_screen(failure):
        return f"A bot has no screen or keyboard. {by_hand}"
    if failure.module in _OTHER_SYSTEMS:
        return f"Only Windows has that module, and the site runs Linux. {by_hand}"
    offered = ", ".join(["numpy", *failure.packages])
    return (
        f"A bot may import the standard library, {offered}, games and its own files. To use a "
        "module of your own, upload a zip that holds it and the bot. Only a competition's "
        "organisers can offer more packages."
    )


def _death_remedy(failure: Failure) -> str | None:
    message = failure.message.lower()
    return next((remedy for words, remedy in _DEATHS.items() if re.search(words, message)), None)


def _crash_remedy(failure: Failure) -> str:
    if BETWEEN_TURNS in failure.traceback:
        return f"{BETWEEN_TURNS} {_CANCEL_TIMER}"
    if failure.exception == "RecursionError":
        return _RECURSION
    if "A pickle needs " in failure.traceback:
        return (
            "A pickle holds only the names of its classes. Define the class at the top level of "
            "one of the bot's files, above the line that loads the pickle."
        )
    if failure.exception in ("gaierror", "URLError"):
        return "A bot cannot use the network. Put what it needs in a zip with the bot."
    # A forbidden system call gives EPERM, and a file that may not be opened gives EACCES.
    if failure.exception == "PermissionError" and f"[Errno {errno.EPERM}]" in failure.message:
        return (
            "A bot cannot use the network, start threads or processes, or change files. "
            "Remove that call."
        )
    if failure.exception in ("FileNotFoundError", "PermissionError") or (
        "home directory" in failure.message
    ):
        return (
            "A bot can read only the files uploaded with it, and can write none. Put data files "
            "in a zip with the bot, and open them by relative path."
        )
    return (
        "Mend the error that the traceback shows. To see what led to it, print() the values that "
        "the line uses: what a bot prints is kept in its log."
    )


def _time_remedy(failure: Failure) -> str:
    if failure.stage == "load":
        return (
            "Look for an endless loop at the top level of the file. Work out large tables "
            "beforehand, and upload them as data files."
        )
    return "Look for an endless loop, or search less: view.time_left has the CPU seconds left."


def _illegal_answer(failure: Failure) -> tuple[str, str, str]:
    legal = ", ".join(f'"{action}"' for action in failure.legal_actions)
    remedy = "Return one of the strings in view.legal_actions."
    if failure.answer == "None":
        remedy += " A function gives None when it ends without `return`, or prints its answer."
    elif (failure.answer or "").startswith("<coroutine"):
        remedy += " Write `def act`, not `async def act`."
    cause = f"act returned {failure.answer}, which is not a legal action"
    return cause, f"the legal actions were {legal}", remedy
