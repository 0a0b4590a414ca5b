"""One line per event on standard error, where Docker and systemd collect it."""

from typing import Any

from arena.environment import Environment


def logging_settings(env: Environment) -> dict[str, Any]:
    level = env.choice("ARENA_LOG_LEVEL", ["info", "debug", "warning", "error"]).upper()
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {
            "line": {
                "format": "{asctime} {levelname} {name}[{process}] {message}",
                "datefmt": "%Y-%m-%dT%H:%M:%SZ",
                "style": "{",
            }
        },
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {
            "arena": {"level": level},
            "django": {"handlers": [], "level": "WARNING"},
            "django.request": {"level": "WARNING" if level == "DEBUG" else "ERROR"},
        },
    }
