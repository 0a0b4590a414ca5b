from datetime import timedelta

from django.utils import timezone

from arena.matches import results
from arena.matches.claims import Claimant
from arena.matches.models import Match
from arena.matches.queue import MatchSettings, create_match
from arena.matches.sharing import Role
from arena.matches.specs import spec_of
from arena.submissions.bots import create_bot
from arena.submissions.versions import add_version

NO_THANKS = MatchSettings("no-thanks")
TAKER = b"def act(view):\n    return 'take'\n"


def version_of(user, source=TAKER, name="bot"):
    return add_version(create_bot(user, "no-thanks", name), "bot.py", source, uploaded_by=user)


def queue_match(kind=Match.Kind.LADDER, seats=("starter", "random", "random"), games=3, **more):
    return create_match(kind, NO_THANKS, seats, games, **more)


def claim_next(worker, role=Role.UNRATED_FIRST, packages=()):
    """As a slot that has played nothing yet."""
    return Claimant(worker, role, packages).claim()


def play_match(referee, **options):
    queue_match(**options)
    match = claim_next("worker")
    assert results.accept(match, referee.play(spec_of(match)))
    return Match.objects.get(pk=match.pk)


def let_time_pass():
    """Ends every lease, and every pause before a retry."""
    Match.objects.exclude(held_until=None).update(held_until=timezone.now() - timedelta(hours=1))
