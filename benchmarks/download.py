"""Does a download of all games take the same memory at any size, and hold up no writer?"""

import contextlib
import re
import subprocess
import time
from pathlib import Path

from benchmarks.harness.inside import attach, stack_name, stack_parser
from benchmarks.harness.processes import children
from benchmarks.harness.reporting import print_table
from benchmarks.harness.servers import PgBouncer
from benchmarks.harness.site import ARENA, Site, scratch_stack

_FIRST_MATCHES = 20


def peak_megabytes(pid: int) -> float:
    """In MB. 0 once the process has ended."""
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0


def _cpu_seconds(pid: int) -> float:
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15])) / 100


def wait_until_idle(pid: int) -> None:
    cpu = -1.0
    while _cpu_seconds(pid) - cpu > 0.015:
        cpu = _cpu_seconds(pid)
        time.sleep(1)


def _download(site: Site, web: int, token: str) -> list[object]:
    file = site.folder / "games.jsonl"
    command = [*ARENA, "download", "--competition", "no-thanks", str(file)]
    env = site.env | {"ARENA_SITE": site.url, "ARENA_TOKEN": token}
    began, cpu, peak = time.perf_counter(), _cpu_seconds(web), 0.0
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as client:
        while client.poll() is None:
            peak = max(peak, peak_megabytes(client.pid))
            time.sleep(0.05)
        games = client.communicate()[0].split()[1]
    megabytes = (
        f"{size:,.0f} MB" for size in (file.stat().st_size / 2**20, peak_megabytes(web), peak)
    )
    file.unlink()
    return [
        games,
        *megabytes,
        f"{_cpu_seconds(web) - cpu:.1f}",
        f"{time.perf_counter() - began:.1f}",
    ]


def _beside_a_stalled_reader(site: Site, web: int) -> str:
    from django.db import connection

    from arena.matches.models import Match

    with site.client() as client, client.stream("GET", "matches/records/?game=no-thanks") as answer:
        chunks = answer.iter_raw()
        next(chunks)
        wait_until_idle(web)
        began = time.perf_counter()
        Match.objects.filter(pk=Match.objects.latest("pk").pk).update(worker="benchmark")
        write = f"a write took {1000 * (time.perf_counter() - began):.0f} ms"
        with connection.cursor() as cursor:
            if connection.vendor == "sqlite":
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                return f"{write}; readers in a checkpoint's way: {cursor.fetchone()[0]}"
            cursor.execute(
                "SELECT count(xact_start) - 1 FROM pg_stat_activity "
                "WHERE backend_type = 'client backend'"
            )
            return f"{write}; open transactions: {cursor.fetchone()[0]}"


def report(production: bool, sizes: list[int]) -> None:
    settings = {"ARENA_WEB_PROCESSES": "1", "ARENA_LADDER": "off"}
    with scratch_stack(production, **settings) as stack, contextlib.ExitStack() as cleanup:
        site = stack.site
        attach(site)
        from benchmarks.scale.history import History

        history = History()
        history.play(_FIRST_MATCHES)
        if stack.postgres:
            pool = cleanup.enter_context(PgBouncer(stack.postgres.url, "transaction"))
            site.env["DATABASE_URL"] = pool.url
        (web,) = children(site.serve("web").pid)
        rows = []
        for matches in sizes:
            history.grow_to(matches, with_replays=True)
            rows.append(_download(site, web, history.token))
        print(stack_name(production) + ", behind PgBouncer" * production)
        print_table(["Games", "File", "Server's peak", "Client's", "Server CPU s", "Seconds"], rows)
        print(f"Beside a reader that has stalled, {_beside_a_stalled_reader(site, web)}.")


if __name__ == "__main__":
    parser = stack_parser(__doc__)
    parser.add_argument("--matches", type=int, nargs="+", default=[200, 2000])
    arguments = parser.parse_args()
    report(arguments.production, arguments.matches)
