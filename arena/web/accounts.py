"""One's own account, and how organisers let people in. django-allauth signs them up and in."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from arena import lookups
from arena.accounts import invitations, resets, tokens
from arena.accounts.adapter import INVITATION_IN_SESSION
from arena.accounts.models import LONGEST_LABEL, Token, User
from arena.errors import Refused
from arena.web.errors import refusal_on
from arena.web.parameters import posted, signed_in
from arena.web.repeats import repeatable


class TokenForm(forms.Form):
    name = forms.CharField(label="Where will you use it?", max_length=LONGEST_LABEL)


@login_required
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form, key = TokenForm(posted(request), initial={"name": "My computer"}), None
    if form.is_valid():
        with refusal_on(form):
            # The key goes straight into this response: a redirect would leave it in the session.
            _, key = tokens.create_token(user, form.cleaned_data["name"])
    context: dict[str, Any] = {
        "form": form,
        "key": key,
        "tokens": user.tokens.order_by("-pk"),
        "has_providers": bool(settings.SOCIALACCOUNT_PROVIDERS),
    }
    page = render(request, "accounts/account.html", context)
    return repeatable(page) if key else page


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    if not Token.objects.filter(pk=token_id).exists():
        messages.info(request, "That token was revoked already.")
        return redirect("account")
    token = get_object_or_404(signed_in(request).tokens, pk=token_id)
    tokens.revoke(token)
    messages.success(request, f"The token “{token.name}” no longer works.")
    return redirect("account")


class InvitationForm(forms.Form):
    name = forms.CharField(label="Who is it for?", max_length=LONGEST_LABEL)
    places = forms.IntegerField(label="Number of people", min_value=1, max_value=5000, initial=30)
    days = forms.IntegerField(label="Days until it expires", min_value=1, max_value=365, initial=14)


class ResetForm(forms.Form):
    username = forms.CharField(max_length=150)


@login_required
@never_cache
def people(request: HttpRequest) -> HttpResponse:
    organiser = _organiser(request)
    invitation = InvitationForm(request.POST if "invite" in request.POST else None)
    reset = ResetForm(request.POST if "reset" in request.POST else None)
    invitation_link = reset_link = None
    if invitation.is_valid():
        with refusal_on(invitation):
            code = invitations.invite(organiser, **invitation.cleaned_data)
            invitation_link = _address(request, reverse("invitation", args=[code]))
    if reset.is_valid():
        with refusal_on(reset):
            reset_link = _address(request, resets.reset_path(organiser, **reset.cleaned_data))
    context = {
        "sign_up": settings.ARENA_SIGNUP,
        "invitation_form": invitation,
        "invitation_link": invitation_link,
        "invitations": invitations.usable().filter(created_by=organiser).order_by("-pk"),
        "reset_form": reset,
        "reset_link": reset_link,
    }
    page = render(request, "accounts/people.html", context)
    return repeatable(page) if invitation_link or reset_link else page


@login_required
@require_POST
def withdraw(request: HttpRequest, invitation_id: int) -> HttpResponse:
    _organiser(request).invitations.filter(pk=invitation_id).delete()
    messages.success(request, "The invitation no longer works.")
    return redirect("people")


def accept(request: HttpRequest, code: str) -> HttpResponse:
    if not invitations.is_usable(code):
        raise Refused("This invitation has expired or has been used up. Ask for a new one.")
    # In the session, it lasts through a detour to GitHub or another provider.
    request.session[INVITATION_IN_SESSION] = code
    return redirect("account_signup")


def _organiser(request: HttpRequest) -> User:
    user = signed_in(request)
    if not (user.is_organiser or user.is_superuser):
        raise PermissionDenied("Only organisers can invite people and reset passwords.")
    return user


def _address(request: HttpRequest, path: str) -> str:
    return lookups.site_address(request) + path
