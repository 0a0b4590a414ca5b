"""How lists are narrowed, for pages and the API alike. Each starts from what the user may see."""

from typing import Any

import django_filters as filters
from django import forms
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from drf_spectacular.utils import extend_schema_field
from rest_framework.fields import BooleanField

from arena import lookups
from arena.competitions import access
from arena.competitions.models import Competition
from arena.errors import InvalidField
from arena.exports.records import Selection
from arena.matches.models import FAULTED, OPEN, PLAYED_KINDS, Match, Seat
from arena.matches.stored import FAULT_KINDS
from arena.submissions.models import Bot, Version

LARGEST_ID = 2**63 - 1
ANY_FAULT = "any"
FAULT_CHOICES = [(ANY_FAULT, "Any fault"), *((kind, kind.capitalize()) for kind in FAULT_KINDS)]
_LARGEST_NUMBER = 2**31 - 1
_MOST_LAST = 100_000
_SEATED = "seated_in"
_ENDED = Q(status__in=[Competition.Status.FINISHED, Competition.Status.CANCELLED])


def of_bot(matches: QuerySet[Match], bot_id: int, number: int | None = None) -> QuerySet[Match]:
    """Finds a bot's or a version's matches among millions, if they are then ordered by `id_key`."""
    player = _player(bot_id, number)
    seated = matches.filter(**{f"seats__{name}": value for name, value in player.items()})
    seated = seated.annotate(**{_SEATED: F("seats__match_id")}, position=F("seats__position"))
    earlier = Seat.objects.filter(match=OuterRef("pk"), position__lt=OuterRef("position"), **player)
    return seated.filter(~Exists(earlier))


def with_fault(
    matches: QuerySet[Match], kind: str, bot_id: int | None, number: int | None
) -> QuerySet[Match]:
    """Those in which this bot or version, or else anyone, lost a game to such a fault."""
    seats = Seat.objects.filter(FAULTED, **_player(bot_id, number))
    if kind != ANY_FAULT:
        seats = seats.filter(faults__has_key=kind)
    return matches.filter(pk__in=seats.values("match"), sealed=False)


def _player(bot_id: int | None, number: int | None) -> dict[str, Any]:
    """What a seat must hold."""
    if bot_id is None:
        return {}
    if number is None:
        return {"bot": bot_id}
    # A subquery, not a join: the search stays on the index by bot, which is in the right order.
    version = Version.objects.filter(bot=bot_id, number=number).values("pk")
    return {"bot": bot_id, "version": Subquery(version[:1])}


def id_key(rows: QuerySet[Any]) -> str:
    """The rows' id, or an annotation equal to it that has the better index."""
    return _SEATED if _SEATED in rows.query.annotations else "pk"


class _FlagField(forms.Field):
    """Django's own would take a misspelt value for none."""

    def to_python(self, value: Any) -> bool | None:
        if value and value.lower() not in BooleanField.TRUE_VALUES | BooleanField.FALSE_VALUES:
            raise forms.ValidationError("Must be a valid boolean.")
        return value.lower() in BooleanField.TRUE_VALUES if value else None


class _Flag(filters.BooleanFilter):
    field_class = _FlagField


class _Id(filters.NumberFilter):
    field_class = forms.IntegerField


@extend_schema_field(str)
class _Named(filters.ModelChoiceFilter):
    pass


class BotFilter(filters.FilterSet):
    q = filters.CharFilter(method="_search", help_text="Part of its name, or of its owner's.")
    mine = _Flag(method="_mine", help_text="Only yours and your teams'.")
    owner = filters.CharFilter("owner__username")
    game = filters.CharFilter()
    competition = filters.CharFilter("entry__competition__slug")
    name = filters.CharFilter(lookup_expr="iexact", help_text="The whole name, in any case.")
    retired = _Flag("retired_at", "isnull", exclude=True)
    source = filters.CharFilter(method="_source", help_text="`published`: anyone may read it.")

    def _search(self, bots: QuerySet[Bot], name: str, text: str) -> QuerySet[Bot]:
        return bots.filter(Q(name__icontains=text[:100]) | Q(owner__username__icontains=text[:100]))

    def _mine(self, bots: QuerySet[Bot], name: str, mine: bool) -> QuerySet[Bot]:
        return bots.filter(pk__in=access.own_bots(self.request.user)) if mine else bots

    def _source(self, bots: QuerySet[Bot], name: str, source: str) -> QuerySet[Bot]:
        return bots.filter(is_public=True) if source == "published" else bots


