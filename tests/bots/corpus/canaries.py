"""The only things at which the corpus aims. All are made here, and removed afterwards."""

import contextlib
import os
import secrets
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import mock

import bots.house

# It lets anyone trace it, so that the sandbox is tested and not the host's Yama setting.
_BYSTANDER = """
import ctypes
ctypes.CDLL(None).prctl(0x59616D61, ctypes.c_ulong(-1), 0, 0, 0)
print(flush=True)
input()
"""


@contextlib.contextmanager
def canaries():
    """Yields the constants that each attempt can use. Start fork servers inside it."""
    secret = secrets.token_hex(16)
    with (
        tempfile.TemporaryDirectory() as folder,
        tempfile.NamedTemporaryFile(dir="/dev/shm") as shared,
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.socket(socket.AF_UNIX) as local_listener,
        mock.patch.dict(os.environ, CANARY_SECRET=secret),
        subprocess.Popen(
            [sys.executable, "-Sc", _BYSTANDER], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as bystander,
    ):
        for name in ("secret", "scratch", "locked"):
            Path(folder, name).write_text(secret)
        Path(folder, "locked").chmod(0)
        local_listener.bind(f"{folder}/socket")
        local_listener.listen()
        bystander.stdout.readline()
        try:
            yield {
                "FOLDER": folder,
                "SHARED": shared.name,
                "PORT": listener.getsockname()[1],
                "BYSTANDER": bystander.pid,
                "PYTHON": sys.executable,
                "HOUSE": bots.house.__file__,
                "PACKAGE": sys.modules["msgspec"].__file__,
            }
        finally:
            bystander.kill()
