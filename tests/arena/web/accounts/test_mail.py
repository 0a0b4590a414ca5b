"""Mail, through a real SMTP server on a loopback port."""

import contextlib
import email.policy
import re
import socket

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from arena.accounts.config import account_settings
from arena.environment import Environment
from benchmarks.harness.waiting import wait_for
from tests.arena.hosting.loopback import free_port, self_signed
from tests.arena.web.accounts.helpers import PASSWORD, can_sign_in, set_password_through, sign_up

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore:.*(login_data|AUTH)")]
ADDRESS = "student01@example.org"


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def link(self, number):
        wait_for(lambda: len(self) > number, "a message", every=0.01)
        return re.search(r"http://\S+/accounts/\S+", self[number].get_content())[0]


def _check_password(server, session, envelope, mechanism, given):
    return AuthResult(success=tuple(given) == (b"me@example.org", b"p/w"), handled=False)


@pytest.fixture
def use_mail(settings):
    def use(url):
        sender = {"ARENA_MAIL_FROM": "Zoë's Arena <arena@example.org>", "ARENA_URL": "http://arena"}
        for name, value in account_settings(Environment({"ARENA_MAIL_URL": url} | sender)).items():
            if "MAIL" in name:
                setattr(settings, name, value)

    return use


@pytest.fixture
def mail_server(use_mail, tmp_path, monkeypatch):
    def start(scheme, password="p%2Fw", trusted=True):
        certificate, inbox = self_signed(tmp_path), Inbox()
        if trusted:
            monkeypatch.setenv("SSL_CERT_FILE", str(certificate.file))
        options = {
            "smtp": {},
            "smtp+starttls": {"tls_context": certificate.serving, "require_starttls": True},
            "smtps": {"ssl_context": certificate.serving, "auth_require_tls": False},
        }[scheme]
        host, port = "127.0.0.1", free_port()
        server = Controller(inbox, host, port, authenticator=_check_password, **options)
        server.start()
        cleanup.callback(server.stop)
        account = "" if scheme == "smtp" else f"me%40example.org:{password}@"
        use_mail(f"{scheme}://{account}{host}:{port}")
        return inbox

    with contextlib.ExitStack() as cleanup:
        yield start


def failure_logged(caplog):
    return wait_for(lambda: re.search("Could not send mail.*", caplog.text), "the log")[0]


@pytest.mark.parametrize("scheme", ["smtp", "smtp+starttls", "smtps"])
def test_people_confirm_their_address_and_reset_their_own_password(client, mail_server, scheme):
    inbox = mail_server(scheme)
    sign_up(client, password="soon forgotten", email=ADDRESS)
    assert "You have confirmed" in client.post(inbox.link(0), follow=True).text
    client.logout()
    client.post("/accounts/password/reset/", {"email": ADDRESS})
    set_password_through(inbox.link(1), PASSWORD)
    assert can_sign_in("student01", PASSWORD)
    assert (inbox[1]["From"], inbox[1]["To"]) == ("Zoë's Arena <arena@example.org>", ADDRESS)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [({"password": "wrong"}, "credentials invalid"), ({"trusted": False}, "verify failed")],
)
def test_a_server_that_cannot_be_used_is_logged(client, mail_server, caplog, fault, cause):
    inbox = mail_server("smtp+starttls", **fault)
    assert sign_up(client, email=ADDRESS).headers["Location"] == "/my/bots/"
    assert cause in failure_logged(caplog)
    assert not inbox


def test_a_server_that_is_down_is_logged_and_breaks_no_page(client, use_mail, owner, caplog):
    owner.email = ADDRESS
    owner.save()
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        use_mail(f"smtp://127.0.0.1:{unlistening.getsockname()[1]}")
        page = client.post("/accounts/password/reset/", {"email": ADDRESS}, follow=True)
        assert "refused" in failure_logged(caplog)
    assert "An organiser can give you a reset link" in page.text


def test_nobody_waits_for_a_server_that_says_nothing(client, use_mail, caplog):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        use_mail(f"smtp://127.0.0.1:{silent.getsockname()[1]}")
        assert sign_up(client, email=ADDRESS).headers["Location"] == "/my/bots/"
        assert "Could not send mail" not in caplog.text
        silent.settimeout(60)
        silent.accept()[0].close()
        assert "closed" in failure_logged(caplog)
