"""How lists are narrowed, for pages and the API alike. Each starts from what the user may see."""

from typing import Any

import django_filters as filters
from django import forms
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from drf_spectacular.utils import extend_schema_field
from rest_framework.fields import BooleanField

from arena.competitions import access
from arena.competitions.models import Competition
from arena.matches.models import OPEN, Match, Seat
from arena.submissions.models import Bot

LARGEST_ID = 2**63 - 1
_SEATED = "seated_in"
_ENDED = Q(status__in=[Competition.Status.FINISHED, Competition.Status.CANCELLED])


def of_bot(matches: QuerySet[Match], bot_id: int) -> QuerySet[Match]:
    """Finds a bot's matches among millions, if they are then ordered by `id_key`."""
    seated = matches.filter(seats__bot=bot_id).annotate(
        **{_SEATED: F("seats__match_id")}, position=F("seats__position")
    )
    earlier = Seat.objects.filter(
        match=OuterRef("pk"), bot=bot_id, position__lt=OuterRef("position")
    )
    return seated.filter(~Exists(earlier))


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
    bot = _Id(method="_bot", min_value=0, max_value=LARGEST_ID)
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
        queryset=Competition.objects.open_ladders(),
        to_field_name="game",
        help_text="Those of this game's open ladder.",
        error_messages={"invalid_choice": "There is no game %(value)s."},
    )
    mine = _Flag(method="_mine", help_text="Only those that you asked for.")
    status = filters.ChoiceFilter(choices=Match.Status.choices)
    kind = filters.ChoiceFilter(choices=Match.Kind.choices, help_text="With `bot` or `mine`.")
    show = filters.CharFilter(
        method="_show", help_text="`open`: queued or running. `requested`: as `mine`."
    )

    def is_valid(self) -> bool:
        query = self.form.cleaned_data if super().is_valid() else {}
        # Alone, it could have to read every match of the site.
        if query.get("kind") and query["bot"] is None and not query["mine"]:
            self.form.add_error("kind", "Use it together with `bot` or `mine`.")
        return not self.errors

    def _bot(self, matches: QuerySet[Match], name: str, bot_id: int) -> QuerySet[Match]:
        return of_bot(matches, bot_id)

    def _competition(self, matches: QuerySet[Match], name: str, of: Competition) -> QuerySet[Match]:
        return matches.filter(pool__in=of.listed_pools)

    def _mine(self, matches: QuerySet[Match], name: str, mine: bool) -> QuerySet[Match]:
        user = self.request.user
        return matches.filter(requested_by=user) if mine and user.is_authenticated else matches

    def _show(self, matches: QuerySet[Match], name: str, show: str) -> QuerySet[Match]:
        if show == "open":
            # As a subquery it reads the few open matches, whichever other filters are set.
            return matches.filter(pk__in=Match.objects.filter(status__in=OPEN).values("pk"))
        return self._mine(matches, name, show == "requested")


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
