"""Installed packages that bots may import besides numpy: what each one is made of, and who uses it.

Only their metadata is read here. They are imported in `bots.runner.packages`.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import metadata
from importlib.machinery import all_suffixes
from pathlib import Path, PurePath

import msgspec
from packaging.requirements import Requirement
from packaging.utils import InvalidName, canonicalize_name

from bots.submission import Submission

ALWAYS_THERE = "numpy"

_LINE_WITH_IMPORT = re.compile(rb"^[^#\n]*import[^#\n]*", re.MULTILINE)
_MAIN_BLOCK = re.compile(rb"^if __name__ ?==.*+(?:\n(?:[ \t#].*+)?)*+", re.MULTILINE)
_MOST_READ_BYTES = 1 << 18
_WORD = re.compile(rb"\w+")
_owners_of_modules = cache(metadata.packages_distributions)


class PackageError(ValueError):
    """A package cannot be offered to bots. The message names the cause and the remedy."""


class Bundle(msgspec.Struct, frozen=True):
    """Some packages, with all that they depend on."""

    modules: tuple[str, ...]
    """Their outermost modules."""
    paths: tuple[str, ...]
    """Their folders and files, with the libraries that they bring."""

    @property
    def import_names(self) -> tuple[str, ...]:
        return tuple(sorted({module.partition(".")[0] for module in self.modules}))

    def is_used_by(self, submission: Submission) -> bool:
        """Whether its code imports one of them, or a pickle names one. It may miss some uses."""
        names = {name.encode() for name in self.import_names}
        pickles = (data for data in submission.files.values() if data.startswith(b"\x80"))
        return _imports_any(submission, names) or any(
            name + b"." in data for data in pickles for name in names
        )


def _imports_any(submission: Submission, names: set[bytes]) -> bool:
    """In the entry, or a file that it leads to. A script that trained the bot is not one."""
    unread = {path for path in submission.files if path.endswith(".py")}
    due = {submission.entry}
    while due:
        unread -= due
        code = _MAIN_BLOCK.sub(b"", submission.files[due.pop()][:_MOST_READ_BYTES])
        words = set(_WORD.findall(b" ".join(_LINE_WITH_IMPORT.findall(code))))
        if words & names:
            return True
        due |= {path for path in unread if _own_module(path) in words}
    return False


def _own_module(path: str) -> bytes:
    return path.removesuffix(".py").removesuffix("/__init__").rpartition("/")[2].encode()


def clean_names(names: Iterable[str]) -> tuple[str, ...]:
    """Each once, in order, and spelled one way."""
    cleaned = set()
    for name in names:
        try:
            cleaned.add(str(canonicalize_name(name.strip(), validate=True)))
        except InvalidName:
            raise PackageError(
                f"{name[:60]!r} is not a package's name. Give it without a version, as in scipy."
            ) from None
    return tuple(sorted(cleaned - {ALWAYS_THERE}))


def chosen(names: Iterable[str]) -> tuple[str, ...]:
    """As `clean_names`, if they are all installed here."""
    cleaned = clean_names(names)
    bundle(cleaned)
    return cleaned


def versions(names: Iterable[str]) -> dict[str, str]:
    """Of numpy, of these, and of what they depend on."""
    return dict(_versions((ALWAYS_THERE, *names)))


@cache
def _versions(names: tuple[str, ...]) -> list[tuple[str, str]]:
    return sorted((name, found.version) for name, found in _with_dependencies(names).items())


def install_line(pinned: Mapping[str, str]) -> str:
    pins = (f"{name}=={version}" for name, version in pinned.items())
    return f"python -m pip install {' '.join(pins)}"


@cache
def bundle(names: tuple[str, ...]) -> Bundle:
    modules, paths = set(), set()
    for name, distribution in _with_dependencies(names).items():
        if name == ALWAYS_THERE:
            continue
        parts = _outermost_parts(distribution.files or ())
        own = set(filter(None, (_module_name(part, parts[part]) for part in parts)))
        if name in names and not own:
            raise PackageError(
                f"{name} lists no modules of its own. Install it with pip, and not as editable."
            )
        modules |= own
        paths |= {str(Path(str(distribution.locate_file(part))).absolute()) for part in parts}
    return Bundle(tuple(sorted(modules)), tuple(sorted(paths)))


def _with_dependencies(names: Iterable[str]) -> dict[str, metadata.Distribution]:
    found: dict[str, metadata.Distribution] = {}
    due, seen = [(name, "") for name in names], set()
    for name, extra in due:
        if (name, extra) in seen:
            continue
        seen.add((name, extra))
        found[name] = _distribution(name)
        for needed in map(Requirement, found[name].requires or ()):
            if needed.marker is None or needed.marker.evaluate({"extra": extra}):
                due += [(canonicalize_name(needed.name), each) for each in ("", *needed.extras)]
    return found


def _distribution(name: str) -> metadata.Distribution:
    try:
        return metadata.distribution(name)
    except metadata.PackageNotFoundError:
        if owners := _owners_of_modules().get(name):
            remedy = f"That is the name to import: the package is called {owners[0]}."
        else:
            remedy = f"Check the spelling, or run: python -m pip install {name}"
        raise PackageError(f"The package {name} is not installed. {remedy}") from None


def _outermost_parts(files: Iterable[PurePath]) -> dict[PurePath, bool]:
    """The fewest paths that hold these files and no other package's, and which are packages."""
    own = [
        file
        for file in files
        if not file.is_absolute()
        and not {"..", "__pycache__"} & set(file.parts)
        and not file.parts[0].endswith((".dist-info", ".egg-info", ".pth"))
    ]
    # A folder without __init__.py may be shared, as `google` is. `scipy.libs` is not.
    packages = {file.parent for file in own if file.name == "__init__.py"} - {PurePath()}
    folders = packages | {PurePath(file.parts[0]) for file in own if ".libs" in file.parts[0]}
    parts = {next((up for up in reversed(file.parents) if up in folders), file) for file in own}
    return {part: part in packages for part in parts}


def _module_name(part: PurePath, is_package: bool) -> str | None:
    names = [*part.parent.parts, part.name.partition(".")[0]]
    is_module = is_package or part.name.removeprefix(names[-1]) in all_suffixes()
    return ".".join(names) if is_module and all(map(str.isidentifier, names)) else None
