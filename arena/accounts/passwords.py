"""Hashing a password takes a core for a good part of a second, so it gives way to other work."""

import contextlib
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.http import HttpRequest
from django.urls import Resolver404, resolve

_PAGES = {
    "account_login",
    "account_signup",
    "account_reauthenticate",
    "account_change_password",
    "account_set_password",
    "account_reset_password_from_key",
    "delete-account",
    "admin:login",
    "admin:password_change",
}
# About half the weight of a page or a match. With much less, a busy ladder would keep a class out.
_NICENESS = 3


def hashes_a_password(request: HttpRequest) -> bool:
    try:
        return request.method == "POST" and resolve(request.path_info).view_name in _PAGES
    except Resolver404:
        return False


class YieldingHasher(PBKDF2PasswordHasher):
    """Django's own hashes, made at a lower priority."""

    def encode(self, *args: Any, **kwargs: Any) -> str:
        # A thread cannot take its priority back, and the caller's will hold the database's locks.
        with ThreadPoolExecutor(1, initializer=_give_way) as thread:
            return thread.submit(super().encode, *args, **kwargs).result()


def _give_way() -> None:
    """On Linux each thread has a priority of its own."""
    with contextlib.suppress(OSError):
        own = threading.get_native_id()
        os.setpriority(os.PRIO_PROCESS, own, os.getpriority(os.PRIO_PROCESS, own) + _NICENESS)
