"""Pools with made-up results, stored as a worker would store them."""

from django.utils import timezone

from arena.matches import stored
from arena.matches.models import Match, Pool, Result
from arena.matches.queue import MatchSettings, create_match
from arena.submissions.bots import create_bot
from arena.submissions.house import create_house_bot
from arena.submissions.versions import add_version, conclude_check
from bots.match import GameResult
from bots.repeats import Fingerprint, digest
from games.no_thanks import GAME
from games.records import Fault, Record

SOURCE = b"def act(view):\n    return 'take' if view.card - view.pot <= 10 else 'pass'\n"


def ready_version(bot, source=SOURCE):
    version = add_version(bot, "bot.py", source)
    conclude_check(version, True, "", 0.001)
    return version


class Ladder:
    def __init__(self, owner):
        self.pool = Pool.objects.create()
        self.a, self.b, self.c = (
            ready_version(create_bot(owner, "no-thanks", name)) for name in "abc"
        )
        self.guide = create_house_bot(GAME, "guide").playing

    def queue(self, versions, games, kind=Match.Kind.LADDER):
        return create_match(kind, MatchSettings("no-thanks"), versions, games, pool=self.pool)

    def play(self, versions, ranks, faulted=None, kind=Match.Kind.LADDER):
        return finish(self.queue(versions, len(ranks), kind), ranks, faulted)

    def season(self):
        a, b, c, guide = self.a, self.b, self.c, self.guide
        self.play([a, b, guide], [[1, 2, 3]] * 7 + [[3, 1, 1]] * 5)
        self.play([b, c, guide], [[1, 2, 3]] * 4 + [[2, 3, 1]] * 8)
        self.play([guide, a, guide], [[1, 2, 3], [2, 1, 3], [1, 3, 2]] * 4)
        self.play([a, b, c], [[1, 2, 3]] * 3, faulted=2)

    def ratings(self):
        return {rating.version_id: rating.estimate for rating in self.pool.ratings.all()}

    def rating(self, version):
        return self.pool.ratings.get(version=version)


def finish(match, ranks, faulted=None, openings=None):
    """`ranks` are by game and position. The player at `faulted` crashes in every game.

    With `openings`, by game, there is no chance.
    """
    seats, games = match.players, []
    for number, row in enumerate(ranks):
        seating = tuple((seat + number) % seats for seat in range(seats))
        record = Record(
            format=1,
            game=match.game,
            rules=1,
            players=seats,
            options={},
            shuffles=[],
            actions=[],
            scores=[10 * row[position] for position in seating],
            ranks=[row[position] for position in seating],
            faults=[] if faulted is None else [Fault(seating.index(faulted), 0, "crash")],
        )
        fingerprint = openings and Fingerprint(openings[number], seating, digest(row))
        games.append(GameResult(record, seating, b"", fingerprint=fingerprint))
    Result.objects.create(match=match, outcomes=stored.encode_outcomes(games))
    match.seats.update(cpu_seconds=0.002 * len(ranks))
    if faulted is not None:
        match.seats.filter(position=faulted).update(faults={"crash": len(ranks)})
    match.status, match.finished_at = Match.Status.FINISHED, timezone.now()
    match.save()
    return match
