"""Password reset links that an organiser hands over, for sites without mail."""

import logging

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.urls import reverse

from arena.accounts.models import User
from arena.errors import Refused

logger = logging.getLogger(__name__)


def reset_path(organiser: User, username: str) -> str:
    """The path of a page that sets the account's password. It works once."""
    user = User.objects.filter(username__iexact=username, is_active=True).first()
    if user is None:
        raise Refused(f"There is no account called {username}.")
    # Whoever holds the link can become that person, so it must not reach an equal's powers.
    runs_something = user.is_organiser or user.organised.exists()
    if (runs_something or user.is_staff or user.is_superuser) and not organiser.is_superuser:
        raise Refused("Only the site's operator can reset the password of an organiser.")
    logger.warning("%s issued a password reset link for %s", organiser, user)
    parts = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return reverse("account_reset_password_from_key", kwargs=parts)
