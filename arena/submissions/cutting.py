"""Taking the large files out of a zip's bytes, and putting them back. A migration imports this."""

import io
import struct
import zipfile
from collections.abc import Iterable

from bots.submission.archive import is_zip

_LARGE_BYTES = 4096
# A member's header ends with the lengths of its name and its extra field, which come next.
_HEADER = struct.Struct("<26xHH")


def cut(data: bytes) -> tuple[bytes, dict[int, bytes]]:
    """What is left, and each large file by its offset in `data`, still compressed."""
    rest, files, end = bytearray(), {}, 0
    for start, size in _large_spans(data):
        if start >= end and start + size <= len(data):
            rest += data[end:start]
            end = start + size
            files[start] = data[start:end]
    return bytes(rest + data[end:]), files


def join(rest: bytes, files: Iterable[tuple[int, bytes]]) -> bytes:
    """The very bytes that were cut."""
    data, taken = bytearray(), 0
    for offset, file in sorted(files):
        gap = offset - len(data)
        data += rest[taken : taken + gap] + file
        taken += gap
    return bytes(data + rest[taken:])


def _large_spans(data: bytes) -> list[tuple[int, int]]:
    if not is_zip(data):
        return []
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sorted(
                (_start_of(member, data), member.compress_size)
                for member in archive.infolist()
                if member.compress_size >= _LARGE_BYTES
            )
    except (zipfile.BadZipFile, struct.error, NotImplementedError, OverflowError, ValueError):
        # Nobody has read the headers of a zip's litter before. It can be stored whole.
        return []


def _start_of(member: zipfile.ZipInfo, data: bytes) -> int:
    lengths: tuple[int, int] = _HEADER.unpack_from(data, member.header_offset)
    return member.header_offset + _HEADER.size + sum(lengths)
