import pytest

from arena.accounts.config import account_apps, account_settings
from arena.environment import BadSetting, Environment

SENDER = {"ARENA_MAIL_FROM": "arena@example.org", "ARENA_URL": "https://arena.example.org"}


def test_by_default_sign_up_is_open_and_there_is_no_mail():
    settings = account_settings(Environment({}))
    assert settings["ARENA_SIGNUP"] == "open"
    assert "EMAIL_HOST" not in settings


@pytest.mark.parametrize(
    ("scheme", "port", "starttls", "tls"),
    [("smtp", 25, False, False), ("smtp+starttls", 587, True, False), ("smtps", 465, False, True)],
)
def test_the_mail_address_chooses_port_and_encryption(scheme, port, starttls, tls):
    url = f"{scheme}://me%40example.org:p%2Fw@mail.example.org"
    settings = account_settings(Environment({"ARENA_MAIL_URL": url} | SENDER))
    assert settings["EMAIL_PORT"] == port
    assert (settings["EMAIL_USE_TLS"], settings["EMAIL_USE_SSL"]) == (starttls, tls)
    assert settings["EMAIL_HOST_USER"] == "me@example.org"
    assert settings["EMAIL_HOST_PASSWORD"] == "p/w"


def test_a_provider_is_installed_only_once_it_is_configured():
    github = "allauth.socialaccount.providers.github"
    configured = Environment({"ARENA_GITHUB_CLIENT_ID": "id", "ARENA_GITHUB_SECRET": "secret"})
    assert github in account_apps(configured)
    assert github not in account_apps(Environment({}))


@pytest.mark.parametrize(
    ("variables", "named"),
    [
        ({"ARENA_SIGNUP": "invite"}, "ARENA_SIGNUP"),
        ({"ARENA_MAIL_URL": "mail.example.org"} | SENDER, "ARENA_MAIL_URL"),
        ({"ARENA_MAIL_URL": "smtp://"} | SENDER, "ARENA_MAIL_URL"),
        (SENDER | {"ARENA_MAIL_URL": "smtp://m", "ARENA_MAIL_FROM": ""}, "ARENA_MAIL_FROM"),
        (SENDER | {"ARENA_MAIL_URL": "smtp://m", "ARENA_URL": ""}, "ARENA_URL"),
        ({"ARENA_GITHUB_CLIENT_ID": "id"}, "ARENA_GITHUB_SECRET"),
        ({"ARENA_OIDC_CLIENT_ID": "id", "ARENA_OIDC_SECRET": "secret"}, "ARENA_OIDC_URL"),
    ],
)
def test_a_bad_or_missing_setting_is_named(variables, named):
    with pytest.raises(BadSetting, match=f"^{named} "):
        account_settings(Environment(variables))
