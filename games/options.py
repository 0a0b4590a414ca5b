"""The kinds of option that a game can declare. Forms, the API and the command all read them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from games.errors import SetupError, quote

__all__ = ["Choice", "Flag", "Integer", "IntegerSet", "Option", "Options"]

Options = dict[str, Any]

_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}


@dataclass(frozen=True, kw_only=True)
class Option(ABC):
    name: str
    help: str
    default: Any = None

    @property
    @abstractmethod
    def allowed(self) -> str:
        """What the option accepts, in words that follow "must be"."""

    @abstractmethod
    def _accepts(self, value: object) -> bool: ...

    @abstractmethod
    def _read(self, text: str) -> object:
        """The value that stripped `text` stands for. May raise ValueError."""

    def check(self, value: object) -> Any:
        """The value in its standard form. None stands for the default."""
        if value is None:
            return self.default
        if not self._accepts(value):
            raise self._refusal(value)
        return value

    def parse(self, text: str) -> Any:
        """The value as typed in a form or on the command line. A blank stands for the default."""
        text = text.strip()
        try:
            value = self._read(text) if text else None
        except ValueError:
            raise self._refusal(text) from None
        return self.check(value)

    def format(self, value: Any) -> str:
        """The text that `parse` turns back into `value`."""
        return "" if value is None else str(value)

    def _refusal(self, value: object) -> SetupError:
        return SetupError(f"The option {self.name} must be {self.allowed}, not {quote(value)}.")


@dataclass(frozen=True, kw_only=True)
class Integer(Option):
    low: int
    high: int

    @property
    def allowed(self) -> str:
        return f"a whole number from {self.low} to {self.high}"

    def _accepts(self, value: object) -> bool:
        return type(value) is int and self.low <= value <= self.high

    def _read(self, text: str) -> object:
        return None if text.lower() in ("none", "null") else int(text)


@dataclass(frozen=True, kw_only=True)
class IntegerSet(Option):
    """Different numbers, kept as an ascending list. The default is the empty list."""

    low: int
    high: int
    most: int

    @property
    def allowed(self) -> str:
        return f"a list of up to {self.most} different whole numbers from {self.low} to {self.high}"

    def _accepts(self, value: object) -> bool:
        return (
            isinstance(value, list | tuple)
            and len(value) <= self.most
            and all(type(item) is int and self.low <= item <= self.high for item in value)
            and len(set(value)) == len(value)
        )

    def _read(self, text: str) -> object:
        return [int(word) for word in text.strip("[]()").replace(",", " ").split()]

    def check(self, value: object) -> list[int]:
        return sorted(super().check(value) or ())

    def format(self, value: Any) -> str:
        return ",".join(map(str, value or ()))


@dataclass(frozen=True, kw_only=True)
class Choice(Option):
    choices: tuple[str, ...]

    @property
    def allowed(self) -> str:
        return " or ".join(self.choices)

    def _accepts(self, value: object) -> bool:
        return value in self.choices

    def _read(self, text: str) -> object:
        word = text.strip("\"'").lower()
        return next((choice for choice in self.choices if choice.lower() == word), text)


@dataclass(frozen=True, kw_only=True)
class Flag(Option):
    default: bool = False

    @property
    def allowed(self) -> str:
        return "true or false"

    def _accepts(self, value: object) -> bool:
        return isinstance(value, bool)

    def _read(self, text: str) -> object:
        return _TRUTH.get(text.lower(), text)

    def format(self, value: Any) -> str:
        return "true" if value else "false"
