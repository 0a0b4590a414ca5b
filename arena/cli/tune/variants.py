"""Reads `--vary`, and makes the bot with other values."""

import re
from collections.abc import Sequence

import msgspec

from arena.cli.output import BadInput
from arena.ratings.ranges import Range, Values
from bots.constants import Constant, constants_in, with_values
from bots.match import Player
from bots.submission import Submission
from bots.submission.names import shown
from games.errors import quote

_NUMBER = r"[-+]?(?:\d{1,20}(?:\.\d{1,20})?|\.\d{1,20})(?:[eE][-+]?\d{1,2})?"
_VARY = re.compile(rf"\s*(\w+)\s*=\s*({_NUMBER})\s*\.\.(?!\.)\s*({_NUMBER})\s*")
_LARGEST = 10**15  # Floats hold every whole number up to here.
_MOST_VARIED = 50
_MOST_LISTED = 30
_MOST_BYTES = 1_000_000


class Variants:
    def __init__(self, player: Player, arguments: Sequence[str]) -> None:
        assert player.submission is not None
        self.label, self.submission = player.label, player.submission
        self._by_file = _constants(self.label, self.submission)
        if not arguments:
            raise BadInput(f"Say what to tune, with --vary NAME=LOW..HIGH. {self._choices()}")
        if len(arguments) > _MOST_VARIED:
            raise BadInput(f"At most {_MOST_VARIED} constants can be tuned at once.")
        self.names: list[str] = []
        self.ranges: list[Range] = []
        self._places: list[tuple[str, Constant]] = []
        for argument in arguments:
            self._add(argument)
        self.own: Values = tuple(constant.value for _, constant in self._places)

    def changes(self, values: Values) -> dict[str, dict[Constant, float]]:
        """By the name of a file of the submission."""
        found: dict[str, dict[Constant, float]] = {}
        for (file, constant), value in zip(self._places, values, strict=True):
            found.setdefault(file, {})[constant] = value
        return found

    def with_values(self, values: Values) -> Submission:
        files = dict(self.submission.files)
        for file, changes in self.changes(values).items():
            files[file] = with_values(files[file], changes)
        return msgspec.structs.replace(self.submission, files=files)

    def _add(self, argument: str) -> None:
        if not (parts := _VARY.fullmatch(argument)):
            raise BadInput(
                f"--vary takes NAME=LOW..HIGH, such as LIMIT=0..30, and not {quote(argument)}."
            )
        name, *ends = parts.groups()
        if name in self.names:
            raise BadInput(f"--vary names {name} twice.")
        file, constant = self._find(name)
        is_whole = isinstance(constant.value, int) and not re.search("[.eE]", "".join(ends))
        low, high = map(int if is_whole else float, ends)
        if not low < high:
            raise BadInput(f"In {argument}, the first number must be below the second.")
        if max(-low, high) > _LARGEST:
            raise BadInput(f"In {argument}, the numbers must lie within {_LARGEST:.0e} of 0.")
        self.names.append(name)
        self.ranges.append(Range(low, high, is_whole))
        self._places.append((file, constant))

    def _find(self, name: str) -> tuple[str, Constant]:
        files = [file for file, constants in self._by_file.items() if name in constants]
        if not files:
            raise BadInput(
                f"{self.label} has no top-level constant {quote(name)}. {self._choices()}"
            )
        # A name that only passes the number on, as in `LIMIT = settings.LIMIT`, gives way.
        files = [at for at in files if isinstance(self._by_file[at][name], Constant)] or files[:1]
        if len(files) > 1 and files[0] != self.submission.entry:
            both = " and ".join(map(shown, files[:2]))
            raise BadInput(f"{name} is set in both {both}. Give one of them another name.")
        if isinstance(constant := self._by_file[files[0]][name], str):
            where = shown(files[0]) if len(self.submission.files) > 1 else self.label
            raise BadInput(f"In {where}, {name} {constant}. {self._choices()}")
        return files[0], constant

    def _choices(self) -> str:
        numbers = [
            f"{name} = {constant.value}"
            for constants in self._by_file.values()
            for name, constant in constants.items()
            if isinstance(constant, Constant) and abs(constant.value) <= _LARGEST
        ]
        if not numbers:
            return "It has none to tune. Name a number outside any function, as in LIMIT = 10."
        more = ", ..." * (len(numbers) > _MOST_LISTED)
        return f"These can be tuned: {', '.join(numbers[:_MOST_LISTED])}{more}"


def _constants(label: str, submission: Submission) -> dict[str, dict[str, Constant | str]]:
    """By file, the entry first. Another that cannot be parsed may be one that is never imported."""
    entry, found = submission.entry, {}
    for file in dict.fromkeys([entry, *submission.files]):
        source, problem = submission.files[file], None
        if len(source) > _MOST_BYTES:
            problem = f"is over {_MOST_BYTES:,} bytes. Move its data to another file"
        elif file == entry or file.endswith(".py"):
            try:
                found[file] = constants_in(source)
            except SyntaxError as error:
                problem = f"has a syntax error on line {error.lineno or 1}: {error.msg}"
            except (ValueError, RecursionError, MemoryError):
                problem = "cannot be read as Python"
        if problem and file == entry:
            raise BadInput(f"{shown(file) if len(submission.files) > 1 else label} {problem}.")
    return found
