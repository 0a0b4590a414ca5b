import re

import pytest
from django.test import Client

from arena.accounts import tokens
from arena.accounts.models import User
from tests.arena.web.accounts.helpers import PASSWORD, can_sign_in, secret_in, set_password_through


def reset_page(organiser, username):
    client = Client()
    client.force_login(organiser)
    return client.post("/accounts/people/", {"reset": "", "username": username})


def test_guessing_locks_that_account_but_not_the_rest_of_the_class(owner, outsider):
    for _ in range(8):
        assert not can_sign_in("owner", "a guess")
    assert not can_sign_in("Owner", "correct horse")
    assert not can_sign_in("owner", "correct horse", headers={"Host": "localhost"})
    assert can_sign_in("outsider", "correct horse")


def test_signing_in_leads_back_to_the_page(client, owner):
    link = re.search(r'href="([^"]+)">Sign in', client.get("/bots/?q=x").text)[1]
    response = client.post(link, {"login": "owner", "password": "correct horse"})
    assert response.headers["Location"] == "/bots/?q=x"


def test_the_admin_has_no_sign_in_form_of_its_own(client, db):
    User.objects.create_superuser("operator", password=PASSWORD)
    response = client.post("/admin/login/", {"username": "operator", "password": PASSWORD})
    assert response.headers["Location"].startswith("/accounts/login/")
    assert "_auth_user_id" not in client.session


def test_an_organisers_reset_link_works_once(organiser, owner):
    link = secret_in(reset_page(organiser, "owner"))
    set_password_through(link, PASSWORD)
    set_password_through(link, "a second new phrase")
    assert can_sign_in("owner", PASSWORD)
    assert not can_sign_in("owner", "correct horse")


def test_a_reset_link_lets_in_someone_who_is_locked_out(organiser, owner):
    for _ in range(8):
        can_sign_in("owner", "a guess")
    client = set_password_through(secret_in(reset_page(organiser, "owner")), PASSWORD)
    assert client.get("/accounts/").status_code == 200


@pytest.mark.parametrize("power", ["is_organiser", "is_staff", "is_superuser"])
def test_only_an_operator_can_reset_someone_with_powers(organiser, power):
    User.objects.create_user("colleague", **{power: True})
    assert secret_in(reset_page(organiser, "colleague")) is None
    assert secret_in(reset_page(User.objects.create_superuser("operator"), "colleague"))


def test_a_competitor_cannot_issue_reset_links(owner, outsider):
    assert reset_page(outsider, "owner").status_code == 403


def test_without_mail_a_forgotten_password_leads_to_an_organiser(client, db):
    assert "Tell an organiser" in client.get("/accounts/password/reset/").text


def test_a_token_is_shown_once_and_can_be_revoked_by_its_owner_alone(client, owner, outsider):
    client.force_login(owner)
    key = secret_in(client.post("/accounts/", {"name": "laptop"}))
    assert key not in client.get("/accounts/").text
    revoke = f"/accounts/tokens/{tokens.authenticate(key).pk}/revoke/"
    client.force_login(outsider)
    assert client.post(revoke).status_code == 404
    client.force_login(owner)
    client.post(revoke)
    assert tokens.authenticate(key) is None
