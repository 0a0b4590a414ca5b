"""The slowest requests and scheduler steps in the life of a large event, and their transactions."""

import argparse
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from unittest import mock

from benchmarks.harness.inside import attach
from benchmarks.harness.reporting import print_table
from benchmarks.harness.site import scratch_stack

_PAGES = """
    / standings/ standings/?page=5 rounds/ marks/ manage/ manage/audit/ manage/settings/
    manage/copy/ manage/people/ manage/people/codes/ manage/people/import/ manage/entries/
    manage/rejudges/ manage/gradebook/ manage/grading/ manage/grading/new/ manage/grading/rank/
    manage/grading/references/ manage/practice/ manage/calibrations/
    manage/review/
"""
_ROUTES = """
    / progress/ standings/?limit=500 tables/?limit=500 audit/ members/?limit=500 entries/?limit=500
    rejudges/ opponents/ assessments/ marks/ practice/ similarity/ flags/
"""
_ELSEWHERE = """
    / /competitions/ /ladders/cup/ /ladders/cup/ratings/ /ladders/cup/results.jsonl /screen/cup/
    /screen/cup/game/ /bots/ /matches/?competition=cup /operations/ /metrics
"""


@dataclass
class Cost:
    seconds: float = 0
    locked: float = 0
    queries: int = 0


class Stopwatch:
    """Keeps the worst CPU time of each thing, and of any one transaction in it."""

    def __init__(self) -> None:
        self.costs: dict[str, Cost] = {}

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        from django.db import connection

        worst, cost = self.costs.setdefault(name, Cost()), Cost()
        began = locked_at = time.process_time()
        set_autocommit = connection.set_autocommit

        def noting(autocommit: bool, **options: Any) -> None:
            nonlocal locked_at
            if autocommit:
                worst.locked = max(worst.locked, time.process_time() - locked_at)
            locked_at = time.process_time()
            set_autocommit(autocommit, **options)

        def counting(execute: Callable[..., Any], *query: Any) -> Any:
            cost.queries += 1
            return execute(*query)

        with (
            mock.patch.object(connection, "set_autocommit", noting),
            connection.execute_wrapper(counting),
        ):
            yield
        worst.seconds = max(worst.seconds, time.process_time() - began)
        worst.queries = max(worst.queries, cost.queries)


