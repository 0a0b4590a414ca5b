from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from arena.accounts import invitations
from arena.accounts.models import Invitation, User
from arena.errors import Refused
from tests.arena.web.accounts.helpers import PASSWORD, can_sign_in, secret_in, sign_up

pytestmark = pytest.mark.django_db


@pytest.fixture
def invitation_link(settings, organiser):
    settings.ARENA_SIGNUP = "invitation"
    client = Client()
    client.force_login(organiser)
    fields = {"invite": "", "name": "Class 9", "places": 2, "days": 1}
    return secret_in(client.post("/accounts/people/", fields))


def joins_through(link, username):
    client = Client()
    client.get(link)
    sign_up(client, username)
    return User.objects.filter(username=username).exists()


@pytest.mark.parametrize("has_mail", [False, True])
def test_an_address_is_asked_for_only_if_the_site_can_send_mail(
    client, settings, mailoutbox, has_mail
):
    settings.ARENA_HAS_MAIL = has_mail
    sign_up(client, email="student01@example.org")
    assert bool(User.objects.get().email) == bool(mailoutbox) == has_mail


def test_a_name_and_a_password_are_enough(client):
    assert sign_up(client).headers["Location"] == "/my/bots/"
    assert can_sign_in("STUDENT01", PASSWORD)


@pytest.mark.parametrize(
    ("username", "password", "message"),
    [
        ("Owner", PASSWORD, "already exists"),
        ("house", PASSWORD, "reserved"),
        ("a@b", PASSWORD, "A username has"),
        ("student01", "password", "too common"),
        ("student01", "x7!", "too short"),
    ],
)
def test_a_bad_name_or_password_is_explained(client, owner, username, password, message):
    assert message in sign_up(client, username, password).text
    assert User.objects.count() == 1


@pytest.mark.parametrize("mode", ["closed", "invitation"])
def test_a_stranger_cannot_sign_up_unless_it_is_open(client, settings, mode):
    settings.ARENA_SIGNUP = mode
    assert "Sign-up is closed" in sign_up(client).text
    assert not User.objects.exists()


def test_an_invitation_admits_as_many_as_it_has_places(invitation_link):
    joined = [joins_through(invitation_link, f"student0{number}") for number in (1, 2, 3)]
    assert joined == [True, True, False]
    assert "used up" in Client().get(invitation_link).text


def test_a_failed_attempt_takes_no_place(client, invitation_link):
    client.get(invitation_link)
    sign_up(client, password="short")
    assert Invitation.objects.get().places_left == 2


def test_the_last_place_cannot_be_taken_twice(organiser):
    code = invitations.invite(organiser, "One person", places=1, days=1)
    invitations.take_place(code)
    with pytest.raises(Refused, match="used up"):
        invitations.take_place(code)


def test_an_invitation_expires(invitation_link):
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert not joins_through(invitation_link, "student01")


def test_an_invitation_does_not_open_a_closed_site(invitation_link, settings):
    settings.ARENA_SIGNUP = "closed"
    assert not joins_through(invitation_link, "student01")


def test_withdrawing_an_invitation_stops_those_who_already_opened_it(
    client, invitation_link, organiser
):
    visitor = Client()
    visitor.get(invitation_link)
    client.force_login(organiser)
    client.post(f"/accounts/people/invitations/{Invitation.objects.get().pk}/withdraw/")
    assert "Sign-up is closed" in sign_up(visitor).text
