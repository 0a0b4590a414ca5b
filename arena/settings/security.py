"""Host names, HTTPS and the content security policy."""

from typing import Any

from csp.constants import NONE, SELF

from arena.environment import Environment

_LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "frame-ancestors": [SELF],
    }
}


def address_settings(env: Environment) -> dict[str, Any]:
    url = env.public_url()
    https = url is not None and url.scheme == "https"
    hosts = [name.strip() for name in env.text("ARENA_ALLOWED_HOSTS").split(",") if name.strip()]
    if url and url.hostname:
        hosts.append(f"[{url.hostname}]" if ":" in url.hostname else url.hostname)
    origin = f"{url.scheme}://{url.netloc}" if url else ""
    proxies = env.number("ARENA_PROXIES", int(https), least=0, most=9)
    settings: dict[str, Any] = {
        "ARENA_URL": origin,
        "ARENA_PROXIES": proxies,
        "ALLAUTH_TRUSTED_PROXY_COUNT": proxies,
        "ALLOWED_HOSTS": hosts + _LOOPBACK,
        "CSRF_TRUSTED_ORIGINS": [origin] if origin else [],
    }
    if https:
        settings |= {
            "SECURE_PROXY_SSL_HEADER": ("HTTP_X_FORWARDED_PROTO", "https"),
            "SECURE_SSL_REDIRECT": True,
            "SECURE_REDIRECT_EXEMPT": [r"^healthz$", r"^metrics$"],
            "SECURE_HSTS_SECONDS": 30 * 24 * 3600,
            "SECURE_HSTS_INCLUDE_SUBDOMAINS": True,
            "SESSION_COOKIE_SECURE": True,
            "CSRF_COOKIE_SECURE": True,
            # Asking browsers to preload HSTS is hard to undo, and is the domain owner's decision.
            "SILENCED_SYSTEM_CHECKS": ["security.W021"],
        }
    return settings
