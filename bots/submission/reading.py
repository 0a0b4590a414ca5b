"""From an upload or a path to a `Submission`."""

from pathlib import Path, PurePosixPath

from bots.submission.archive import is_zip, unzip, zip_files
from bots.submission.entry import defines_act, find_entry
from bots.submission.folder import read_folder
from bots.submission.foreign import refuse_other_language
from bots.submission.layout import arrange
from bots.submission.limits import MAX_UPLOAD_BYTES, check_upload_size
from bots.submission.model import Submission, SubmissionError, UnreadablePath
from bots.submission.names import base_name, module_file_name, shown
from bots.submission.text import clean_source


def read_upload(filename: str, data: bytes, entry: str = "") -> Submission:
    """Read one Python file or a zip. The content decides which it is, not the name."""
    return read_with_entry(filename, data, entry)[0]


def read_with_entry(filename: str, data: bytes, entry: str = "") -> tuple[Submission, str]:
    """Also gives the entry file's path in the upload. Passed back as `entry`, it settles that."""
    name = base_name(filename) or "bot.py"
    check_upload_size(name, len(data))
    if is_zip(data):
        return _from_files(name, unzip(name, data), entry)
    source = clean_source(name, data)
    _refuse_empty(name, source)
    if not defines_act(source):
        refuse_other_language(name)
    entry = entry or module_file_name(name)
    return Submission({entry: source}, entry), entry


def read_path(path: Path) -> Submission:
    """Read a file, zip or folder exactly as the site would read its upload."""
    return read_upload(*upload_of(path))


def upload_of(path: Path) -> tuple[str, bytes]:
    """The file name and bytes to upload for a path. A folder is zipped, without its litter."""
    try:
        if path.is_dir():
            name = base_name(path.resolve().name) or "bot"
            return f"{name}.zip", zip_files(read_folder(name, path))
        with path.open("rb") as file:
            return path.name, file.read(MAX_UPLOAD_BYTES + 1)
    except OSError as error:
        culprit = shown(str(error.filename or path))
        raise UnreadablePath(f"Cannot read {culprit}: {error.strerror}.") from None


def _from_files(name: str, files: dict[str, bytes], entry: str) -> tuple[Submission, str]:
    _refuse_clashes(name, files)
    files = {
        path: clean_source(shown(path), data) if path.endswith(".py") else data
        for path, data in sorted(files.items())
    }
    entry = entry or find_entry(name, files)
    _refuse_empty(shown(entry), files[entry])
    return arrange(name, files, entry), entry


def _refuse_clashes(name: str, files: dict[str, bytes]) -> None:
    folders = {str(folder) for path in files for folder in PurePosixPath(path).parents}
    if clashes := folders & files.keys():
        raise SubmissionError(
            f"{name} holds {shown(min(clashes))} as both a file and a folder. Make the zip again."
        )


def _refuse_empty(name: str, source: bytes) -> None:
    if not source.strip():
        raise SubmissionError(
            f"{name} is empty. Save your work in the editor first: a bot defines act(view)."
        )
