"""Acts on a form once, however often it arrives: a repeat gets the answer that the first one got.

Two requests are the same form if they have the same address and fields, and come from the same
showing of a page. `forms.js` names the showing. Without it the CSRF token does, since Django
masks that afresh for each page.
"""

import base64
import hashlib
import time
import zlib
from collections.abc import Callable
from datetime import timedelta
from typing import Any

import msgspec
from cryptography.fernet import Fernet
from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from arena.operations.models import SentForm
from arena.web.errors import database_outage, plain_answer

_TOKEN, _SHOWING = "csrfmiddlewaretoken", "page-showing"
_WAIT_SECONDS = 60
# If the process that took a form dies, the form can be sent again after this.
_UNANSWERED = timedelta(minutes=2)
# A redirect can be repeated only by clicking again, but a page by a reload on any later day.
_REDIRECT, _PAGE = timedelta(hours=1), timedelta(days=30)


def repeatable(page: HttpResponse) -> HttpResponse:
    """For a view that answers a change with a page. Without this only redirects are kept."""
    page.is_repeatable = True  # type: ignore[attr-defined]
    return page


class _Answer(msgspec.Struct):
    browsers: list[list[str]]
    """The sender's cookies before and after. Nobody else is given the answer."""
    status: int
    headers: dict[str, str]
    cookies: list[str]
    content: bytes

    def response(self) -> HttpResponse:
        response = HttpResponse(self.content, status=self.status, headers=self.headers)
        for cookie in self.cookies:
            response.cookies.load(cookie)
        return response


class AnswerRepeats:
    """It comes before sessions, CSRF and messages, so that their cookies are in the answer."""

    def __init__(self, get_response: Callable[[HttpRequest], Any]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> Any:
        if not _is_form(request):
            return self.get_response(request)
        try:
            return self._answer_once(request)
        except (OperationalError, InterfaceError) as error:
            return database_outage(request, error)

    def _answer_once(self, request: HttpRequest) -> Any:
        # An answer may hold a token or a session, so only the form itself unlocks it.
        secret = _fingerprint(request)
        key, cipher = hashlib.sha256(secret).hexdigest(), Fernet(base64.urlsafe_b64encode(secret))
        give_up = time.monotonic() + _WAIT_SECONDS
        while time.monotonic() < give_up:
            now = timezone.now()
            sent, is_first = SentForm.objects.get_or_create(
                key=key, defaults={"expires_at": now + _UNANSWERED}
            )
            if is_first:
                return self._first_answer(request, sent, cipher)
            if sent.expires_at < now:
                SentForm.objects.filter(key=key, expires_at__lt=now).delete()
            elif sent.answer:
                kept = zlib.decompress(cipher.decrypt(sent.answer))
                answer = msgspec.json.decode(kept, type=_Answer)
                is_theirs = _browser(request.COOKIES) in answer.browsers
                return answer.response() if is_theirs else self.get_response(request)
            else:
                time.sleep(0.05)
        message = "The site is still working on your first click. Reload this page in a moment."
        return plain_answer(request, 409, "busy", message)

    def _first_answer(self, request: HttpRequest, sent: SentForm, cipher: Fernet) -> Any:
        response = self.get_response(request)
        is_redirect = response.has_header("Location")
        if not is_redirect and not hasattr(response, "is_repeatable"):
            # Nothing was done, so the form may be tried again.
            sent.delete()
            return response
        cookies = request.COOKIES | {name: each.value for name, each in response.cookies.items()}
        answer = _Answer(
            [_browser(request.COOKIES), _browser(cookies)],
            response.status_code,
            dict(response.headers),
            [each.OutputString() for each in response.cookies.values()],
            response.content,
        )
        sent.answer = cipher.encrypt(zlib.compress(msgspec.json.encode(answer))).decode()
        sent.expires_at = timezone.now() + (_REDIRECT if is_redirect else _PAGE)
        sent.save()
        return response


def _is_form(request: HttpRequest) -> bool:
    """What scripts send is not: they may mean to send the same twice."""
    return (
        request.method == "POST"
        and not request.path.startswith("/api/")
        and "HX-Request" not in request.headers
        and not request.path.endswith(".json")
        and settings.CSRF_COOKIE_NAME in request.COOKIES
        and _TOKEN in request.POST
        # A token that is copied from the cookie names no showing.
        and (
            _SHOWING in request.POST
            or request.POST[_TOKEN] != request.COOKIES[settings.CSRF_COOKIE_NAME]
        )
    )


def _browser(cookies: dict[str, str]) -> list[str]:
    names = (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)
    return [cookies.get(name, "") for name in names]


def _fingerprint(request: HttpRequest) -> bytes:
    fields = dict(request.POST.lists())
    if _SHOWING in fields:
        # A part that updates itself may get a new token between two clicks.
        del fields[_TOKEN]
    digest = hashlib.sha256(repr((request.get_full_path(), fields)).encode())
    for _, files in request.FILES.lists():
        for file in files:
            digest.update(repr((file.name, file.size)).encode())
            for chunk in file.chunks():
                digest.update(chunk)
            file.seek(0)
    return digest.digest()
