"""Starting and ending comparisons. The caller decides whether the user may play these versions."""

from django.db import transaction
from django.db.models import Q

from arena.accounts.models import User
from arena.errors import Refused
from arena.friendlies import quotas
from arena.friendlies.challenges import check_playable
from arena.friendlies.models import Comparison
from arena.matches import queue
from arena.ratings.batches import usual_opponents
from arena.ratings.sequential import DEFAULT_MARGIN, MARGINS
from arena.submissions.models import Version


def start(
    user: User,
    settings: queue.MatchSettings,
    players: int,
    new: Version,
    old: Version,
    margin: float = DEFAULT_MARGIN,
) -> Comparison:
    """The scheduler takes it from here."""
    if new == old:
        raise Refused("Choose two different versions.")
    if not MARGINS[0] <= margin <= MARGINS[1]:
        raise Refused(f"The margin is {MARGINS[0]} to {MARGINS[1]} Elo.")
    for version in (new, old):
        check_playable(version, settings)
    game = settings.installed_game()
    running = Q(status=Comparison.Status.RUNNING)
    with quotas.within(quotas.COMPARISONS, user, user.comparisons.all(), running):
        return Comparison.objects.create(
            requested_by=user,
            new=new,
            old=old,
            margin=margin,
            game=settings.game,
            rules=game.rules,
            players=players,
            options=dict(settings.options),
            limits=queue.stored_limits(settings.limits),
            packages=list(settings.packages),
            opponents=usual_opponents(game),
        )


@transaction.atomic
def stop(comparison: Comparison, status: Comparison.Status = Comparison.Status.FINISHED) -> None:
    """Ends it with what is known so far."""
    running = Comparison.objects.filter(pk=comparison.pk, status=Comparison.Status.RUNNING)
    if running.update(status=status):
        queue.cancel(comparison.matches())
        comparison.matches().filter(sealed=True).update(sealed=False)
    comparison.refresh_from_db()
