"""What to type to install the kit."""

import sys
from dataclasses import dataclass

# macOS and Linux refuse to install into their own Python, and on Windows `arena` would not be on
# the PATH. Editors find an environment that lies beside the code.
FOLDER = "arena-env"


@dataclass(frozen=True)
class System:
    title: str
    shell: str
    making: str
    activating: str
    wrapper: str = "{}"

    @property
    def coming_back(self) -> str:
        """For a new terminal."""
        return self.wrapper.format(self.activating)


_POSIX = {"making": f"python3 -m venv {FOLDER}", "activating": f". {FOLDER}/bin/activate"}
SYSTEMS = {
    "windows": System(
        "Windows",
        "PowerShell or Command Prompt",
        # Some installers give only `py`, and others only `python`.
        making=f"(py -m venv {FOLDER} || python -m venv {FOLDER})",
        activating=rf"{FOLDER}\Scripts\activate",
        # Windows' own PowerShell has no &&, and by default runs no script to activate with.
        wrapper='cmd /k "{}"',
    ),
    "macos": System("macOS", "Terminal", **_POSIX),
    "linux": System("Linux", "a terminal", **_POSIX),
}


def install_line(addresses: list[str], installer: str = "python -m pip") -> str:
    """For an environment that is active. It also updates."""
    return f"{installer} install {' '.join(map(_word, addresses))}"


def login_line(site: str, competition: str = "") -> str:
    return f"arena login {_word(site)}" + (f" --competition {competition}" if competition else "")


def whole_lines(system: System, addresses: list[str], *then: str) -> dict[str, str]:
    """From nothing but the installer to an active environment with the kit, for pip and uv."""
    # uv can fetch the site's version of Python.
    by_uv = "uv venv --allow-existing --python {}.{} {}".format(*sys.version_info[:2], FOLDER)
    steps = {
        "pip": [system.making, system.activating, install_line(addresses)],
        "uv": [by_uv, system.activating, install_line(addresses, "uv pip")],
    }
    return {
        tool: system.wrapper.format(" && ".join([*each, *then])) for tool, each in steps.items()
    }


def _word(address: str) -> str:
    # A host name has only harmless characters. zsh would take an IPv6 address for a pattern.
    return f'"{address}"' if "[" in address else address
