"""`Authorization: Token KEY`. The API ignores session cookies, so it needs no CSRF defence."""

from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated
from rest_framework.request import Request

from arena.accounts import tokens
from arena.accounts.models import Token, User


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        token = tokens.authenticate(key)
        if token is None:
            raise AuthenticationFailed("This token is unknown or has been revoked.")
        return token.user, token


def signed_in(request: Request) -> User:
    if not isinstance(request.user, User):
        raise NotAuthenticated
    return request.user