class Life:
    def __init__(self, entries: int, format: str, practice: int) -> None:
        from django.test import Client

        from arena.accounts.tokens import create_token
        from arena.jobs import scheduler
        from benchmarks.event.building import Event

        self.event, self.watch = (
            Event("cup", entries, format=format, hide_results=True),
            Stopwatch(),
        )
        self.event.practise(practice)
        self.competition, self.steps = self.event.competition, scheduler.steps()
        organiser = self.event.organiser
        organiser.is_staff = True
        organiser.save()
        token = create_token(organiser, "benchmark")[1]
        self.client = Client(headers={"Host": "localhost", "Authorization": f"Token {token}"})
        self.client.force_login(organiser)

    def get(self, address: str, name: str = "") -> None:
        with self.watch.timing(f"`GET {name or address}`"):
            response = self.client.get(address)
            response.getvalue()
        assert response.status_code < 400, (address, response.status_code)

    def send(self, name: str, route: str, /, **body: Any) -> Any:
        kind: dict[str, Any] = {} if "file" in body else {"content_type": "application/json"}
        with self.watch.timing(name):
            response = self.client.post(f"/api/v1/competitions/cup/{route}", body, **kind)
        assert response.status_code < 300, (route, response.content)
        return response.json()

    def schedule(self, until: Callable[[], object] = lambda: True) -> None:
        """At least a few turns of the scheduler, with a stand-in for the workers."""
        from arena.standings.models import Scale

        turns, outdated = 0, Scale.objects.filter(is_outdated=True)
        while (turns := turns + 1) < 4 or outdated.exists() or not until():
            for step in self.steps:
                with self.watch.timing(f"Scheduler: `{step.run.__module__}`"):
                    step.run()
            self.event.finish_queued()
            self.competition.refresh_from_db()

    def look_at_everything(self) -> None:
        from arena.exports.downloads import FILES

        for base, paths in (("/competitions/cup/", _PAGES), ("/api/v1/competitions/cup/", _ROUTES)):
            for path in paths.split():
                self.get(base + path.lstrip("/"))
        for address in _ELSEWHERE.split():
            self.get(address)
        for file in FILES:
            if self.competition.finished_at or not file.startswith(("archive", "canvas")):
                self.get(f"/competitions/cup/exports/{file}")

    def prepare(self) -> None:
        from django.core.files.uploadedfile import SimpleUploadedFile

        names = [version.bot.owner.username for version in self.event.versions]
        lines = [f"{1000 + n},Name {n},{name}@example.org,{name}" for n, name in enumerate(names)]
        roster = "\n".join(["student_id,name,email,username", *lines]).encode()
        self.send("Importing the roster", "roster/", file=SimpleUploadedFile("a.csv", roster))
        house = self.competition.entries.get(bot__is_house=True, bot__name="starter").bot_id
        exam = {"name": "Exam", "opponents": [house], "pass_mark": 1, "games": 24}
        self.send("Adding an assessment", "assessments/", **exam)

    def rule(self, when: str) -> None:
        bot = self.event.versions[7].bot_id
        self.get(
            f"/competitions/cup/manage/entries/{bot}/disqualify/", f"a ruling's preview {when}"
        )
        for ruling in ("disqualify", "reinstate"):
            self.send(f"A ruling {when}", f"entries/{bot}/{ruling}/", reason="A test")
            self.schedule()

    def try_classic_elo(self) -> None:
        from arena.competitions.configuring import update_competition

        for k_factor in (24, None):
            with self.watch.timing("Changing between fitted and classic Elo"):
                update_competition(self.competition, self.event.organiser, k_factor=k_factor)
            self.schedule()
            if k_factor:
                self.rule("under classic Elo")

    def rejudge(self) -> None:
        pk = self.send("Asking to rejudge every match", "rejudges/", reason="A test")["id"]
        self.schedule(self.competition.rejudges.filter(status="ready").exists)
        self.get(f"/competitions/cup/manage/rejudges/{pk}/", "a rejudge's preview")
        self.send("Applying that rejudge", f"rejudges/{pk}/apply/")
        self.schedule(lambda: self.competition.finished_at)

    def leave(self) -> None:
        from arena.privacy.deletion import delete_account

        student = self.event.versions[3].bot.owner
        self.client.force_login(student)
        for address in ("/accounts/export/", "/competitions/cup/", "/competitions/cup/marks/"):
            self.get(address, f"{address} as an entrant")
        with self.watch.timing("Deleting an account"):
            delete_account(student)
        self.schedule()

    def live(self) -> None:
        from arena.competitions.configuring import update_competition
        from arena.fairplay.models import Phrases
        from arena.finals.archive.parts import parts_of
        from arena.finals.archive.writing import manifest_of

        competition = self.competition
        self.prepare()
        self.schedule(lambda: Phrases.objects.count() == len(self.event.versions))
        self.look_at_everything()
        self.rule("before the finals")
        self.try_classic_elo()
        with self.watch.timing("Raising the limits"):
            update_competition(competition, self.event.organiser, limits={"time_ms": 600})
        self.send("Starting", "start/")
        self.schedule(lambda: competition.rounds.count() > 1 or competition.finished_at)
        self.look_at_everything()
        self.schedule(lambda: competition.finished_at)
        self.schedule(lambda: not competition.assessments.filter(finished_at=None).exists())
        self.schedule(
            lambda: competition.archive_parts.count() == len(parts_of(manifest_of(competition)))
        )
        self.look_at_everything()
        while competition.hide_results:
            self.send("Revealing a round", "reveal-round/")
            competition.refresh_from_db()
        self.rule("after the finals")
        self.rejudge()
        self.send("Releasing marks", "release-marks/")
        self.send("Copying", "copies/", slug="next", name="Next")
        self.leave()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=500)
    parser.add_argument("--format", default="swiss")
    parser.add_argument("--practice", type=int, default=3000, help="matches on the ladder")
    parser.add_argument("--rows", type=int, default=20)
    chosen = parser.parse_args()
    with scratch_stack(False, ARENA_LADDER="off", ARENA_OPEN_LADDERS="none") as stack:
        attach(stack.site)
        life = Life(chosen.entries, chosen.format, chosen.practice)
        life.live()
        matches = life.competition.finals.matches.count()
    costs = sorted(life.watch.costs.items(), key=lambda pair: -pair[1].seconds)
    print(f"{len(costs)} things were timed. The finals had {matches:,} matches.\n")
    print_table(
        ["The slowest", "CPU, s", "In one transaction, s", "Queries"],
        [
            (name, f"{cost.seconds:.2f}", f"{cost.locked:.2f}", cost.queries)
            for name, cost in costs[: chosen.rows]
        ],
    )


if __name__ == "__main__":
    main()
