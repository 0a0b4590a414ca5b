"""Deleting an account, while other people's results stay whole."""

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.db import transaction
from django.db.models import F

from arena.accounts.models import User
from arena.accounts.users import DELETED_PREFIX
from arena.competitions import entering
from arena.competitions.models import Competition, Entry, Team, new_code
from arena.errors import Refused
from arena.fairplay.models import Phrases
from arena.finals.models import ArchivePart
from arena.matches import queue
from arena.matches.models import Log, Match
from arena.play import hand_games
from arena.reviews import keeping
from arena.reviews.models import Review
from arena.spectating import copies
from arena.submissions import bots
from arena.submissions.models import LONGEST_NAME, Bot


@transaction.atomic
def delete_account(user: User) -> None:
    """Erases what the person wrote and who they are. Anonymous rows stay for others' history."""
    _require_no_orphaned_competition(user)
    user.username = f"{DELETED_PREFIX}{user.pk}"
    user.first_name = user.last_name = user.email = ""
    user.is_active = user.is_organiser = user.is_staff = user.is_superuser = False
    user.last_login = None
    # A changed password also ends every session.
    user.set_unusable_password()
    user.save()

    hand_games.forget(user.hand_games.all())
    keeping.forget(Review.objects.filter(job__requested_by=user))
    queue.cancel(Match.objects.filter(requested_by=user, pool=None).exclude(kind=Match.Kind.CHECK))
    _outdate_what_names(user)
    for bot in user.bots.all():
        entry = Entry.objects.filter(bot=bot).first()
        if entry and (heir := _heir(entry, user)):
            _hand_over(bot, entry.competition, heir)
        else:
            _erase(bot, user)
    _leave_competitions(user)
    user.tokens.all().delete()
    user.invitations.all().delete()
    EmailAddress.objects.filter(user=user).delete()
    SocialAccount.objects.filter(user=user).delete()


def _require_no_orphaned_competition(user: User) -> None:
    over = [Competition.Status.FINISHED, Competition.Status.CANCELLED]
    for competition in user.organised.exclude(status__in=over):
        if competition.organisers.count() == 1:
            raise Refused(
                f"You are the only organiser of {competition}. Add another, or end it, first."
            )


def _outdate_what_names(user: User) -> None:
    """Archives, and the answers that spectators share, are made anew when the epoch moves."""
    entered = Entry.objects.filter(bot__owner=user).values("competition")
    Competition.objects.filter(pk__in=entered).update(epoch=F("epoch") + 1)
    ArchivePart.objects.filter(competition__in=entered).delete()
    transaction.on_commit(copies.forget_all)


def _heir(entry: Entry, user: User) -> User | None:
    """A team's bot stays with the team, and a reference bot with the organisers."""
    others = User.objects.exclude(pk=user.pk).order_by("pk")
    if entry.role == Entry.Role.REFERENCE:
        return others.filter(organised=entry.competition).first()
    return others.filter(memberships__team=entry.team_id).first() if entry.team_id else None


def _hand_over(bot: Bot, competition: Competition, heir: User) -> None:
    try:
        entering.require_free_name(competition, heir, bot.name)
    except Refused:
        suffix = f"-{bot.pk}"
        bot.name = bot.name[: LONGEST_NAME - len(suffix)] + suffix
    bot.owner = heir
    bot.save(update_fields=["owner", "name"])


def _erase(bot: Bot, user: User) -> None:
    bot.name = f"bot-{bot.pk}"
    bot.save(update_fields=["name"])
    if entry := Entry.objects.filter(bot=bot).first():
        entering.withdraw(entry, user, as_organiser=False)
    queue.cancel(Match.objects.filter(kind=Match.Kind.CHECK, pk__in=bot.seats.values("match")))
    for position in bot.seats.order_by().values_list("position", flat=True).distinct():
        matches = bot.seats.filter(position=position).values("match")
        Log.objects.filter(replay_id__in=matches, position=position).delete()
    keeping.forget(Review.objects.filter(version__bot=bot))
    bots.erase(bot)
    Phrases.objects.filter(version__bot=bot).delete()


def _leave_competitions(user: User) -> None:
    teams = list(user.memberships.values_list("team", flat=True))
    # A row of the roster is the organiser's record, so it stays, waiting for a new account.
    for member in user.memberships.filter(on_roster=True):
        member.user, member.username, member.code = None, "", new_code()
        member.save(update_fields=["user", "username", "code"])
    user.memberships.all().delete()
    Team.objects.filter(pk__in=teams, members=None, entries=None).delete()
    user.organised.clear()
