"""What slow unrated work does to a quick bot's check, to a review and to rated matches."""

import itertools
import statistics
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING

from benchmarks.harness.clock_users import burner, sleeper
from benchmarks.harness.inside import attach, simple_bot, stack_name, stack_parser
from benchmarks.harness.reporting import print_table
from benchmarks.harness.site import Site, scratch_stack
from benchmarks.harness.waiting import wait_for

if TYPE_CHECKING:
    from arena.accounts.models import User
    from arena.matches.models import Match

_CHECKS = 5
# Seconds for a match, in each of two competitions that always have more to play.
_RATED = (0.2, 2.0)


class _Room:
    def __init__(self, site: Site) -> None:
        from arena.accounts.models import User
        from arena.competitions.configuring import create_competition
        from arena.matches.workers import capacity

        self._numbers = itertools.count()
        organiser = User.objects.create(username="organiser", is_organiser=True)
        self._cups = {
            ms: create_competition(
                organiser, slug=f"ms-{ms}", name=f"{ms}", game="no-thanks", limits={"time_ms": ms}
            )
            for ms in (500, 4900, 10_000, 600_000)
        }
        site.start("beat")
        site.start("worker")
        wait_for(capacity, "the worker")
        time.sleep(3)  # until all its processes have started

    def person(self) -> "User":
        from arena.accounts.models import User

        return User.objects.create(username=f"student{next(self._numbers)}")

    def upload(self, source: bytes, clock: int = 500) -> "Match":
        from arena.competitions.entering import enter_bot
        from arena.matches.queue import check_of

        self._cups[clock].members.create(user=(user := self.person()))
        check = check_of(enter_bot(user, self._cups[clock], "bot", "bot.py", source))
        assert check is not None
        return check

    def try_out(self, source: bytes, clock: int) -> "Match":
        from arena.friendlies.challenges import try_code

        return try_code(self.person(), self._cups[clock].match_settings(), 3, "bot.py", source)

    def crowd(self, count: int) -> None:
        """Checks and trial runs that burn or sleep through a clock of 4.9 s."""
        for number in range(count):
            source = (burner if number % 4 < 2 else sleeper)(4.5)
            (self.upload if number % 2 else self.try_out)(source, 4900)

    def queue_rated(self) -> None:
        from arena.matches.models import Match, Pool
        from arena.matches.queue import create_match
        from arena.submissions.models import Version

        for seconds in _RATED:
            _seconds_for(check := self.upload(sleeper(seconds / 9)))
            version = Version.objects.get(seats__match=check, seats__position=0)
            pool, settings = Pool.objects.create(), self._cups[500].match_settings()
            for _ in range(round(200 / seconds)):
                create_match(Match.Kind.LADDER, settings, [version] * 3, 3, pool=pool)

    def quick_checks(self, before: int = 0, behind: int = 0) -> list[float]:
        """With so many slow checks arriving in the same instant as each."""
        from django.db import transaction

        times = []
        for _ in range(_CHECKS):
            with transaction.atomic():
                slow = self.slow_checks(before)
                check = self.upload(simple_bot(10))
                slow += self.slow_checks(behind)
            times.append(_seconds_for(check))
            _cancel(slow)
            time.sleep(1)
        return times

    def slow_checks(self, count: int) -> list["Match"]:
        return [self.upload((burner, sleeper)[number % 2](4.5), 4900) for number in range(count)]

    def review(self) -> float:
        from arena.reviews.asking import review_version
        from arena.submissions.models import Version

        version = Version.objects.filter(status="ready", bot__is_house=False).latest("pk")
        return _seconds_for(review_version(version.bot.owner, version).job, until="started_at")

    def clear(self) -> None:
        from arena.matches.models import Match

        _cancel(Match.objects.filter(pool=None))
        time.sleep(6)  # until a heartbeat has told each slot


def _cancel(matches: Iterable["Match"]) -> None:
    from arena.matches import queue
    from arena.matches.models import Match

    queue.cancel(Match.objects.filter(pk__in=[match.pk for match in matches]))


def _seconds_for(match: "Match", until: str = "finished_at") -> float:
    def is_over() -> bool:
        match.refresh_from_db()
        return not match.is_open

    wait_for(is_over, f"a {match.kind}", seconds=300)
    return float((getattr(match, until) - match.created_at).total_seconds())


def _rated_seconds() -> list[float]:
    from django.db.models import Sum

    from arena.matches.models import Match

    by_pool = Match.objects.filter(kind=Match.Kind.LADDER).values("pool").order_by("pool")
    return list(by_pool.annotate(used=Sum("seconds", default=0)).values_list("used", flat=True))


def _measure(room: _Room) -> None:
    rows: list[list[str]] = []

    def note(name: str, times: Iterable[float], rated: str = "") -> None:
        median, slowest = statistics.median(times := list(times)), max(times)
        rows.append([name, f"{median:.2f} s", f"{slowest:.2f} s", rated])

    def beside(name: str, **crowd: int) -> None:
        began, before = time.monotonic(), sum(_rated_seconds())
        times = room.quick_checks(**crowd)
        note(name, times, f"{(sum(_rated_seconds()) - before) / (time.monotonic() - began):.1f}")

    note("Nothing", room.quick_checks())
    room.queue_rated()
    beside("Rated matches in every slot")
    tries = [room.try_out(bot(9), 10_000) for bot in (burner, sleeper, burner)]
    beside("… and three trial runs at 10 s a game")
    ended = sorted(map(_seconds_for, tries))
    room.crowd(40)
    beside("… and 40 checks and trial runs at 4.9 s a game")
    beside("… with 40 more checks just before it", before=40)
    beside("… or just behind it", behind=40)
    beside("… or 20 before and 20 behind", before=20, behind=20)
    room.clear()
    for _ in range(3):
        room.upload(sleeper(500), 600_000)
    time.sleep(8)
    beside("… and three checks at 10 min a game")
    waited = room.review()
    print_table(["Beside a quick check", "Its median", "Slowest", "Slots in rated play"], rows)
    played = ", ".join(f"{match.games} of {match.games_planned}" for match in tries)
    print(f"\nThe trial runs ended after {ended[0]:.0f} to {ended[-1]:.0f} s, with {played} games.")
    print(f"Beside the checks at 10 min a game, a review began after {waited:.1f} s.")
    quick, slow = _rated_seconds()
    print(
        f"Matches of {_RATED[1]:g} s got {slow / quick:.2f} times the time of {_RATED[0]:g} s ones."
    )


if __name__ == "__main__":
    parser = stack_parser(__doc__)
    parser.add_argument("--slots", default="2")
    options = parser.parse_args()
    settings = {"ARENA_WORKERS": options.slots, "ARENA_OPEN_LADDERS": "none", "ARENA_LADDER": "off"}
    with scratch_stack(options.production, **settings) as stack:
        attach(stack.site)
        print(f"One worker with {options.slots} slots, on {stack_name(options.production)}\n")
        _measure(_Room(stack.site))
