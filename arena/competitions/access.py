"""Who may see and change competitions, bots and matches. Pages and API both ask here.

So that the rules stay in one file, it follows relations to the rows of finals and grading.
"""

from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, F, OuterRef, Q, QuerySet

import games
from arena import installed_games
from arena.accounts.models import User
from arena.competitions.models import Competition, Entry, Member
from arena.competitions.models.competition import OPEN_LADDERS, CompetitionQuerySet
from arena.matches.models import HAND_TURNS, REVIEWS, Match, Seat
from arena.submissions.models import Bot

AnyUser = User | AnonymousUser

_PUBLIC = Q(admission=Competition.Admission.PUBLIC) | Q(spectators=True)


class Audience(AnonymousUser):
    """The room in front of a projector: it sees what this competition's entrants all see."""

    def __init__(self, competition: Competition) -> None:
        self.competition = competition


def can_create_competitions(user: AnyUser) -> bool:
    return isinstance(user, User) and (user.is_organiser or user.is_superuser)


def _managed(user: AnyUser) -> Q:
    """A condition, not a query: building a subquery costs more than running it."""
    if not isinstance(user, User):
        return Q(pk__in=[])
    if user.is_superuser:
        return Q(pk__isnull=False)
    own = Q(pk__in=Competition.organisers.through.objects.filter(user=user).values("competition"))
    return own | OPEN_LADDERS if user.is_organiser else own


def managed_competitions(user: AnyUser) -> QuerySet[Competition]:
    """An organiser's own competitions. The open ladders belong to all organisers."""
    return Competition.objects.filter(_managed(user))


def _without_open_ladder() -> set[str]:
    return {name for name in installed_games.plug_ins() if name not in settings.ARENA_OPEN_LADDERS}


def _ladders_of_private_games() -> Q:
    """One that was switched off would still show the game's house bots, and let code be tried."""
    if not (names := _without_open_ladder()):
        return Q()
    used = Competition.objects.events().filter(game__in=names).values("game")
    return OPEN_LADDERS & Q(game__in=used) & ~Q(game__in=used.filter(_PUBLIC))


def visible_competitions(user: AnyUser) -> CompetitionQuerySet:
    seen = _PUBLIC & ~_ladders_of_private_games()
    if isinstance(user, User):
        seen |= Q(pk__in=user.memberships.values("competition")) | _managed(user)
    elif isinstance(user, Audience):
        seen |= Q(pk=user.competition.pk)
    return Competition.objects.filter(seen)


def downloadable_games(user: AnyUser) -> set[str]:
    """The plug-ins whose code the user may have. One that nothing uses yet is for organisers."""
    names, withheld = installed_games.plug_ins(), _without_open_ladder()
    if not withheld or can_create_competitions(user):
        return names
    return names - (withheld - _used_by(visible_competitions(user), withheld))


def visible_games(user: AnyUser) -> dict[str, games.Game]:
    """All but the plug-ins that only competitions hidden from the user are played in."""
    withheld = installed_games.plug_ins() - downloadable_games(user)
    private = _used_by(Competition.objects.all(), withheld)
    return {name: game for name, game in installed_games.by_name().items() if name not in private}


def _used_by(competitions: CompetitionQuerySet, names: set[str]) -> set[str]:
    return set(competitions.events().filter(game__in=names).values_list("game", flat=True))


def can_manage(user: AnyUser, competition: Competition) -> bool:
    return managed_competitions(user).filter(pk=competition.pk).exists()


def is_spectator(user: AnyUser, competition: Competition) -> bool:
    """Whether the user sees just what its `Audience` does. Every poll asks, so it is lean."""
    is_public = competition.admission == Competition.Admission.PUBLIC or competition.spectators
    if competition.is_switched_off:
        return False
    if not isinstance(user, User):
        return is_public
    if user.is_superuser or (user.is_organiser and competition.is_open_ladder):
        return False
    both = {"competition_id": competition.pk, "user_id": user.pk}
    if Competition.organisers.through.objects.filter(**both).exists():
        return False
    return is_public or Member.objects.filter(**both).exists()


def can_remove_organiser(user: AnyUser, competition: Competition, organiser: User) -> bool:
    """For one who manages it. Those whom the creator let in cannot shut the creator out."""
    return organiser.pk != competition.creator_id or organiser == user or user.is_superuser


def can_restart_ladder(user: AnyUser, competition: Competition) -> bool:
    """For one who manages it. Every organiser manages the open ladders, but they are the site's."""
    return competition.has["organisers"] or user.is_staff


def visible_ladders(user: AnyUser) -> CompetitionQuerySet:
    """The competitions whose ladder's ratings, statistics and matches the user may see."""
    return visible_competitions(user).filter(Q(hide_practice=False) | _managed(user))


def can_see_ladder(user: AnyUser, competition: Competition) -> bool:
    if isinstance(user, Audience) and user.competition == competition:
        return not competition.hide_practice
    return visible_ladders(user).filter(pk=competition.pk).exists()


