"""What organiser and owner are told of a ladder of slow bots, against the real wait."""

import random
import statistics
import time
from typing import TYPE_CHECKING

from benchmarks.harness.clock_users import burner
from benchmarks.harness.inside import attach, stack_parser
from benchmarks.harness.reporting import print_table
from benchmarks.harness.site import scratch_stack
from benchmarks.harness.waiting import wait_for

if TYPE_CHECKING:
    from arena.submissions.models import Version

_PATIENCE_SECONDS = 3600


class _Field:
    def __init__(self, seconds: float) -> None:
        from arena.accounts.models import User
        from arena.competitions.configuring import create_competition

        organiser = User.objects.create(username="organiser", is_organiser=True)
        self.cup = create_competition(organiser, slug="cup", name="Cup", game="no-thanks")
        self._seconds, self._rng = seconds, random.Random(0)

    def enter(self, count: int) -> list["Version"]:
        """The ladder waits until all have been checked."""
        from arena.accounts.models import User
        from arena.competitions.entering import enter_bot
        from arena.finals.freezing import awaited_checks
        from arena.matches.models import Pool

        ladder, versions = Pool.objects.filter(pk=self.cup.ladder_id), []
        ladder.update(paused=True)
        for _ in range(count):
            user = User.objects.create(username=f"student{self.cup.members.count()}")
            self.cup.members.create(user=user)
            source = burner(self._seconds * self._rng.uniform(0.8, 1.2), self._rng.randint(10, 17))
            versions.append(enter_bot(user, self.cup, "bot", "bot.py", source))
        wait_for(lambda: not awaited_checks(self.cup).exists(), "the checks", _PATIENCE_SECONDS)
        ladder.update(paused=False)
        return versions

    def wait_until(self, versions: list["Version"], margin: float) -> float:
        """Until the median one is rated within the margin. Gives the time on the clock."""

        def is_narrow() -> bool:
            rows = self.cup.ladder.ratings.filter(version__in=versions)
            widths = [each.high - each.low for row in rows if (each := row.estimate)]
            return len(widths) == len(versions) and statistics.median(widths) <= 2 * margin

        wait_for(is_narrow, f"±{margin}", _PATIENCE_SECONDS, every=1)
        return time.monotonic()


def _measure(field: _Field, entries: int) -> list[tuple[str, float, float]]:
    """What was said, and what it took."""
    from arena.ladders.forecast import forecast_for
    from arena.lifecycle.outlook import outlook

    versions, began = field.enter(entries), time.monotonic()
    told = outlook(field.cup)
    assert told and told.as_entered
    scenario, margin = told.as_entered, told.as_entered.margin
    took = field.wait_until(versions, margin) - began
    rows = [(f"The organiser: all {entries} within ±{margin}", scenario.all_entries.seconds, took)]

    late = field.enter(1)
    asked = field.wait_until(late, 10_000)
    for step in forecast_for(field.cup, late[0], (2 * margin, margin)).steps:
        took = field.wait_until(late, step.margin) - asked
        rows.append((f"A newcomer's owner: ±{step.margin}", step.seconds or 0, took))
    return rows


def main() -> None:
    parser = stack_parser(__doc__)
    parser.add_argument("--entries", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=0.375, help="a bot's mean CPU in a game")
    chosen = parser.parse_args()
    with scratch_stack(chosen.production, ARENA_OPEN_LADDERS="none", ARENA_WORKERS="2") as stack:
        attach(stack.site)
        stack.site.start("beat")
        stack.site.start("worker")
        rows = _measure(_Field(chosen.seconds), chosen.entries)
    print_table(
        ["", "Said", "Took", "Ratio"],
        [
            [name, f"{said:.0f} s", f"{took:.0f} s", f"{said / took:.2f}"]
            for name, said, took in rows
        ],
    )


if __name__ == "__main__":
    main()
