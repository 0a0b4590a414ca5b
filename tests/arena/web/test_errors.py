import pytest
from django.template.loader import render_to_string
from django.test import Client

HUGE = "9" * 30


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("/nowhere/", 404),
        ("/games/chess/", 404),
        ("/games/no-thanks/house/nobody/", 404),
        (f"/bots/{HUGE}/", 404),
        (f"/matches/{HUGE}/", 404),
        (f"/matches/?bot={HUGE}", 404),
        (f"/editor/?bot={HUGE}", 404),
        ("/editor/?competition=nowhere", 404),
        ("/bots/?q=%00", 400),
        ("/accounts/people/", 403),
        ("/bots/1/retire/", 405),
    ],
)
def test_a_wrong_address_gets_the_sites_own_page(client_of, owner, ladder, address, status):
    response = client_of(owner).get(address)
    assert (response.status_code, 'class="error-page"' in response.text) == (status, True)


def test_a_stale_form_is_explained(db):
    response = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assert "The form has expired" in response.text


def test_the_page_for_a_crash_needs_neither_request_nor_database():
    assert "Something went wrong here" in render_to_string("500.html")


def test_a_poll_does_not_use_up_a_message(client_of, owner, bot):
    client = client_of(owner)
    client.post(f"/bots/{bot.pk}/publish/", {"public": "yes"})
    client.get("/my/bots/", headers={"HX-Request": "true"})
    assert "is now published" in client.get("/my/bots/").text


def test_a_declared_charset_cannot_smuggle_in_half_a_character(client, db):
    response = client.get("/bots/?q=%2B2AA-", CONTENT_TYPE="text/plain; charset=utf-7")
    assert response.context["search"] == "+2AA-"


@pytest.mark.parametrize("text", ["\0", "🎲" * 5000, "'; --"], ids=["nul", "long", "quote"])
def test_odd_text_in_account_forms_is_refused_politely(client, client_of, organiser, text):
    fields = dict.fromkeys(["login", "username", "password", "password1", "email"], text)
    assert client.post("/accounts/login/", fields).status_code == 200
    assert client.post("/accounts/signup/", fields).status_code == 200
    assert client_of(organiser).post("/accounts/people/", fields | {"reset": ""}).status_code == 200


def test_a_mangled_reset_link_says_so(client, db):
    assert "link was invalid" in client.get(f"/accounts/password/reset/key/{HUGE}-x/").text
