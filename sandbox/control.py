"""What the parent, its fork server and new children say to each other."""

import struct

ORDER = struct.Struct("=Bq")
ANSWER = struct.Struct("=q")

START, START_PROBE = 1, 2
"""With the child's memory allowance and four descriptors. Answered by its process id."""
END = 3
"""With a process id. Answered by its exit status. Until then the id cannot be used again."""

STARTED = b"started\n"
"""A child's first words, once it is confined."""
HEARTBEAT = b"\n"
"""What a plain child sends when it has only its clock to report."""


def last_line(said: bytes | bytearray) -> str:
    """The reason, from the output of a process that failed to start."""
    return said.decode(errors="replace").strip().rpartition("\n")[2] or "it gave no reason"
