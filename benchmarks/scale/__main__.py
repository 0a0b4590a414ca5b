"""Pages, and the cost of a match to the database, with 1,000 bots and many matches."""

from benchmarks.harness.inside import attach, stack_name, stack_parser
from benchmarks.harness.reporting import print_table
from benchmarks.harness.site import scratch_stack


def main() -> None:
    parser = stack_parser(__doc__)
    parser.add_argument("--matches", type=int, nargs="+", default=[100_000, 1_000_000])
    options = parser.parse_args()
    with scratch_stack(options.production, ARENA_API_RATE="0") as stack:
        attach(stack.site)
        from benchmarks.scale import pages
        from benchmarks.scale.history import BOTS, History

        history = History()
        history.play(1000, at_once=100)
        stack.site.serve("web")
        costs, timings = [], []
        for total in options.matches:
            history.grow_to(total)
            costs.append(history.play(100))
            timings.append(pages.measure(stack.site, history))

    print(f"{BOTS:,} bots on {stack_name(options.production)}: 95th percentile (queries)\n")
    rows = [
        [f"`{path}`", *(f"{at[path].p95_ms:.0f} ms ({at[path].queries})" for at in timings)]
        for path in pages.PATHS
    ]
    rows.append(["A match: claimed and stored", *(f"{1000 * c.worker:.1f} ms" for c in costs)])
    rows.append(["A match: queued and rated", *(f"{1000 * c.scheduler:.1f} ms" for c in costs)])
    print_table(["", *(f"{total:,} matches" for total in options.matches)], rows)


if __name__ == "__main__":
    main()
