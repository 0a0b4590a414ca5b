"""Do pages answer as usual beside 500 idle clients and 100 that have stalled?"""

import contextlib
import itertools
import resource
import socket
from collections.abc import Iterator
from urllib.parse import urlsplit

from benchmarks.download import peak_megabytes, wait_until_idle
from benchmarks.harness.inside import attach, stack_name, stack_parser
from benchmarks.harness.onlooker import HEADINGS, Onlooker, latencies
from benchmarks.harness.processes import children
from benchmarks.harness.reporting import print_table
from benchmarks.harness.site import scratch_stack

HALF_A_HEADER = b"GET / HTTP/1.1\r\nHost: localh"
HALF_AN_UPLOAD = (
    b"POST /api/v1/bots/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 400000\r\n"
    b"Content-Type: multipart/form-data; boundary=part\r\n\r\n" + b"x" * 200_000
)
_DOWNLOAD = b"GET /matches/records/?competition=no-thanks HTTP/1.1\r\nHost: localhost\r\n\r\n"


@contextlib.contextmanager
def crowd(url: str, requests: list[bytes]) -> Iterator[list[socket.socket]]:
    """Clients that send these bytes, and then neither send nor read."""
    with contextlib.ExitStack() as cleanup:
        clients = []
        for request in requests:
            client = socket.create_connection(("127.0.0.1", urlsplit(url).port), timeout=60)
            cleanup.enter_context(client).sendall(request)
            clients.append(client)
        yield clients


def report(production: bool, idle: int, stalled: int, rounds: int) -> None:
    settings = {"ARENA_WEB_PROCESSES": "1", "ARENA_LADDER": "off"}
    with scratch_stack(production, **settings) as stack:
        attach(stack.site)
        from benchmarks.scale.history import History

        history = History()
        history.play(20)
        history.grow_to(400, with_replays=True)
        (web,) = children(stack.site.serve("web").pid)
        resource.prlimit(web, resource.RLIMIT_NOFILE, (1024, 1024))
        kinds = itertools.cycle([_DOWNLOAD, HALF_A_HEADER, HALF_AN_UPLOAD])
        requests = [b""] * idle + list(itertools.islice(kinds, stalled))
        onlooker, alone, crowded = Onlooker(stack.site.url), [], []
        onlooker.look(seconds=2)
        before = peak_megabytes(web)
        for _ in range(rounds):
            wait_until_idle(web)
            alone += onlooker.look(seconds=3)
            with crowd(stack.site.url, requests) as clients:
                for reader in clients[idle::3]:
                    if not reader.recv(12).endswith(b"200"):
                        raise RuntimeError("A download was refused.")
                wait_until_idle(web)
                crowded += onlooker.look(seconds=3)
        print(f"One web process, which may open 1,024 files, on {stack_name(production)}\n")
        rows = [["Alone", *latencies(alone, alone)], ["In the crowd", *latencies(crowded, alone)]]
        print_table(["", *HEADINGS], rows)
        print(f"\nIts peak memory went from {before:.0f} to {peak_megabytes(web):.0f} MB.")


if __name__ == "__main__":
    parser = stack_parser(__doc__)
    parser.add_argument("--idle", type=int, default=500)
    parser.add_argument("--stalled", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    report(arguments.production, arguments.idle, arguments.stalled, arguments.rounds)
