"""A class's last hour, all at once: how long checks take with practice queued, and with none."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
from django.db.models import F

from benchmarks.harness.inside import attach, new_tokens, simple_bot, stack_name, stack_parser
from benchmarks.harness.reporting import percentile, print_table
from benchmarks.harness.site import scratch_stack
from benchmarks.harness.waiting import wait_for

UPLOADS_EACH = 3
# The last is close for many of the bots, so their runs go on to the end.
STEPS = {"random": 60, "starter": 50, "guide": 30}
_CHECKS_A_ROUND = 10


def _upload_thrice(api: httpx.Client, number: int, token: str) -> None:
    route, headers = "bots/", {"Authorization": f"Token {token}"}
    fields = {"name": "entry", "game": "no-thanks", "competition": "cup"}
    for attempt in range(UPLOADS_EACH):
        file = {"file": ("bot.py", simple_bot(number % 20, (number, attempt)))}
        made = api.post(route, headers=headers, data=fields, files=file).raise_for_status().json()
        if not attempt:
            route, fields = f"bots/{made['id']}/versions/", {}


def _time_a_check(api: httpx.Client, name: str) -> float:
    """From the upload's arrival to its verdict. The bot is outside the class."""
    from arena.matches.models import Match

    file = {"file": ("bot.py", simple_bot(10, name))}
    made = api.post("bots/", data={"name": name, "game": "no-thanks"}, files=file)
    version = made.raise_for_status().json()["latest"]["id"]
    checks = Match.objects.filter(key=f"check:{version}", status="finished")
    began, ended = wait_for(checks.values_list("created_at", "finished_at").first, "a check")
    assert ended is not None
    return (ended - began).total_seconds()


def _set_practice(api: httpx.Client, assessments: list[int], practice: bool) -> None:
    from arena.matches.models import OPEN, Match

    for pk in assessments:
        changed = api.patch(f"competitions/cup/assessments/{pk}/", json={"practice": practice})
        changed.raise_for_status()
    playing = Match.objects.filter(kind="practice", status__in=OPEN)
    wait_for(lambda: playing.exists() == practice, "the scheduler")


def _new_class(api: httpx.Client) -> list[int]:
    cup = {"slug": "cup", "name": "Cup", "game": "no-thanks", "format": "ladder", "players": 4}
    api.post("competitions/", json=cup).raise_for_status()
    house = api.get("competitions/cup/opponents/").json()["results"]
    ids = {bot["name"]: bot["id"] for bot in house}
    steps = [
        {"name": name, "opponents": [ids[name]], "pass_mark": mark} for name, mark in STEPS.items()
    ]
    made = [api.post("competitions/cup/assessments/", json=step) for step in steps]
    return [each.raise_for_status().json()["id"] for each in made]


def main() -> None:
    parser = stack_parser(__doc__)
    parser.add_argument("--students", type=int, default=150)
    parser.add_argument("--rounds", type=int, default=3, help="with practice, and without")
    parser.add_argument("--drain", action="store_true", help="also wait for all the results")
    options = parser.parse_args()
    with scratch_stack(options.production, ARENA_API_RATE="0") as stack:
        attach(site := stack.site)
        from arena.matches.models import Match
        from arena.milestones.models import Run
        from arena.submissions.models import Version

        site.serve()
        with site.client(new_tokens(1, "organiser", organiser=True)[0]) as api:
            assessments, tokens = _new_class(api), new_tokens(options.students)
            with ThreadPoolExecutor(2) as threads:
                list(threads.map(_upload_thrice, [api] * len(tokens), range(len(tokens)), tokens))
            unchecked = Version.objects.filter(status="checking")
            wait_for(lambda: not unchecked.exists(), "the class's checks", 900)

            # Turned on only now, so that all of it waits at once.
            waits: dict[bool, list[float]] = {True: [], False: []}
            for practice in [True, False] * options.rounds:
                _set_practice(api, assessments, practice)
                for _ in range(_CHECKS_A_ROUND):
                    time.sleep(0.2)
                    waits[practice].append(_time_a_check(api, f"probe{Version.objects.count()}"))

            done = Run.objects.filter(version__bot__playing=F("version"), is_done=True)
            due = options.students * len(STEPS)
            print(f"{stack_name(options.production)}: {options.students * UPLOADS_EACH} uploads.")
            print(f"{due - done.count()} of {due} practice runs were left at the last check.")
            if options.drain:
                began, ladder = time.monotonic(), Match.objects.filter(kind="ladder").count()
                _set_practice(api, assessments, True)
                wait_for(lambda: done.count() == due, "all practice", 3600, every=2)
                ladder = Match.objects.filter(kind="ladder").count() - ladder
                print(
                    f"They took {time.monotonic() - began:.0f} s, beside {ladder} ladder matches."
                )

    print()
    print_table(
        ["Upload to verdict", "Checks", "Median", "95th percentile"],
        [
            [name, len(times), *(f"{percentile(times, share):.2f} s" for share in (0.5, 0.95))]
            for name, times in [("With practice", waits[True]), ("Without", waits[False])]
        ],
    )
    ratio = statistics.median(waits[True]) / statistics.median(waits[False])
    print(f"\nRatio of the medians: {ratio:.2f}")


if __name__ == "__main__":
    main()
