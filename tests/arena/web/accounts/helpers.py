import re
from html import unescape

from django.test import Client

PASSWORD = "a long enough phrase"


def sign_up(client, username="student01", password=PASSWORD, **fields):
    return client.post("/accounts/signup/", {"username": username, "password1": password} | fields)


def can_sign_in(username, password, **request):
    client = Client()
    client.post("/accounts/login/", {"login": username, "password": password}, **request)
    return "_auth_user_id" in client.session


def secret_in(response):
    """The token or link that a page shows once."""
    found = re.search(r'<code id="secret">(.*?)</code>', response.text)
    return found and unescape(found[1])


def set_password_through(link, password):
    client = Client()
    form_address = client.get(link).headers.get("Location", link)
    client.post(form_address, {"password1": password, "password2": password})
    return client
