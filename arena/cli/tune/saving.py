"""Writes the tuned bot in the form that the bot has: a file, a zip or a folder."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from arena.cli import local
from arena.cli.output import BadInput, notice
from arena.cli.tune.variants import Variants
from arena.ratings.ranges import Values
from bots.constants import saved_with_values
from bots.submission import read_upload
from bots.submission.archive import is_zip, unzip, zip_files
from bots.submission.text import clean_source


class Destination:
    """It finds out at once whatever would keep the result from being saved."""

    def __init__(
        self, variants: Variants, game: str, bot: str, out: Path | None, against: Sequence[str]
    ) -> None:
        self._variants, self._out = variants, out
        # Read now, since the author may go on editing while the search runs.
        self._name, data = local.upload_for(game, bot)
        self._is_one_file = not is_zip(data)
        self._saved = {self._name: data} if self._is_one_file else unzip(self._name, data)
        original = Path(self._name if bot.startswith(local.HOUSE_PREFIX) else bot)
        if original.name in ("", ".."):
            original = original.resolve()
        self._is_folder = not self._is_one_file and original.is_dir()
        self._original = original
        if out and not self._is_one_file:
            if out.suffix.lower() == ".py":
                raise BadInput(f"{bot} is not one file, so --out must name a .zip or a new folder.")
            self._is_folder = out.suffix.lower() != ".zip"
        if out and (out.is_dir() or (out.exists() and not out.is_file())):
            raise BadInput(f"{out} already exists, and is not a file. Give --out a new name.")
        local.check_output(out or self._beside_original(), [bot, *against])
        if out and original.is_dir() and out.resolve().is_relative_to(original.resolve()):
            raise BadInput(f"{out} would become a part of {bot}. Name a place outside it.")
        self._files(tuple(each.high for each in variants.ranges))

    def write(self, values: Values) -> Path:
        files, path = self._files(values), self._out or self._beside_original()
        if path.exists():
            kept = path.rename(_unused(path.parent, f"{path.name}.old", ""))
            notice(f"{path} was already there, and is now {kept}")
        if self._is_folder:
            for name, data in files.items():
                (path / name).parent.mkdir(parents=True, exist_ok=True)
                (path / name).write_bytes(data)
        else:
            path.write_bytes(self._upload(files))
        return path

    def _beside_original(self) -> Path:
        original = self._original
        stem, suffix = (original.name, "") if self._is_folder else (original.stem, original.suffix)
        return _unused(original.parent, f"{stem}_tuned", suffix)

    def _files(self, values: Values) -> dict[str, bytes]:
        files, submission = dict(self._saved), self._variants.submission
        for file, changes in self._variants.changes(values).items():
            for name in self._saved_as(file):
                files[name] = saved_with_values(name, files[name], changes)
        if read_upload(self._name, self._upload(files)) != self._variants.with_values(values):
            raise BadInput(
                f"It is unclear which file of {self._variants.label} to change: "
                f"it may hold two copies of {submission.entry}, or of another. Remove one."
            )
        return files

    def _saved_as(self, file: str) -> list[str]:
        """A submission's files have lost the folders around them, and a package may be renamed."""
        if self._is_one_file:
            return [self._name]
        submission = self._variants.submission
        names = [
            name
            for name, data in self._saved.items()
            if name.rpartition("/")[2] == file.rpartition("/")[2]
            and name not in submission.left_out
            and clean_source(name, data) == submission.files[file]
        ]
        return sorted(names, key=lambda name: (not name.endswith(file), len(name)))[:1]

    def _upload(self, files: dict[str, bytes]) -> bytes:
        return files[self._name] if self._is_one_file else zip_files(files)


def _unused(folder: Path, stem: str, suffix: str) -> Path:
    paths = (folder / f"{stem}{number if number > 1 else ''}{suffix}" for number in count(1))
    return next(path for path in paths if not (path.exists() or path.is_symlink()))
