"""A class whose finals are over, with results that the test dictates."""

from django.utils import timezone

from arena.competitions.models import Competition
from arena.finals import freezing, state
from arena.finals.formats import Placing
from arena.grading import assessments
from arena.grading.sheet import sheet
from arena.matches import queue
from arena.matches.models import Match
from tests.arena.competitions.events import fresh


def add(cup, name="Basics", pass_mark=60, **settings):
    opponents = [bot for bot in assessments.possible_opponents(cup) if bot.name == "random"]
    settings = {"games": 6, "extra_matches": 0} | settings
    return assessments.add_assessment(cup, cup.creator, name, opponents, pass_mark, **settings)


def finish(cup, ranks):
    """`ranks` has a rank by entry, the best first."""
    freezing.freeze(cup)
    placings = [Placing(seeding=fresh(each).seeding, rank=ranks[each], games=6) for each in ranks]
    state.publish(cup, placings, "complete", "")
    cup.status, cup.finished_at = Competition.Status.FINISHED, timezone.now()
    cup.save()


def give(assessment, results):
    """`results` has a percentage by entry."""
    for entry, result in results.items():
        match = queue.create_match(
            Match.Kind.GRADING, entry.competition.match_settings(), ["random"] * 3, 6
        )
        figures = {"result": result, "low": result - 1, "high": result + 1, "games": 6}
        assessment.grades.create(entry=entry, match=match, **figures)
        queue.cancel(Match.objects.filter(pk=match.pk))
    assessment.finished_at = timezone.now()
    assessment.save()


def column(cup, name):
    return {str(row.member): getattr(row, name) for row in sheet(fresh(cup)).rows}
