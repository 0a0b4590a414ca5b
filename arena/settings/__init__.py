"""Django's settings, all from the environment. docs/operating.md lists the variables."""

import os
from pathlib import Path

import django_stubs_ext

from arena.accounts.config import account_apps, account_middleware, account_settings
from arena.api.config import API_APPS, api_settings
from arena.environment import CHECKOUT, Environment, usable_cores
from arena.settings import logs, security, services

django_stubs_ext.monkeypatch()

_env = Environment(os.environ)

ARENA_DATA = _env.data_folder()
ARENA_WORKERS = _env.number("ARENA_WORKERS", min(usable_cores(), 256), least=1, most=256)
ARENA_WEB_PROCESSES = _env.number("ARENA_WEB_PROCESSES", min(usable_cores(), 4), least=1, most=64)
ARENA_LADDER = _env.choice("ARENA_LADDER", ["on", "off"]) == "on"
ARENA_OPEN_LADDERS = _env.selection("ARENA_OPEN_LADDERS")
ARENA_BOT_PACKAGES = _env.packages("ARENA_BOT_PACKAGES")
ARENA_LEASE_SECONDS = _env.number("ARENA_LEASE_SECONDS", 30, least=3, most=3600)
ARENA_REPLAY_MB = _env.number("ARENA_REPLAY_MB", 1024, least=1)
ARENA_UPLOAD_MB = _env.number("ARENA_UPLOAD_MB", 200, least=1)
ARENA_WORKER_PASSWORD = _env.text("ARENA_WORKER_PASSWORD")
ARENA_METRICS_TOKEN = _env.text("ARENA_METRICS_TOKEN")

DEBUG = False
SECRET_KEY = _env.secret_key()
ROOT_URLCONF = "arena.urls"
WSGI_APPLICATION = "arena.wsgi.application"
AUTH_USER_MODEL = "accounts.User"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
USE_I18N = False
LOGGING = logs.logging_settings(_env)

DATABASES = {"default": services.database(_env, ARENA_DATA)}
ARENA_BROKER = services.broker(_env, ARENA_DATA)
CACHES = services.caches(ARENA_DATA)

INSTALLED_APPS = [
    *account_apps(_env),
    "arena.submissions",
    "arena.matches",
    "arena.standings",
    "arena.competitions",
    "arena.finals",
    "arena.grading",
    "arena.fairplay",
    "arena.friendlies",
    "arena.milestones",
    "arena.play",
    "arena.reviews",
    "arena.operations",
    "arena.replays",
    "arena.web",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "csp",
    "django_ace",
    "django_htmx",
    *API_APPS,
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "arena.web.errors.PrepareBody",
    "arena.web.errors.ExplainDatabaseOutage",
    "arena.web.repeats.AnswerRepeats",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    *account_middleware,
    "arena.web.errors.RefusalMiddleware",
]

_packaged_templates = Path(__file__).resolve().parent.parent / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_packaged_templates if _packaged_templates.is_dir() else CHECKOUT / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "arena.web.context.site",
            ]
        },
    }
]

# Served from where the packages keep them, so that there is no step to collect them.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

# Room for the largest bot, typed into the editor and percent-encoded.
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 2**20
CONTENT_SECURITY_POLICY = security.CONTENT_SECURITY_POLICY

# Declared for the type checker; the next statement gives their values.
ARENA_URL: str
ARENA_API_RATE: int
ARENA_PROXIES: int
ARENA_SIGNUP: str
ARENA_HAS_MAIL: bool
SOCIALACCOUNT_PROVIDERS: dict[str, object]
globals().update(security.address_settings(_env) | account_settings(_env) | api_settings(_env))
