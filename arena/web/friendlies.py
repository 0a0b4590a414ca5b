"""Challenges and comparisons."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from arena import lookups
from arena.competitions import access, entering
from arena.errors import Refused
from arena.friendlies import challenges, comparisons
from arena.friendlies.challenges import DEFAULT_GAMES, MOST_GAMES
from arena.friendlies.models import Comparison
from arena.matches.models import OPEN
from arena.ratings.sequential import DEFAULT_MARGIN, MARGINS, Conclusion
from arena.submissions.models import Bot, Version
from arena.web.errors import refusal_on
from arena.web.parameters import posted, signed_in
from arena.web.submissions.bots import rights

_COMPARISONS_SHOWN = 10


def _version_field(label: str, bot: Bot) -> forms.TypedChoiceField:
    versions = {
        str(version.number): version for version in bot.playable_versions().defer("message")
    }
    choices = [
        (number, f"v{number}: {version.note}" if version.note else f"v{number}")
        for number, version in versions.items()
    ]
    gone = {"invalid_choice": "Version %(value)s can no longer be played. Choose another."}
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=versions.__getitem__, error_messages=gone
    )


class ChallengeForm(forms.Form):
    def __init__(
        self, bot: Bot, rivals: QuerySet[Bot], seats: int, *args: Any, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self._rivals = {str(each.pk): each for each in rivals.select_related("owner", "playing")}
        names = sorted(
            ((pk, str(each)) for pk, each in self._rivals.items()), key=lambda c: c[1].lower()
        )
        self._seats = [f"opponent{number}" for number in range(1, seats)]
        self.fields["version"] = _version_field("Your version", bot)
        for number, name in enumerate(self._seats, start=1):
            self.fields[name] = forms.ChoiceField(
                label=f"Opponent {number}", choices=[("", "A house bot"), *names], required=False
            )
        self.fields["games"] = forms.IntegerField(
            min_value=1,
            max_value=MOST_GAMES,
            initial=DEFAULT_GAMES,
            help_text="Slow bots may play fewer, so that the match ends soon.",
        )

    @property
    def opponents(self) -> list[Version]:
        chosen = filter(None, (self.cleaned_data[name] for name in self._seats))
        return [version for pk in chosen if (version := self._rivals[pk].playing)]


class ComparisonForm(forms.Form):
    def __init__(self, bot: Bot, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new"] = _version_field("New version", bot)
        self.fields["old"] = _version_field("Old version", bot)
        self.fields["margin"] = forms.FloatField(
            label="Margin in Elo",
            min_value=MARGINS[0],
            max_value=MARGINS[1],
            initial=f"{DEFAULT_MARGIN:g}",
            help_text="A smaller difference counts as equal. A narrow margin takes far longer.",
        )


@login_required
def challenge(request: HttpRequest, bot_id: int) -> HttpResponse:
    user, bot = signed_in(request), lookups.own_bot(request.user, bot_id)
    competition = bot.entry.competition
    rivals = access.challengeable_bots(user).filter(entry__competition=competition)
    initial = {"version": bot.playing and bot.playing.number, **request.GET.dict()}
    form = ChallengeForm(bot, rivals, competition.players, posted(request), initial=initial)
    if form.is_valid():
        version, games = form.cleaned_data["version"], form.cleaned_data["games"]
        with refusal_on(form):
            match = challenges.challenge(
                user,
                competition.match_settings(),
                competition.players,
                version,
                form.opponents,
                games,
            )
            return redirect("match", match.pk)
    return render(request, "friendlies/challenge.html", {"bot": bot, "form": form})


@login_required
def challengers(request: HttpRequest, bot_id: int) -> HttpResponse:
    """Leads from an opponent to a challenge by one of the user's own bots."""
    rival = lookups.visible_bot(request.user, bot_id)
    if not access.challengeable_bots(request.user).filter(pk=rival.pk).exists():
        raise Refused(f"{rival} cannot be challenged: it does not play, or its ladder is hidden.")
    own = access.own_bots(request.user).filter(
        entry__competition=rival.entry.competition, playing__isnull=False, retired_at=None
    )
    choices = [
        (bot, reverse("friendlies:challenge", args=[bot.pk], query={"opponent1": rival.pk}))
        for bot in own.select_related("owner", "playing").order_by("-pk")
    ]
    if len(choices) == 1:
        return redirect(choices[0][1])
    context = {
        "rival": rival,
        "choices": choices,
        "can_enter": rival.entry.competition in entering.enterable(signed_in(request)),
    }
    return render(request, "friendlies/challengers.html", context)


@login_required
def compare(request: HttpRequest, bot_id: int) -> HttpResponse:
    user, bot = signed_in(request), lookups.own_bot(request.user, bot_id)
    competition = bot.entry.competition
    numbers = bot.playable_versions().values_list("number", flat=True)[:2]
    latest = dict(zip(["new", "old"], numbers, strict=False))
    form = ComparisonForm(bot, posted(request), initial=latest | request.GET.dict())
    if form.is_valid():
        with refusal_on(form):
            started = comparisons.start(
                user, competition.match_settings(), competition.players, **form.cleaned_data
            )
            return redirect("friendlies:comparison", started.pk)
    earlier = _comparisons(request).filter(new__bot=bot).order_by("-id")[:_COMPARISONS_SHOWN]
    context = {"form": form, "can_compare": len(latest) == 2, "earlier": earlier}
    return render(request, "friendlies/compare.html", rights(request, bot) | context)


@login_required
def comparison(request: HttpRequest, comparison_id: int) -> HttpResponse:
    found = get_object_or_404(_comparisons(request), pk=comparison_id)
    result = found.conclusion
    context = {
        "comparison": found,
        "result": result,
        "sentence": result.sentence(f"v{found.new.number}", f"v{found.old.number}", found.margin),
        "places": _places(result, found.margin),
        "next_match": found.matches().filter(status__in=OPEN).order_by("pk").first(),
    }
    return render(request, "friendlies/comparison.html", context)


@login_required
@require_POST
def stop(request: HttpRequest, comparison_id: int) -> HttpResponse:
    comparisons.stop(get_object_or_404(_comparisons(request), pk=comparison_id))
    return redirect("friendlies:comparison", comparison_id)


def _comparisons(request: HttpRequest) -> QuerySet[Comparison]:
    return signed_in(request).comparisons.select_related("new__bot__owner", "old")


def _places(result: Conclusion, margin: float) -> dict[str, str]:
    """Where things lie, in percent, on an axis with no difference in the middle."""
    reach = 1.15 * max(abs(result.low), abs(result.high), 2 * margin)
    elos = {"low": result.low, "elo": result.elo, "high": result.high, "margin": -margin}
    places = {name: 50 + 50 * elo / reach for name, elo in elos.items()}
    places["margin_width"] = 100 * margin / reach
    return {name: f"{place:.1f}%" for name, place in places.items()}
