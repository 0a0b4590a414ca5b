"""Double clicks and reloads: the server acts on a form once."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from arena.accounts.models import User
from arena.competitions.models import Member
from arena.operations.models import SentForm
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, fresh
from tests.arena.web.browsing import button, press, sign_in
from tests.arena.web.helpers import DESK, SOURCE

pytestmark = pytest.mark.django_db(transaction=True)

SEND_TWICE = """button => Promise.all([1, 2].map(() => fetch(
    button.form.getAttribute("action") ?? "",
    {method: "POST", body: new FormData(button.form, button), redirect: "manual"},
)))"""


@pytest.fixture
def visit(page, live_server, organiser):
    sign_in(page, live_server.url, organiser)
    page.on("dialog", lambda dialog: dialog.accept())
    return lambda path: page.goto(live_server.url + path)


def press_thrice(page, name):
    """Twice at once, past any guard in the page, and once more when both have been answered."""
    button(page, name).evaluate(SEND_TWICE)
    press(page, name)
    assert page.locator(".notice.bad, .notice.error, .errorlist, .error-page").count() == 0


def test_each_form_is_acted_on_once_and_answered_as_a_success(page, visit, organiser):
    cup = events.create(organiser, admission="code", team_size=2)
    visit(DESK)
    page.get_by_label("Announcement").fill("Good luck")
    press_thrice(page, "Announce")
    assert cup.announcements.count() == page.locator(".messages p").count() == 1
    press_thrice(page, "New code")
    assert cup.audit_events.filter(action="join-code").count() == 1

    row = Member.objects.create(competition=cup, on_roster=True, name="Zoë")
    visit(f"/competitions/join/?code={row.code}")
    press_thrice(page, "Join")
    visit(f"/competitions/join/?code={row.code}")
    press(page, "Join")
    expect(page.locator(".messages")).to_have_text("You have joined Cup as Zoë.")

    visit("/editor/?competition=cup")
    press_thrice(page, "Submit")
    bot = organiser.bots.get()
    visit(f"/upload/?bot={bot.pk}")
    page.locator("[type=file]").set_input_files({"name": "b.py", "mimeType": "", "buffer": SOURCE})
    press_thrice(page, "Submit")
    assert bot.versions.count() == 2

    visit(DESK + "copy/")
    page.get_by_label("Name").fill("Autumn")
    press_thrice(page, "Create the copy")

    visit("/accounts/")
    press_thrice(page, "Make a token")
    key = page.locator("#secret").inner_text()
    page.reload()
    assert (page.locator("#secret").inner_text(), organiser.tokens.count()) == (key, 1)
    assert not SentForm.objects.filter(answer__contains=key).exists()
    press_thrice(page, "Revoke")
    assert organiser.tokens.count() == 0


def test_a_double_click_or_an_old_desk_reveals_one_round(page, visit, organiser, run_jobs):
    cup, _ = events.finished(organiser, run_jobs, "knockout", [CAREFUL] * 4, hide_results=True)
    visit(DESK)
    old_desk = page.context.new_page()
    old_desk.goto(page.url)
    old_desk.evaluate(
        "document.getElementById('course').addEventListener("
        "'htmx:beforeRequest', (event) => event.preventDefault())"
    )
    press(page, "Reveal: Semi-finals")
    # The second half of a double click, when the next page was there in time for it.
    button(page, "Reveal: Final").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    press(old_desk, "Reveal: Semi-finals")
    expect(old_desk.locator(".messages")).to_contain_text("Nothing more was revealed")
    assert (fresh(cup).revealed_rounds, cup.hide_results) == (1, True)


def test_going_back_to_a_form_and_sending_it_again_is_meant(page, visit, organiser):
    cup = events.create(organiser)
    visit(DESK + "people/")
    visit(DESK)
    press(page, "Pause")
    press(page, "Resume")
    page.go_back()
    page.go_back()
    press(page, "Pause")
    assert fresh(cup).paused


def test_a_form_survives_signing_out_and_in_in_another_tab(page, visit, organiser, live_server):
    cup = events.create(organiser)
    visit(DESK + "copy/")
    page.get_by_label("Name").fill("Autumn")
    other = page.context.new_page()
    other.context.clear_cookies()
    other.goto(live_server.url + "/accounts/login/")
    other.locator("[name=login]").fill("organiser")
    other.locator("[name=password]").fill("correct horse")
    press_thrice(other, "Sign in")
    press(page, "Create the copy")
    assert organiser.organised.exclude(pk=cup.pk).get().name == "Autumn"


def form_of(client, path, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(path).text)[1]
    return {"csrfmiddlewaretoken": token, **fields}


def test_sign_ups_that_race_make_one_account_and_all_get_its_session():
    first = Client(enforce_csrf_checks=True)
    password = "a long and odd password"
    form = form_of(
        first, "/accounts/signup/", username="new", password1=password, password2=password
    )

    def send(_):
        client = Client(enforce_csrf_checks=True)
        client.cookies["csrftoken"] = first.cookies["csrftoken"].value
        try:
            return client.post("/accounts/signup/", form).cookies["sessionid"].value
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(send, range(4)))) == 1
    assert User.objects.filter(username="new").count() == 1


def test_an_answer_is_not_repeated_to_the_next_person_at_the_computer(owner):
    client = Client(enforce_csrf_checks=True)
    client.force_login(owner)
    form = form_of(client, "/accounts/", name="Laptop")
    key = re.search(r"arena_\w{48}", client.post("/accounts/", form).text)[0]
    assert key in client.post("/accounts/", form).text
    client.post("/accounts/logout/", {"csrfmiddlewaretoken": form["csrfmiddlewaretoken"]})
    assert "/login/" in client.post("/accounts/", form).url


def test_a_refused_form_can_be_sent_again(client, owner, organiser):
    client.force_login(owner)
    form = form_of(client, "/competitions/join/", code="ABCDEFGHJK")
    assert "wrong" in client.post("/competitions/join/", form).text
    cup = events.create(organiser)
    Member.objects.create(competition=cup, on_roster=True, code="ABCDEFGHJK")
    assert client.post("/competitions/join/", form).status_code == 302


def test_a_script_that_takes_its_token_from_the_cookie_may_send_the_same_twice(client, organiser):
    cup = events.create(organiser)
    client.force_login(organiser)
    client.get(DESK)
    form = {"action": "renew-code", "csrfmiddlewaretoken": client.cookies["csrftoken"].value}
    for _ in range(2):
        client.post(reverse("competitions:act", args=["cup"]), form)
    assert cup.audit_events.filter(action="join-code").count() == 2
