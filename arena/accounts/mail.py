"""Sends mail in the background, so that a slow or dead mail server holds up nobody."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from django.core.mail import EmailMessage
from django.core.mail.backends import base, smtp

# One at a time, since mail servers allow a sender few connections.
_sender = ThreadPoolExecutor(1, "mail")
_log = logging.getLogger(__name__)


class BackgroundBackend(base.BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            _sender.submit(_send, message)
        return len(email_messages)


def _send(message: EmailMessage) -> None:
    try:
        smtp.EmailBackend().send_messages([message])
    except Exception as error:  # Nothing else would report it: a bad sender is a ValueError.
        _log.error("Could not send mail through ARENA_MAIL_URL: %s", error)
