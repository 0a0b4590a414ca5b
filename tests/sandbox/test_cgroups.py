import pytest

from arena import environment
from sandbox.kernel import cgroups

V2 = "30 20 0:26 {shown} {top}/unified rw shared:4 - cgroup2 cgroup2 rw,nsdelegate"
V1 = "31 20 0:27 {shown} {top}/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct"
OTHERS = "32 20 0:28 {shown} {top}/cpuset rw - cgroup cgroup rw,cpuset\n1 0 8:1 / / rw - ext4  rw"


def version_1(group, quota):
    folder = f"cpu,cpuacct/{group}"
    return {f"{folder}/cpu.cfs_quota_us": quota, f"{folder}/cpu.cfs_period_us": 100_000}


HOSTS = {
    "Docker, version 2": ("0::/", "/", {"unified/cpu.max": "150000 100000"}, 1.5),
    "no limit, version 2": ("0::/a", "/", {"unified/a/cpu.max": "max 100000"}, None),
    "a tighter slice above the service": (
        "0::/arena.slice/worker.service",
        "/",
        {
            "unified/arena.slice/cpu.max": "100000 50000",
            "unified/arena.slice/worker.service/cpu.max": "800000 100000",
            "unified/other.slice/cpu.max": "1000 100000",
        },
        2,
    ),
    "Docker, version 1": ("4:cpu,cpuacct:/docker/f0", "/docker/f0", version_1("", 300_000), 3),
    "an escaped name": (r"4:cpu,cpuacct:/a\x2db", r"/a\134x2db", version_1("", 300_000), 3),
    "no limit, version 1": ("4:cpu,cpuacct:/", "/", version_1("", -1), None),
    "both versions": (
        "5:cpuset:/other\n4:cpu,cpuacct:/a/b\n0::/other",
        "/",
        version_1("a", 50_000) | version_1("a/b", -1) | version_1("other", 1000),
        0.5,
    ),
    "somebody else's tree": ("4:cpu,cpuacct:/a", "/b", version_1("", 50_000), None),
}


@pytest.mark.parametrize(("groups", "shown", "files", "cores"), HOSTS.values(), ids=HOSTS)
def test_the_quota_is_found(tmp_path, groups, shown, files, cores):
    mounts = "\n".join([OTHERS, V1, V2]).format(shown=shown, top=tmp_path)
    for name, text in (files | {"cgroup": groups, "mountinfo": mounts}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert cgroups.cpu_quota(tmp_path) == cores


def test_a_system_without_cgroups_has_no_quota(tmp_path):
    assert cgroups.cpu_quota(tmp_path) is None


@pytest.mark.parametrize(("quota", "cores"), [(None, 64), (0.1, 1), (2, 2), (2.5, 3), (100, 64)])
def test_the_quota_limits_the_usable_cores(monkeypatch, quota, cores):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(64))
    monkeypatch.setattr(cgroups, "cpu_quota", lambda: quota)
    assert environment.usable_cores() == cores
