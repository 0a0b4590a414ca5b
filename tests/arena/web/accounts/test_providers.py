"""Single sign-on, against an OpenID Connect provider on a loopback port."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest


class Provider(BaseHTTPRequestHandler):
    def do_GET(self):
        address, root = urlsplit(self.path), f"http://127.0.0.1:{self.server.server_port}"
        if address.path == "/authorize":
            asked = {name: values[0] for name, values in parse_qs(address.query).items()}
            self.send_response(302)
            self.send_header("Location", f"{asked['redirect_uri']}?code=1&state={asked['state']}")
            self.end_headers()
        elif address.path == "/userinfo":
            self.answer({"sub": "42", "preferred_username": "student01"})
        else:
            names = {"authorization": "authorize", "token": "token", "userinfo": "userinfo"}
            self.answer({f"{name}_endpoint": f"{root}/{path}" for name, path in names.items()})

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.answer({"access_token": "granted", "token_type": "Bearer"})

    def answer(self, value):
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(value).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def provider_url():
    with ThreadingHTTPServer(("127.0.0.1", 0), Provider) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def post(client, path, follow=True, **fields):
    fields["csrfmiddlewaretoken"] = client.cookies["csrftoken"]
    return client.post(path, data=fields, follow_redirects=follow)


def test_people_sign_up_and_return_through_a_provider(new_site, provider_url):
    site = new_site(
        ARENA_OIDC_URL=provider_url,
        ARENA_OIDC_NAME="School account",
        ARENA_OIDC_CLIENT_ID="arena",
        ARENA_OIDC_SECRET="secret",
        ARENA_GITHUB_CLIENT_ID="arena",
        ARENA_GITHUB_SECRET="secret",
        NO_PROXY="127.0.0.1",
    )
    site.serve("web")
    with httpx.Client(base_url=site.url, timeout=60, trust_env=False) as client:
        assert "Continue with School account" in client.get("/accounts/login/").text
        github = post(client, "/accounts/github/login/", follow=False).headers["Location"]
        assert github.startswith("https://github.com/login/oauth/authorize?client_id=arena")

        asked_for_name = post(client, "/accounts/oidc/sso/login/")
        assert 'value="student01"' in asked_for_name.text
        assert "reserved" in post(client, asked_for_name.url, username="house").text
        assert post(client, asked_for_name.url, username="student01").url.path == "/my/bots/"

        post(client, "/accounts/logout/", follow=False)
        assert client.get("/my/bots/").status_code == 302
        assert post(client, "/accounts/oidc/sso/login/").url.path == "/my/bots/"
