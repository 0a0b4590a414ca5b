"""An entrant's computer, which has Python and nothing else: this Linux, or Windows under Wine."""

import contextlib
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from arena.environment import CHECKOUT
from arena.kit.lines import FOLDER
from tests.arena.cli.conftest import Ended
from tests.needs import need

WHEELS = CHECKOUT / ".venv" / "wheels"
WINDOWS = CHECKOUT / ".venv" / "windows"


class Laptop:
    encoding = "utf-8"
    programs = f"{FOLDER}/bin"

    def __init__(self, home):
        need((WHEELS / "done").exists(), "What .ci/download-wheels fetches")
        self.home = self.folder = home
        home.mkdir(parents=True)
        tools = [Path(sys.base_prefix, "bin"), "/usr/bin", "/bin"]
        self.env = {
            "HOME": str(home),
            "LANG": "C.UTF-8",
            "PATH": os.pathsep.join(map(str, tools)),
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_DISABLE_PIP_VERSION_CHECK": "1",
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": str(WHEELS),
            # Most of what is installed is never imported.
            "PIP_COMPILE": "0",
        }

    @contextlib.contextmanager
    def starting(self, *command, stdin=subprocess.PIPE):
        pipes = {"stdin": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, cwd=self.folder, env=self.env, **pipes) as process:
            try:
                yield process
            finally:
                process.kill()

    def finish(self, process, typed=None):
        printed = process.communicate(typed, timeout=300)
        out, err = (each.decode(self.encoding, "replace").replace("\r\n", "\n") for each in printed)
        return Ended(process.returncode, out, err)

    def run(self, *command, typed=b""):
        with self.starting(*command) as process:
            return self.finish(process, typed)

    def starting_arena(self, *arguments):
        return self.starting(self.home / self.programs / "arena", *arguments)

    def arena(self, *arguments, **options):
        return self.run(self.home / self.programs / "arena", *arguments, **options)

    def python(self, *arguments, **options):
        return self.run(self.home / self.programs / "python", *arguments, **options)

    def paste(self, line, then=""):
        """Into a new terminal. `then` is typed at the next prompt."""
        return self.run("sh", "-ec", f"{line}\n{then}")

    @property
    def packages(self):
        found = (self.home / FOLDER).glob("[Ll]ib/**/site-packages/*.dist-info")
        return {path.name.partition("-")[0].lower() for path in found}


class WindowsLaptop(Laptop):
    encoding = "cp1252"
    """What Python writes to a pipe."""
    programs = f"{FOLDER}/Scripts"

    def __init__(self, prefix):
        if platform.machine() != "x86_64":
            pytest.skip("Wine emulates no other processor")
        need(shutil.which("wine") and (WINDOWS / "done").exists(), "What .ci/install-windows makes")
        # A prefix of its own, for a registry and a Wine server of its own.
        shutil.copytree(WINDOWS / "wine", prefix, ignore=shutil.ignore_patterns("windows"))
        (prefix / "drive_c/windows").symlink_to(WINDOWS / "wine/drive_c/windows")
        # Wine's chcp does nothing, so activate.bat cannot read an accent in its own path.
        super().__init__(prefix / "drive_c/My bots")
        self.profile = prefix / "drive_c/users/Zoë Müller"
        self.temp = self.profile / "Temp"
        self.temp.mkdir(parents=True)
        self.env |= {
            "USER": self.profile.name,
            "WINEPREFIX": str(prefix),
            "WINEPATH": f"Z:{WINDOWS}/Python",
            "WINEDEBUG": "-all",
            # numpy needs Microsoft's C runtime, which lies beside Python.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;winedbg.exe=",
            "PIP_CONFIG_FILE": "nul",
            "PIP_FIND_LINKS": f"Z:{WHEELS}",
        }

    @contextlib.contextmanager
    def switched_on(self):
        """Otherwise each command would start Windows' services, which then hold its pipes."""
        quiet = {"env": self.env, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        temp = [r"HKCU\Environment", "/f", "/v", "TEMP", "/d", r"C:\users\Zoë Müller\Temp"]
        # It ends by itself after so many idle seconds, should the tests be killed.
        subprocess.run(["wineserver", "--persistent=300"], check=True, **quiet)
        try:
            subprocess.run(["wine", "reg", "add", *temp], check=True, **quiet)
            yield self
        finally:
            subprocess.run(["wineserver", "--kill"], **quiet)

    def starting(self, program, *arguments):
        return super().starting("wine", f"{program}.exe", *arguments)

    def working_in(self, folder):
        """The ids of processes. Wine's are not the children of those that started them."""
        found = []
        for link in Path("/proc").glob("[0-9]*/cwd"):
            with contextlib.suppress(OSError):
                found += [int(link.parent.name)] * link.readlink().is_relative_to(folder)
        return found

    @contextlib.contextmanager
    def at_a_console(self, *arguments):
        """Starts `arena`, and gives the process and the console's keyboard."""
        keyboard, terminal = os.openpty()
        command = ["setsid", "--ctty", "wine", self.home / self.programs / "arena.exe", *arguments]
        with (
            os.fdopen(keyboard, "wb", buffering=0) as keys,
            os.fdopen(terminal) as console,
            super().starting(*command, stdin=console) as process,
        ):
            yield process, keys

    def paste(self, line, then=""):
        # Wine would quote the line again if it were an argument.
        (self.folder / "pasted.bat").write_text(f"@{line}\n", "cp437", newline="\r\n")
        return self.run("cmd", "/c", "pasted.bat", typed=f"{then}\r\n".encode(self.encoding))
