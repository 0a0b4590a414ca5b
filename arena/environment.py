"""Reads and checks the environment variables that configure a site. Does not load Django."""

import math
import os
import secrets
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from sandbox.kernel import cgroups

CHECKOUT = Path(__file__).resolve().parent.parent
_SHORTEST_SECRET_KEY = 50


class BadSetting(ValueError):
    """A variable has a value that the site cannot run with. The message names the variable."""


@dataclass(frozen=True)
class Selection:
    """Some names, or all but some."""

    names: frozenset[str]
    is_all_but: bool

    def __contains__(self, name: str) -> bool:
        return (name in self.names) != self.is_all_but


@dataclass(frozen=True)
class Environment:
    """Typed access to the variables. An empty variable counts as unset, as Compose leaves them."""

    variables: Mapping[str, str]

    def text(self, name: str, default: str = "") -> str:
        return self.variables.get(name, "").strip() or default

    def number(self, name: str, default: int, *, least: int, most: int = 10**9) -> int:
        text = self.text(name, str(default))
        if not (text.isdecimal() and len(text) < 12 and least <= int(text) <= most):
            raise BadSetting(f"{name} must be a whole number from {least} to {most}, not {text!r}.")
        return int(text)

    def choice(self, name: str, allowed: Sequence[str]) -> str:
        """The first of `allowed` is the default."""
        text = self.text(name, allowed[0]).lower()
        if text not in allowed:
            raise BadSetting(f"{name} must be one of {', '.join(allowed)}, not {text!r}.")
        return text

    def selection(self, name: str) -> Selection:
        """`all`, `none`, names to have, or names to leave out, each after a minus sign."""
        words = self.text(name, "all").lower().replace(",", " ").split()
        if words in (["all"], ["none"]):
            return Selection(frozenset(), is_all_but=words == ["all"])
        if len({word.startswith("-") for word in words}) != 1:
            raise BadSetting(f"{name} must list names to have, or names to leave out, as -NAME.")
        names = frozenset(word.removeprefix("-") for word in words)
        return Selection(names, is_all_but=words[0].startswith("-"))

    def packages(self, name: str) -> tuple[str, ...]:
        """Whether they are installed is for each worker to find out."""
        # Every command imports this module, and most have no use for that one.
        from bots.packages import PackageError, clean_names

        try:
            return clean_names(self.text(name).replace(",", " ").split())
        except PackageError as error:
            raise BadSetting(f"{name}: {error}") from None

    def url(self, name: str, schemes: Sequence[str]) -> SplitResult | None:
        if not (text := self.text(name)):
            return None
        # The value may hold a password, so no message repeats it.
        try:
            url = urlsplit(text)
            _ = url.port
        except ValueError:
            raise BadSetting(
                f"{name} is not a valid URL. Percent-encode special characters in a password."
            ) from None
        if url.scheme not in schemes:
            raise BadSetting(f"{name} must start with {' or '.join(f'{s}://' for s in schemes)}")
        return url

    def public_url(self) -> SplitResult | None:
        url = self.url("ARENA_URL", ["https", "http"])
        if url and (not url.hostname or url.path.strip("/") or url.query or url.username):
            raise BadSetting("ARENA_URL must be a bare address, like https://arena.example.org")
        return url

    def data_folder(self) -> Path:
        """The data folder, made if need be, readable by its owner alone."""
        if chosen := self.text("ARENA_DATA"):
            folder = Path(chosen).expanduser().absolute()
        elif (CHECKOUT / "manage.py").exists():
            folder = CHECKOUT / "data"
        else:
            folder = Path(self.text("XDG_DATA_HOME", "~/.local/share")).expanduser() / "botarena"
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise BadSetting(f"ARENA_DATA: cannot use {folder}: {error.strerror}.") from None
        if not os.access(folder, os.R_OK | os.W_OK | os.X_OK):
            raise BadSetting(f"ARENA_DATA: this user may not write to {folder}.")
        return folder

    def secret_key(self) -> str:
        if not (key := self.text("ARENA_SECRET_KEY")):
            return _kept_secret(self.data_folder() / "secret_key")
        if len(key) < _SHORTEST_SECRET_KEY:
            raise BadSetting(f"ARENA_SECRET_KEY needs {_SHORTEST_SECRET_KEY} characters or more.")
        return key


def _kept_secret(path: Path) -> str:
    try:
        if not path.exists():
            # Linking a finished file means that two parts starting at once agree on one key.
            with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
                draft.write(secrets.token_urlsafe(48))
                draft.flush()
                os.fsync(draft.fileno())
                os.link(draft.name, path)
    except FileExistsError:
        pass
    except OSError as error:
        raise BadSetting(f"ARENA_DATA: cannot write {path}: {error.strerror}.") from None
    try:
        return path.read_text().strip()
    except OSError as error:
        raise BadSetting(f"ARENA_DATA: cannot read {path}: {error.strerror}.") from None


def usable_cores() -> int:
    """A container sees all of its host's cores, however small its quota."""
    seen = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(seen, math.ceil(cgroups.cpu_quota() or seen))
