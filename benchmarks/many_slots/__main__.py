"""A 500-entry event to its end on Celery, Redis and PostgreSQL, at several numbers of slots.

Each worker has a network namespace of its own, and the workers' role. It needs root.
"""

import argparse
import contextlib
import tempfile
from pathlib import Path

from benchmarks.harness.inside import attach
from benchmarks.harness.reporting import print_table
from benchmarks.harness.servers import Postgres, Redis
from benchmarks.harness.site import Site
from benchmarks.many_slots import network

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("slots", type=int, nargs="*", default=[10, 25, 50, 100])
parser.add_argument("--workers", type=int, default=5)
parser.add_argument("--entries", type=int, default=500)
parser.add_argument("--rounds", type=int, default=3)
parser.add_argument("--seconds", type=float, default=2, help="that bots sleep in a match")
options = parser.parse_args()
if any(slots % options.workers for slots in options.slots):
    parser.error("each number of slots must be a multiple of --workers")

with contextlib.ExitStack() as cleanup:
    hosts = cleanup.enter_context(network.hosts(options.workers))
    postgres = Postgres(durable=True)
    postgres.configure(
        f"host all all {network.SUBNET} scram-sha-256",
        listen_addresses=network.SERVERS,
        shared_preload_libraries="pg_stat_statements",
    )
    cleanup.enter_context(postgres)
    redis = Redis("--bind", network.SERVERS, "--port", "6379", "--protected-mode", "no")
    cleanup.enter_context(redis)
    site = Site(
        Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="arena-site-"))),
        DATABASE_URL=postgres.url,
        CELERY_BROKER_URL=f"redis://{network.SERVERS}/0",
        ARENA_WORKER_PASSWORD="benchmark",
        ARENA_OPEN_LADDERS="none",
        ARENA_LADDER="off",
    )
    attach(cleanup.enter_context(site))
    from benchmarks.many_slots.finals import Finals

    finals = Finals(site, postgres, redis, hosts)
    columns = [
        finals.play(slots, options.entries, options.rounds, options.seconds)
        for slots in options.slots
    ]
    print_table(
        ["Slots", *map(str, options.slots)],
        [[name, *(column[name] for column in columns)] for name in columns[0]],
    )
    if "Traceback" in site.log:
        raise SystemExit(site.log)
