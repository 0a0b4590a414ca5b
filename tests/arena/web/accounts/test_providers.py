"""Single sign-on at a live site, with a provider that works, and with one that does not."""

import ssl

import httpx
import pytest

from benchmarks.harness.site import Site
from tests.arena.hosting.loopback import self_signed
from tests.arena.web.accounts.provider import DESCRIPTION, Provider

LOGIN = "/accounts/oidc/sso/login/"
FAILED = "could not be reached, or turned this site away"


@pytest.fixture(scope="module")
def provider(tmp_path_factory):
    provider = Provider(self_signed(tmp_path_factory.mktemp("provider")))
    provider.start()
    yield provider
    provider.stop()


@pytest.fixture(scope="module")
def site(provider, tmp_path_factory):
    with Site(
        tmp_path_factory.mktemp("site"),
        ARENA_OIDC_URL=provider.issuer,
        ARENA_OIDC_NAME="School account",
        ARENA_OIDC_CLIENT_ID="arena",
        ARENA_OIDC_SECRET="secret",
        ARENA_GITHUB_CLIENT_ID="arena",
        ARENA_GITHUB_SECRET="secret",
        ARENA_WEB_PROCESSES="1",
        REQUESTS_CA_BUNDLE=str(provider.certificate.file),
        NO_PROXY="127.0.0.1",
    ) as site:
        site.serve("web")
        yield site
    assert "Traceback" not in site.log, site.log


@pytest.fixture
def visitor(site, provider):
    provider.answers.clear()
    trusting = ssl.create_default_context(cafile=provider.certificate.file)
    with httpx.Client(base_url=site.url, timeout=60, trust_env=False, verify=trusting) as client:
        client.get("/accounts/login/")
        yield client


def post(visitor, path, follow=True, **fields):
    fields["csrfmiddlewaretoken"] = visitor.cookies["csrftoken"]
    return visitor.post(path, data=fields, follow_redirects=follow)


def sign_in(visitor):
    at_provider = post(visitor, LOGIN)
    return post(visitor, at_provider.url, sub="42") if at_provider.is_success else at_provider


def test_people_sign_up_and_return_through_a_provider(visitor):
    assert "Continue with School account" in visitor.get("/accounts/login/").text
    asked_for_name = sign_in(visitor)
    assert 'value="student01"' in asked_for_name.text
    assert "reserved" in post(visitor, asked_for_name.url, username="house").text
    assert post(visitor, asked_for_name.url, username="student01").url.path == "/my/bots/"

    post(visitor, "/accounts/logout/", follow=False)
    assert visitor.get("/my/bots/").status_code == 302
    returned = sign_in(visitor)
    assert returned.url.path == "/my/bots/"
    assert "It has expired" in visitor.get(returned.history[-1].url).text


def test_the_github_button_leads_to_github(visitor):
    github = post(visitor, "/accounts/github/login/", follow=False).headers["Location"]
    assert github.startswith("https://github.com/login/oauth/authorize?client_id=arena")


def test_a_provider_that_is_down_before_or_after_the_visit_is_explained(site, provider, visitor):
    at_provider = post(visitor, LOGIN)
    callback = post(visitor, at_provider.url, follow=False, sub="42").headers["Location"]
    provider.stop()
    try:
        answers = [visitor.get(callback), post(visitor, LOGIN)]
    finally:
        provider.start()
    assert [(each.status_code, FAILED in each.text) for each in answers] == [(503, True)] * 2
    assert "Connection refused" in site.log


@pytest.mark.parametrize(
    ("path", "answer", "cause"),
    [
        (DESCRIPTION, ("", 502), "502 Server Error"),
        (DESCRIPTION, "<h1>Welcome</h1>", "gives no issuer"),
        (DESCRIPTION, {"issuer": "school"}, "gives no authorization_endpoint"),
        ("/oauth2/token", ({"error": "invalid_client"}, 401), "invalid_client"),
        ("/oauth2/token", {"access_token": "unknown"}, "Client Error"),
        ("/userinfo", ("", 500), "500 Server Error"),
    ],
)
def test_a_bad_answer_is_explained_and_its_cause_logged(
    site, provider, visitor, path, answer, cause
):
    provider.answers[path] = answer
    assert FAILED in sign_in(visitor).text
    assert cause in site.log


def test_a_providers_own_error_is_logged_but_a_change_of_mind_is_not(site, visitor):
    def come_back_with(error):
        state = post(visitor, LOGIN).url.params["state"]
        query = {"state": state, "error": error}
        return visitor.get(f"{LOGIN}callback/", params=query, follow_redirects=True)

    assert FAILED in come_back_with("invalid_scope").text
    assert "Cancelled" in come_back_with("access_denied").text
    assert ("invalid_scope" in site.log, "access_denied" in site.log) == (True, False)
