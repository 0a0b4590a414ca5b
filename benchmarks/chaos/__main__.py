"""Faults during a running competition. Exits with 1 if anything was lost, stuck or miscounted."""

import sys

from benchmarks.chaos import LEASE_SECONDS
from benchmarks.harness.inside import attach, stack_name, stack_parser
from benchmarks.harness.site import scratch_stack


def main() -> None:
    parser = stack_parser(__doc__)
    parser.add_argument("--matches", type=int, default=500, help="in the competition, at least")
    parser.add_argument("--games", type=int, default=30, help="in each of its matches")
    parser.add_argument("--seed", type=int, default=0, help="for the order of the faults")
    options = parser.parse_args()
    settings = {
        "ARENA_WORKERS": "1",
        "ARENA_WEB_PROCESSES": "1",
        "ARENA_API_RATE": "0",
        "ARENA_LEASE_SECONDS": str(LEASE_SECONDS),
    }
    with scratch_stack(options.production, **settings) as stack:
        attach(stack.site)
        from benchmarks.chaos.scenario import run

        print(f"Faults on {stack_name(options.production)}, with two schedulers throughout\n")
        held = False
        try:
            held = run(stack, options.matches, options.games, options.seed)
        finally:
            if not held:
                print(stack.site.log[-20_000:], file=sys.stderr)
    sys.exit(0 if held else 1)


if __name__ == "__main__":
    main()
