"""A class with practice, for tests."""

from arena.competitions import entering
from arena.competitions.house_bots import house_entries
from arena.grading import assessments
from arena.matches.models import OPEN, Match
from arena.milestones import reports
from tests.arena.competitions import events


def step(cup, organiser, name="Basics", opponent="random", pass_mark=60, games=96, practice=True):
    bot = house_entries(cup)[opponent].bot if isinstance(opponent, str) else opponent
    return assessments.add_assessment(
        cup, organiser, name, [bot], pass_mark, games, practice=practice
    )


def reference(cup, organiser, source):
    version = assessments.add_reference(cup, organiser, "rival", "bot.py", source)
    events.pass_check(version)
    return events.fresh(version.bot)


def upload(entry, source=events.CAREFUL, user=None):
    version = entering.upload_version(user or entry.bot.owner, entry.bot, "bot.py", source)
    events.pass_check(version)
    return version


def report(entry, version=None):
    entry = type(entry).objects.get(pk=entry.pk)
    return reports.report(entry, version or entry.version)


def attempt(entry):
    return report(entry).attempts[0]


def open_practice():
    return Match.objects.filter(kind=Match.Kind.PRACTICE, status__in=OPEN).order_by("pk")


def waiting_versions():
    return [match.seats.get(position=0).version for match in open_practice()]
