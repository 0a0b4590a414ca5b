"""The API's share of Django's settings. Imports nothing that needs them."""

from typing import Any

from arena.environment import Environment

API_APPS = [
    "arena.api",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

_DESCRIPTION = """\
Enter bots, follow their matches and run competitions.

Make a token on your account page, and send it as `Authorization: Token KEY`.
Lists are paged: follow `next` until it is null.
Times are ISO 8601, and answers give them in UTC. One that you send with no offset is read as UTC.
Every error has the shape `{"detail", "code", "fields"}`.
"""


def api_settings(env: Environment) -> dict[str, Any]:
    return {
        "ARENA_API_RATE": env.number("ARENA_API_RATE", 3000, least=0),
        "REST_FRAMEWORK": {
            "DEFAULT_AUTHENTICATION_CLASSES": ["arena.api.authentication.TokenAuthentication"],
            "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
            "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
            "DEFAULT_PARSER_CLASSES": [
                "arena.api.parsers.JSONParser",
                "rest_framework.parsers.MultiPartParser",
                "rest_framework.parsers.FormParser",
            ],
            "DEFAULT_CONTENT_NEGOTIATION_CLASS": "arena.api.parsers.Negotiation",
            "DEFAULT_PAGINATION_CLASS": "arena.api.paging.NewestFirst",
            "DEFAULT_THROTTLE_CLASSES": ["arena.api.throttling.RequestsPerMinute"],
            "DEFAULT_SCHEMA_CLASS": "arena.api.schema.Schema",
            "DEFAULT_METADATA_CLASS": None,
            "EXCEPTION_HANDLER": "arena.api.errors.handle",
            "URL_FORMAT_OVERRIDE": None,
        },
        "SPECTACULAR_SETTINGS": {
            "TITLE": "Bot Arena API",
            "DESCRIPTION": _DESCRIPTION,
            "VERSION": "1",
            "SCHEMA_PATH_PREFIX": "/api/v1",
            "COMPONENT_SPLIT_REQUEST": True,
            # Reviews share it, and generated clients know it by this name.
            "ENUM_NAME_OVERRIDES": {"MatchStatusEnum": ["queued", "running", "finished", "failed"]},
        },
    }