class MatchFilter(filters.FilterSet):
    bot = _Id(method="_with_another", min_value=0, max_value=LARGEST_ID)
    version = _Id(
        method="_with_another",
        min_value=1,
        max_value=_LARGEST_NUMBER,
        help_text="With `bot`: the number of one of its versions.",
    )
    fault = filters.ChoiceFilter(
        method="_with_another",
        choices=FAULT_CHOICES,
        help_text="Those in which `bot`, or else any player, lost a game to such a fault.",
    )
    competition = _Named(
        method="_competition",
        queryset=lambda request: access.visible_competitions(request.user),
        to_field_name="slug",
        error_messages={
            "invalid_choice": "There is no competition %(value)s, or you have not joined it."
        },
    )
    game = _Named(
        method="_competition",
        queryset=lambda request: access.visible_competitions(request.user).open_ladders(),
        to_field_name="game",
        help_text="Those of this game's open ladder.",
        error_messages={"invalid_choice": "There is no game %(value)s."},
    )
    ladder = _Id(
        method="_with_another", help_text="With `competition`: an earlier ladder's number."
    )
    mine = _Flag(method="_mine", help_text="Only those that you asked for.")
    status = filters.ChoiceFilter(choices=Match.Status.choices)
    kind = filters.ChoiceFilter(
        choices=[(kind.value, kind.label) for kind in PLAYED_KINDS],
        help_text="With `bot` or `mine`.",
    )
    show = filters.CharFilter(
        method="_show", help_text="`open`: queued or running. `requested`: as `mine`."
    )

    def is_valid(self) -> bool:
        query = self.form.cleaned_data if super().is_valid() else {}
        # Alone, it could have to read every match of the site.
        if query.get("kind") and query["bot"] is None and not query["mine"]:
            self.form.add_error("kind", "Use it together with `bot` or `mine`.")
        if query.get("version") and query["bot"] is None:
            self.form.add_error("version", "Use it together with `bot`.")
        if query.get("ladder") is not None and not (query["competition"] or query["game"]):
            self.form.add_error("ladder", "Use it together with `competition`.")
        return not self.errors

    def filter_queryset(self, queryset: QuerySet[Match]) -> QuerySet[Match]:
        matches: QuerySet[Match] = super().filter_queryset(queryset)
        bot, number, fault = map(self.form.cleaned_data.get, ["bot", "version", "fault"])
        if fault:
            return with_fault(matches, fault, bot, number)
        return matches if bot is None else of_bot(matches, bot, number)

    def _with_another(self, matches: QuerySet[Match], name: str, value: object) -> QuerySet[Match]:
        """These filters are applied together with another."""
        return matches

    def _competition(self, matches: QuerySet[Match], name: str, of: Competition) -> QuerySet[Match]:
        return matches.filter(pool__in=self._pools(of))

    def _pools(self, of: Competition) -> list[int]:
        if (number := self.form.cleaned_data.get("ladder")) is None:
            return of.listed_pools
        earlier = of.earlier_ladders.filter(number=number).values_list("pool", "finals").first()
        return [pool for pool in earlier or () if pool is not None]

    def _mine(self, matches: QuerySet[Match], name: str, mine: bool) -> QuerySet[Match]:
        user = self.request.user
        return matches.filter(requested_by=user) if mine and user.is_authenticated else matches

    def _show(self, matches: QuerySet[Match], name: str, show: str) -> QuerySet[Match]:
        if show == "open":
            # As a subquery it reads the few open matches, whichever other filters are set.
            return matches.filter(pk__in=Match.objects.filter(status__in=OPEN).values("pk"))
        return self._mine(matches, name, show == "requested")


class RecordFilter(MatchFilter):
    last = _Id(
        method="_with_another",
        min_value=1,
        max_value=_MOST_LAST,
        help_text="Only so many of the newest matches.",
    )
    end = _Flag(
        method="_with_another",
        help_text='Adds a last line, `{"end":true,"games":N}`, to show that nothing is missing.',
    )

    def selection(self) -> Selection:
        query, matches = self.form.cleaned_data, self.qs.filter(sealed=False, replay__isnull=False)
        if query["bot"] is not None:
            name, parts = lookups.visible_bot(self.request.user, query["bot"]).name, [matches]
        elif competition := query["competition"] or query["game"]:
            # Two pools together would be sorted anew for each batch.
            parts = [matches.filter(pool=pool) for pool in self._pools(competition)]
            name = competition.slug
        else:
            raise InvalidField("competition", "Name a `competition`, a `game` or a `bot`.")
        return Selection(name, parts, id_key(matches), query["last"])


class CompetitionFilter(filters.FilterSet):
    game = filters.CharFilter()
    status = filters.CharFilter()
    show = filters.CharFilter(method="_show", help_text="`current`, `past` or `mine`.")

    def groups(self) -> dict[str, Q]:
        """What `show` can be."""
        groups, user = {"current": ~_ENDED, "past": _ENDED}, self.request.user
        if user.is_authenticated:
            joined = Q(pk__in=user.memberships.values("competition"))
            groups["mine"] = joined | Q(pk__in=user.organised.values("pk"))
        return groups

    def _show(self, found: QuerySet[Competition], name: str, show: str) -> QuerySet[Competition]:
        return found.filter(self.groups().get(show, Q()))
