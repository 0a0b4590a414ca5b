"""What 300 viewers of a private event with 500 entries cost the web processes, stage by stage."""

import asyncio
import multiprocessing
import random
import re
import time
from collections.abc import Callable

import httpx

from benchmarks.harness.inside import attach, stack_name, stack_parser
from benchmarks.harness.processes import cpu_seconds, family
from benchmarks.harness.reporting import percentile, print_table
from benchmarks.harness.site import scratch_stack

ENTRIES, VIEWERS, EVERY_SECONDS = 500, 300, 3
_SECONDS, _WARM_UP_SECONDS = 15, 15
# Each entrant's own practice results, which their page asks for this often.
_OVERVIEW, _OVERVIEW_SECONDS = r"/competitions/\w+/", 10
_API = "/api/v1/competitions/{}/"
# How many in 20 viewers watch each.
_ALWAYS = {"/competitions/{}/standings/": 5, "/competitions/{}/standings/?page=2": 1}
_ALWAYS |= {"/screen/{}/": 1, _API: 1, _API + "standings/": 1, _API + "progress/": 1}
_PRACTICE = _ALWAYS | {"/ladders/{}/": 6, "/ladders/{}/?page=2": 1, "/competitions/{}/": 3}
_FINALS = _ALWAYS | {"/competitions/{}/rounds/": 9, _API + "tables/": 1}

Viewer = tuple[str, dict[str, str]]


def credentials() -> list[dict[str, str]]:
    from django.test import Client

    from arena.accounts.models import User
    from arena.accounts.tokens import create_token

    headers = []
    for user in User.objects.filter(username__startswith="student")[:VIEWERS]:
        (browser := Client()).force_login(user)
        cookie, token = browser.cookies["sessionid"].value, create_token(user, "benchmark")[1]
        headers.append({"Cookie": f"sessionid={cookie}", "Authorization": f"Token {token}"})
    return headers


async def watch(url: str, viewers: list[Viewer], seconds: float) -> list[float]:
    times: list[float] = []
    end = time.monotonic() + seconds

    async def poll(client: httpx.AsyncClient, number: int, viewer: Viewer) -> None:
        address, headers = viewer
        every = _OVERVIEW_SECONDS if re.fullmatch(_OVERVIEW, address) else EVERY_SECONDS
        await asyncio.sleep(every * number / len(viewers))
        while (began := time.monotonic()) < end:
            response = await client.get(address, headers=headers)
            assert response.status_code in (200, 304), (address, response.status_code)
            headers["If-None-Match"] = response.headers.get("ETag", "")
            times.append(time.monotonic() - began)
            await asyncio.sleep(max(0, min(began + every, end) - time.monotonic()))

    async with httpx.AsyncClient(
        base_url=url, headers={"HX-Request": "true"}, timeout=60, trust_env=False
    ) as client:
        await asyncio.gather(*(poll(client, *each) for each in enumerate(viewers)))
    return times


def measure(url: str, pid: int, viewers: list[Viewer], play: Callable[[], None]) -> list[str]:
    """`play` is called every second meanwhile, so that the answers keep changing."""
    from django.db import connection

    fork = multiprocessing.get_context("fork")
    stop = fork.Event()

    def keep_playing() -> None:
        while not stop.wait(1):
            play()

    asyncio.run(watch(url, viewers, _WARM_UP_SECONDS))
    connection.close()
    (player := fork.Process(target=keep_playing)).start()
    before = cpu_seconds(family(pid))
    times = asyncio.run(watch(url, viewers, _SECONDS))
    used = cpu_seconds(family(pid)) - before
    stop.set()
    player.join()
    assert player.exitcode == 0
    pages = [viewer for viewer in viewers[:40] if "/api/" not in viewer[0]]
    with httpx.Client(base_url=url, trust_env=False) as client:
        before = cpu_seconds(family(pid))
        for address, headers in pages:
            client.get(address, headers={"Cookie": headers["Cookie"]}).raise_for_status()
        whole = (cpu_seconds(family(pid)) - before) / len(pages)
    return [
        f"{len(times) / _SECONDS:.0f}",
        f"{used / _SECONDS:.2f}",
        f"{1000 * used / len(times):.1f} ms",
        f"{1000 * whole:.0f} ms",
        f"{1000 * percentile(times, 0.95):.0f} ms",
    ]


def main() -> None:
    production = stack_parser(__doc__).parse_args().production
    settings = {"ARENA_OPEN_LADDERS": "none", "ARENA_LADDER": "off", "ARENA_WEB_PROCESSES": "4"}
    with scratch_stack(production, **settings) as stack:
        attach(stack.site)
        from arena.grading.assessments import add_assessment
        from arena.lifecycle import progress
        from benchmarks.event.building import Event

        pid, rows, people = stack.site.serve("web").pid, [], None

        def stage(name: str, event: Event, mix: dict[str, int], play: Callable[[], None]) -> None:
            nonlocal people
            people = people or credentials()
            addresses = [each for each, count in mix.items() for _ in range(count * VIEWERS // 20)]
            random.Random(0).shuffle(addresses)
            slug = event.competition.slug
            viewers = [
                (at.format(slug), {**own}) for at, own in zip(addresses, people, strict=True)
            ]
            rows.append([name, *measure(stack.site.url, pid, viewers, play)])

        def some_matches(event: Event) -> None:
            event.finish_queued(most=10)
            progress.advance_all()

        swiss = Event("swiss", ENTRIES, format="swiss", admission="code", games_per_match=24)
        swiss.practise(500)
        starter = swiss.competition.entries.get(bot__is_house=True, bot__name="starter").bot
        step = add_assessment(
            swiss.competition, swiss.organiser, "Step", [starter], 50, practice=True
        )
        stage("Practice ladder", swiss, _PRACTICE, lambda: swiss.practise(5))
        step.delete()
        swiss.play_finals(rounds=3)
        stage("Swiss finals", swiss, _FINALS, lambda: some_matches(swiss))
        cup = Event("knockout", ENTRIES, format="knockout", admission="code", games_per_match=24)
        cup.play_finals(rounds=2)
        stage("Knockout finals", cup, _FINALS, lambda: some_matches(cup))
    print(f"{VIEWERS} signed-in viewers, four web processes, {stack_name(production)}\n")
    print_table(
        ["", "Polls a second", "Cores", "CPU for a poll", "… for a whole page", "95% answered in"],
        rows,
    )


if __name__ == "__main__":
    main()
