"""The Django settings for accounts, from the environment. Imported before Django is set up."""

from typing import Any
from urllib.parse import unquote

from django.conf.global_settings import PASSWORD_HASHERS

from arena.environment import BadSetting, Environment

account_middleware = [
    "allauth.account.middleware.AccountMiddleware",
    "arena.accounts.providers.ExplainProviderOutage",
]

# A whole class often shares one address, so the tight limits are per account. An address has room
# for 150 people with a few slips each: a form that is sent back counts too.
_RATE_LIMITS = {
    "login": "600/m/ip",
    "login_failed": "300/5m/ip,8/5m/key",
    "signup": "600/10m/ip",
    "reset_password": "300/10m/ip,5/m/key",
    "reset_password_from_key": "600/10m/ip",
}
_PASSWORD_CHECKS = ["UserAttributeSimilarity", "MinimumLength", "CommonPassword"]


def account_apps(env: Environment) -> list[str]:
    providers = [f"allauth.socialaccount.providers.{name}" for name in _providers(env)]
    return ["arena.accounts", "allauth", "allauth.account", "allauth.socialaccount", *providers]


def account_settings(env: Environment) -> dict[str, Any]:
    mail = _mail(env)
    return mail | {
        "ARENA_SIGNUP": env.choice("ARENA_SIGNUP", ["open", "invitation", "closed"]),
        "ARENA_HAS_MAIL": bool(mail),
        "AUTHENTICATION_BACKENDS": ["allauth.account.auth_backends.AuthenticationBackend"],
        "AUTH_PASSWORD_VALIDATORS": [
            {"NAME": f"django.contrib.auth.password_validation.{check}Validator"}
            for check in _PASSWORD_CHECKS
        ],
        "PASSWORD_HASHERS": ["arena.accounts.passwords.YieldingHasher", *PASSWORD_HASHERS[1:]],
        "LOGIN_URL": "account_login",
        "LOGIN_REDIRECT_URL": "my-bots",
        "ACCOUNT_ADAPTER": "arena.accounts.adapter.AccountAdapter",
        "ACCOUNT_SIGNUP_FIELDS": ["username*", "email", "password1*"],
        "ACCOUNT_FORMS": {"signup": "arena.accounts.forms.SignupForm"},
        "ACCOUNT_USERNAME_VALIDATORS": "arena.accounts.users.USERNAME_VALIDATORS",
        "ACCOUNT_EMAIL_VERIFICATION": "optional",
        "ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS": False,
        "ACCOUNT_EMAIL_SUBJECT_PREFIX": "[Bot Arena] ",
        "ACCOUNT_LOGIN_ON_PASSWORD_RESET": True,
        "ACCOUNT_RATE_LIMITS": _RATE_LIMITS,
        "SOCIALACCOUNT_ADAPTER": "arena.accounts.providers.ProviderAdapter",
        "SOCIALACCOUNT_PROVIDERS": _providers(env),
        "SOCIALACCOUNT_FORMS": {"signup": "arena.accounts.forms.ProviderSignupForm"},
        # People choose the name that the leaderboard shows.
        "SOCIALACCOUNT_AUTO_SIGNUP": False,
    }


def _mail(env: Environment) -> dict[str, Any]:
    ports = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}
    if not (url := env.url("ARENA_MAIL_URL", list(ports))):
        return {}
    if not url.hostname:
        raise BadSetting("ARENA_MAIL_URL must name a host.")
    # Links in mail must not take their host from a request, which anyone can forge.
    if not env.public_url():
        raise BadSetting("ARENA_URL must be set, because ARENA_MAIL_URL is.")
    sender = _together(env, "ARENA_MAIL_URL", "ARENA_MAIL_FROM")[1]
    return {
        "EMAIL_BACKEND": "arena.accounts.mail.BackgroundBackend",
        "EMAIL_HOST": url.hostname,
        "EMAIL_PORT": url.port or ports[url.scheme],
        "EMAIL_HOST_USER": unquote(url.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(url.password or ""),
        "EMAIL_USE_TLS": url.scheme == "smtp+starttls",
        "EMAIL_USE_SSL": url.scheme == "smtps",
        "EMAIL_TIMEOUT": 10,
        "DEFAULT_FROM_EMAIL": sender,
    }


def _providers(env: Environment) -> dict[str, Any]:
    providers: dict[str, Any] = {}
    if github := _together(env, "ARENA_GITHUB_CLIENT_ID", "ARENA_GITHUB_SECRET"):
        providers["github"] = {"APPS": [{"client_id": github[0], "secret": github[1]}]}
    if oidc := _together(env, "ARENA_OIDC_CLIENT_ID", "ARENA_OIDC_SECRET", "ARENA_OIDC_URL"):
        env.url("ARENA_OIDC_URL", ["https", "http"])
        app = {
            "provider_id": "sso",
            "name": env.text("ARENA_OIDC_NAME", "Single sign-on"),
            "client_id": oidc[0],
            "secret": oidc[1],
            # allauth appends a path that starts with a slash.
            "settings": {"server_url": oidc[2].rstrip("/"), "oauth_pkce_enabled": True},
        }
        providers["openid_connect"] = {"APPS": [app]}
    return providers


def _together(env: Environment, *names: str) -> list[str]:
    """The values of variables that are set all together, or else nothing."""
    given = [name for name in names if env.text(name)]
    if given and (missing := [name for name in names if name not in given]):
        raise BadSetting(f"{missing[0]} must be set, because {given[0]} is.")
    return [env.text(name) for name in given]
