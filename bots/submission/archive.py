"""Zips: unpacked in memory, and never further than the limits."""

import io
import stat
import struct
import zipfile
import zlib
from collections.abc import Mapping

from bots.submission.foreign import refuse_zipped_document
from bots.submission.limits import check_unpacked_size
from bots.submission.model import SubmissionError
from bots.submission.names import VENV_MARKER, clean_path, is_litter, link_error, shown, split_path

# Litter does not count against the limit on files, but listing it still takes time and memory.
_MAX_ENTRIES_WITH_LITTER = 20_000
_ENTRY_SIGNATURE = b"PK\x01\x02"
_ENCRYPTED_FLAG = 0x1
_UTF8_NAME_FLAG = 0x800
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    NotImplementedError,
    OverflowError,
    ValueError,
)


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08"))


def unzip(name: str, data: bytes) -> dict[str, bytes]:
    if (entries := data.count(_ENTRY_SIGNATURE)) > _MAX_ENTRIES_WITH_LITTER:
        check_unpacked_size(name, files=entries, size=0)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            refuse_zipped_document(name, archive.namelist())
            members = _wanted_members(name, archive.infolist())
            size = sum(member.file_size for member in members.values())
            check_unpacked_size(name, files=len(members), size=size)
            return {path: _read(archive, member) for path, member in members.items()}
    except _DAMAGE:
        raise SubmissionError(
            f"{name} is a damaged or incomplete zip. Make the zip again."
        ) from None


def zip_files(files: Mapping[str, bytes]) -> bytes:
    """It holds no dates, but its bytes may differ between builds of zlib."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(files):
            archive.writestr(zipfile.ZipInfo(path), files[path], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _wanted_members(name: str, members: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    listed = [(split_path(_name_of(member)), member) for member in members]
    venvs = {tuple(parts[:-1]) for parts, _ in listed if parts[1:] and parts[-1] == VENV_MARKER}
    wanted: dict[str, zipfile.ZipInfo] = {}
    for parts, member in listed:
        if not parts or member.filename.endswith(("/", "\\")) or any(map(is_litter, parts)):
            continue
        if any(tuple(parts[:depth]) in venvs for depth in range(1, min(len(parts), 5))):
            continue
        path = clean_path(parts)
        _check_member(name, path, member)
        if path in wanted:
            raise SubmissionError(f"{name} holds {shown(path)} twice. Make the zip again.")
        wanted[path] = member
    return wanted


def _name_of(member: zipfile.ZipInfo) -> str:
    if member.flag_bits & _UTF8_NAME_FLAG:
        return member.filename
    # macOS and Linux write UTF-8 names without saying so.
    try:
        return member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


def _check_member(name: str, path: str, member: zipfile.ZipInfo) -> None:
    if stat.S_ISLNK(member.external_attr >> 16):
        raise link_error(path)
    if member.flag_bits & _ENCRYPTED_FLAG:
        raise SubmissionError(f"{name} is encrypted. Make the zip again without a password.")
    # zipfile puts no bound on the memory that one block of bzip2 or LZMA unpacks to.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise SubmissionError(
            f"{name} uses a compression method that is not supported. "
            "Make the zip again with the ordinary method, Deflate."
        )


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # A read without a size would inflate all that is there before heeding the declared size.
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)
