"""Fits django-allauth to the site: who may sign up, and what happens without mail."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured, PermissionDenied
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from arena.accounts import invitations
from arena.accounts.models import User
from arena.errors import Refused

INVITATION_IN_SESSION = "invitation"

logger = logging.getLogger(__name__)


def may_sign_up(request: HttpRequest) -> bool:
    if settings.ARENA_SIGNUP == "invitation":
        return invitations.is_usable(request.session.get(INVITATION_IN_SESSION, ""))
    return bool(settings.ARENA_SIGNUP == "open")


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_sign_up(request)

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        # Hashing the password is slow, so it happens before the database is locked.
        super().save_user(request, user, form, commit=False)
        try:
            with transaction.atomic():
                if settings.ARENA_SIGNUP == "invitation":
                    invitations.take_place(request.session.get(INVITATION_IN_SESSION, ""))
                user.save()
        except IntegrityError:
            raise Refused("That username was taken a moment ago. Please choose another.") from None
        return user

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth counts per host name too, which would give a guesser new attempts with each.
        return str(credentials.get("username", "")).lower()

    def get_client_ip(self, request: HttpRequest) -> str:
        try:
            return str(super().get_client_ip(request))
        except (ImproperlyConfigured, PermissionDenied):
            # Counting all such visitors as one lets them in, and gives a guesser nothing.
            logger.warning("X-Forwarded-For does not have the addresses that ARENA_PROXIES says")
            return str(request.META["REMOTE_ADDR"])

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        if settings.ARENA_HAS_MAIL:
            super().send_mail(template_prefix, email, context)
