"""Asking for a review, waiting for it, and reading it."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from arena import lookups
from arena.errors import Refused
from arena.reviews import asking, showing
from arena.reviews.access import visible_reviews
from arena.reviews.keeping import REVIEWS_LAST
from arena.web.paging import page_by_id
from arena.web.parameters import signed_in
from arena.web.submissions.bots import rights


class PlayerForm(forms.Form):
    position = forms.IntegerField(required=False)


@login_required
@require_POST
def of_match(request: HttpRequest, match_id: int, number: int | None = None) -> HttpResponse:
    match, own = lookups.match_with_own_seats(request.user, match_id)
    if not (form := PlayerForm(request.POST)).is_valid():
        raise Refused("Choose whose play to review.")
    asked = asking.review_match(
        signed_in(request), match, own, form.cleaned_data["position"], number
    )
    return redirect("review", asked.pk)


@login_required
def of_version(request: HttpRequest, bot_id: int, number: int) -> HttpResponse:
    version = lookups.reviewable_version(request.user, bot_id, number)
    if request.method == "POST":
        return redirect("review", asking.review_version(signed_in(request), version).pk)
    context = rights(request, version.bot) | {
        "version": version,
        "page": page_by_id(request, visible_reviews(request.user).filter(version=version)),
        "why_not": asking.why_no_review(version.bot.game, None, version),
        "most_games": asking.MOST_GAMES,
        "days": REVIEWS_LAST.days,
    }
    return render(request, "reviews/version.html", context)


@login_required
def review(request: HttpRequest, review_id: int) -> HttpResponse:
    found = get_object_or_404(visible_reviews(request.user), pk=review_id)
    context = {
        "review": found,
        "job": found.job,
        "first": found.chosen[0],
        "findings": found.findings,
        "moves": showing.moves_of(found),
        "why_waiting": showing.why_waiting(found) if found.job.is_open else "",
        "why_failed": showing.why_failed(found),
    }
    return render(request, "reviews/review.html", context)
