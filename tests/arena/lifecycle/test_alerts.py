import socket

import pytest

from arena.competitions.configuring import create_competition
from arena.lifecycle import alerts
from benchmarks.harness.waiting import wait_for


@pytest.fixture
def raise_alert(organiser, django_capture_on_commit_callbacks):
    organiser.email = "organiser@example.org"
    organiser.save()
    cup = create_competition(organiser, slug="cup", name="Cup", game="no-thanks")

    def raising():
        with django_capture_on_commit_callbacks(execute=True):
            alerts.set_alert(cup, "Stuck")
        cup.refresh_from_db()
        assert cup.alert == "Stuck"

    return raising


def test_a_site_without_mail_sends_none(raise_alert, mailoutbox):
    raise_alert()
    assert mailoutbox == []


def test_a_mail_server_that_is_down_is_logged(raise_alert, settings, caplog):
    settings.ARENA_HAS_MAIL = True
    settings.EMAIL_BACKEND = "arena.accounts.mail.BackgroundBackend"
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        settings.EMAIL_HOST, settings.EMAIL_PORT = silent.getsockname()
        raise_alert()
        assert wait_for(lambda: "Could not send mail" in caplog.text, "the log")
