"""What happens when GitHub or an OpenID Connect provider is down, or is set up wrongly."""

import logging
from typing import Any

import requests
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.providers.base import AuthError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

_ESSENTIALS = [
    "issuer",
    "authorization_endpoint",
    "token_endpoint",
    "userinfo_endpoint",
    "jwks_uri",
]
_log = logging.getLogger(__name__)


class ProviderAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def get_requests_session(self) -> requests.Session:
        session: requests.Session = super().get_requests_session()
        session.hooks["response"].append(_check_description)
        return session

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: str | None = None,
        exception: Exception | None = None,
        extra_context: dict[str, Any] | None = None,
    ) -> None:
        if error == AuthError.CANCELLED:
            return
        if exception:
            cause = f"{exception}: {exception.__cause__}" if exception.__cause__ else str(exception)
        elif "state" in (extra_context or {}):
            cause = " ".join(request.GET.get(name, "") for name in ("error", "error_description"))
        else:
            # Nobody began this sign-in in this browser, or the Back button has repeated it.
            raise ImmediateHttpResponse(_page(request, expired=True, status=401))
        raise ImmediateHttpResponse(_failure(request, cause, status=401))


class ExplainProviderOutage(MiddlewareMixin):
    """allauth catches nothing while it asks a provider to describe itself."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, requests.RequestException):
            return None
        return _failure(request, str(error), status=503)


def _check_description(response: requests.Response, **_: object) -> None:
    if "/.well-known/openid-configuration" not in response.url or response.status_code != 200:
        return
    try:
        described = dict(response.json())
    except (ValueError, TypeError):
        described = {}
    if missing := [name for name in _ESSENTIALS if not described.get(name)]:
        raise requests.RequestException(f"{response.url} gives no {missing[0]}")


def _failure(request: HttpRequest, cause: str, status: int) -> HttpResponse:
    _log.error("Signing in through a provider failed at %s: %.500r", request.path, cause)
    return _page(request, expired=False, status=status)


def _page(request: HttpRequest, expired: bool, status: int) -> HttpResponse:
    return render(request, "account/provider_failed.html", {"expired": expired}, status=status)
