"""API tokens: shown once, stored hashed, revocable."""

import secrets
from datetime import timedelta

from django.utils import timezone

from arena.accounts.keys import clean_label, digest_of
from arena.accounts.models import Token, User
from arena.errors import TooMany

MOST_TOKENS = 50
# Noting every use would turn each read of the API into a write.
_USE_PRECISION = timedelta(minutes=10)


def create_token(user: User, name: str) -> tuple[Token, str]:
    """A new token and its key, which cannot be recovered later."""
    if user.tokens.count() >= MOST_TOKENS:
        raise TooMany(f"You have {MOST_TOKENS} tokens. Revoke one before you make another.")
    key = f"arena_{secrets.token_hex(24)}"
    token = Token.objects.create(
        user=user, name=clean_label(name), digest=digest_of(key), prefix=key[:10]
    )
    return token, key


def authenticate(key: str) -> Token | None:
    """The token with this key, if its account is active. Its `user` is already loaded."""
    tokens = Token.objects.filter(digest=digest_of(key))
    token = tokens.filter(user__is_active=True).select_related("user").first()
    now = timezone.now()
    if token and (token.last_used_at is None or now - token.last_used_at > _USE_PRECISION):
        tokens.update(last_used_at=now)
    return token


def revoke(token: Token) -> None:
    token.delete()
