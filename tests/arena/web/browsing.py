from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.test import Client


def sign_in(page, url, user):
    client = Client()
    client.force_login(user)
    name = settings.SESSION_COOKIE_NAME
    page.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": url}])


def serious_violations(page, **options):
    found = Axe().run(page, options={"resultTypes": ["violations"]} | options).response
    serious = [one for one in found["violations"] if one["impact"] in ("serious", "critical")]
    return [(one["id"], node["html"][:150]) for one in serious for node in one["nodes"]]


def button(page, name):
    return page.get_by_role("main").get_by_role("button", name=name, exact=True).first


def press(page, name):
    """Waits for the page that answers."""
    # Behind another tab, a page gets so few frames that a live part never seems to stand still.
    page.bring_to_front()
    with page.expect_navigation():
        button(page, name).click()