def can_see_results(user: AnyUser, competition: Competition) -> bool:
    """Whether the user, who can see the competition, may see all of its finals."""
    return not competition.hide_results or can_manage(user, competition)


def visible_round_ids(user: AnyUser) -> QuerySet[Competition, Any]:
    """A hidden round is left out whole, since who plays in it tells who won the one before."""
    revealed = Q(hide_results=False) | Q(rounds__number__lte=F("revealed_rounds"))
    return visible_competitions(user).filter(revealed | _managed(user)).values("rounds")


def own_bots(user: AnyUser) -> QuerySet[Bot]:
    """The entered bots that the user may change: their own and their team's.

    A reference bot is the competition's, whoever uploaded it.
    """
    if not isinstance(user, User):
        return Bot.objects.none()
    teams = Member.objects.filter(user=user, team__isnull=False).values("team")
    references = Entry.objects.filter(
        competition__in=managed_competitions(user), role=Entry.Role.REFERENCE
    )
    return Bot.objects.filter(
        (Q(owner=user) | Q(entry__team__in=teams)) & Q(entry__role=Entry.Role.ENTRANT)
        | Q(pk__in=references.values("bot"))
    )


def can_edit_bot(user: AnyUser, bot: Bot) -> bool:
    return own_bots(user).filter(pk=bot.pk).exists()


def inspectable_bots(user: AnyUser) -> QuerySet[Bot]:
    """Those whose source, messages and logs the user may read, as owner, teammate or organiser."""
    if not isinstance(user, User):
        return Bot.objects.none()
    return Bot.objects.filter(
        Q(owner=user, entry=None)
        | Q(pk__in=own_bots(user))
        | Q(entry__competition__in=managed_competitions(user), is_house=False)
    )


def can_inspect(user: AnyUser, bot: Bot) -> bool:
    return inspectable_bots(user).filter(pk=bot.pk).exists()


def visible_bots(user: AnyUser) -> QuerySet[Bot]:
    """Entered bots only: the editor's drafts have no page."""
    public = Q(
        entry__competition__in=visible_competitions(user),
        entry__role__in=[Entry.Role.ENTRANT, Entry.Role.HOUSE],
    )
    return Bot.objects.filter(
        public | Q(entry__competition__in=managed_competitions(user)) | Q(pk__in=own_bots(user))
    )


def can_see_source(user: AnyUser, bot: Bot) -> bool:
    published = bot.is_public and visible_bots(user).filter(pk=bot.pk).exists()
    return published or can_inspect(user, bot)


def challengeable_bots(user: AnyUser) -> QuerySet[Bot]:
    """Opponents for unrated matches, which would give away a hidden order if any bot could be."""
    measurable = visible_ladders(user).filter(Q(hide_results=False) | Q(plan__isnull=True))
    return visible_bots(user).filter(
        Q(is_house=True) | Q(entry__competition__in=measurable) | Q(pk__in=inspectable_bots(user)),
        playing__isnull=False,
        retired_at=None,
    )


def visible_matches(user: AnyUser) -> QuerySet[Match]:
    tables = Match.objects.filter(pk=OuterRef("pk"), table__round__in=visible_round_ids(user))
    ladders = visible_ladders(user)
    seen = Q(pool__in=ladders.values("ladder")) | Q(
        pool__in=ladders.values("earlier_ladders__pool")
    )
    seen |= Q(kind=Match.Kind.CONTEST) & Q(Exists(tables))
    if isinstance(user, User):
        managed = managed_competitions(user)
        seats = Seat.objects.filter(match=OuterRef("pk"), bot__in=inspectable_bots(user))
        private = [Match.Kind.CHECK, Match.Kind.CHALLENGE, Match.Kind.PRACTICE]
        calibration = Q(kind=Match.Kind.CALIBRATION)
        under_them = Seat.objects.filter(match=OuterRef("pk"), bot__entry__competition__in=managed)
        seen |= (
            Q(requested_by=user, pool=None) & ~HAND_TURNS & ~REVIEWS & ~calibration
            | Q(kind__in=private) & Q(Exists(seats))
            | calibration & Q(Exists(under_them))
            | Q(pool__in=managed.values("finals"))
            | Q(pool__in=managed.values("earlier_ladders__finals"))
            | Q(pool__in=managed.values("rejudges__pool"))
            | Q(pool__in=managed.values("assessments__pool"))
        )
    return Match.objects.filter(seen)


def can_see_records(user: AnyUser, match: Match) -> bool:
    return not match.sealed and visible_matches(user).filter(pk=match.pk).exists()


def readable_positions(user: AnyUser, match: Match) -> set[int]:
    """The players of a match whose logs, views and tracebacks the user may read."""
    if not can_see_records(user, match):
        return set()
    seats = match.seats.filter(bot__in=inspectable_bots(user))
    return set(seats.values_list("position", flat=True))
