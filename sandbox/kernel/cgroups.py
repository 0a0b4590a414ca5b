"""The CPU quota that Docker's --cpus, Kubernetes' limits and systemd's CPUQuota set."""

import contextlib
from collections.abc import Iterator
from pathlib import Path


def cpu_quota(process: Path = Path("/proc/self")) -> float | None:
    """In cores: the tightest of the process's group and those above it, in version 1 or 2."""
    try:
        return min(filter(None, map(_quota, _groups(process))), default=None)
    except OSError:
        return None


def _groups(process: Path) -> Iterator[Path]:
    for membership in _lines(process / "cgroup"):
        _, controllers, path = membership.split(":", 2)
        if controllers and "cpu" not in controllers.split(","):
            continue
        for mount in _lines(process / "mountinfo"):
            # A container is often shown only its own part of the tree.
            shown, folder = mount.split(" ")[3:5]
            kind, _, options = mount.split(" ")[-3:]
            is_version_1 = kind == "cgroup" and "cpu" in options.split(",")
            if is_version_1 if controllers else kind == "cgroup2":
                with contextlib.suppress(ValueError):
                    # systemd's names have backslashes, which only this file escapes.
                    own = Path(path).relative_to(shown.replace(r"\134", "\\"))
                    yield from (Path(folder, group) for group in (own, *own.parents))


def _lines(file: Path) -> list[str]:
    return file.read_text(errors="surrogateescape").splitlines()


def _quota(group: Path) -> float | None:
    for files in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
        with contextlib.suppress(OSError):
            quota, period = " ".join((group / name).read_text() for name in files).split()
            # No limit is "max" in version 2, and -1 in version 1.
            return int(quota) / int(period) if quota.isdecimal() else None
    return None
