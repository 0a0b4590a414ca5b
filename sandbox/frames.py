"""Requests on a pipe. A short one costs one write, one read and no parsing."""

import os
import struct
from collections.abc import Callable

# On Linux, a write of up to PIPE_BUF bytes arrives whole.
SHORT = 4096
HEADER = struct.Struct("<xI")


def framed(request: bytes) -> bytes:
    """For a request that is not short, or that begins with a zero byte as a header does."""
    return HEADER.pack(len(request)) + request


def read_framed(descriptor: int, start: bytes = b"") -> bytes:
    """Finish reading a framed request. Ends the process if the parent has gone."""
    data = bytearray(start)
    _fill(data, descriptor, HEADER.size)
    _fill(data, descriptor, HEADER.size + HEADER.unpack_from(data)[0])
    return bytes(memoryview(data)[HEADER.size :])


def receiver(descriptor: int) -> Callable[[], bytes]:
    """A function that gives the next request, short or framed."""
    read = os.read

    def receive() -> bytes:
        data = read(descriptor, SHORT)
        return data if data and data[0] else read_framed(descriptor, data)

    return receive


def _fill(data: bytearray, descriptor: int, size: int) -> None:
    while len(data) < size:
        if not (chunk := os.read(descriptor, min(size - len(data), 1 << 16))):
            os._exit(0)
        data += chunk
