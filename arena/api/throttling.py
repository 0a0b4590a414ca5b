"""A brake on runaway scripts. Quotas on uploads and matches are exact, and are the domain's."""

from django.conf import settings
from django.core.cache import caches
from rest_framework.request import Request
from rest_framework.throttling import UserRateThrottle


class RequestsPerMinute(UserRateThrottle):
    """Counts per account, or per address for those not signed in."""

    # Each web process counts for itself: sharing the count would make every read a write.
    cache = caches["local"]

    def get_rate(self) -> str | None:
        return f"{settings.ARENA_API_RATE}/min" if settings.ARENA_API_RATE else None

    def get_ident(self, request: Request) -> str:
        # Only the entries that our own proxies appended can be believed.
        hops = request.headers.get("X-Forwarded-For", "").split(",")
        hops.append(request.META.get("REMOTE_ADDR", ""))
        return hops[max(0, len(hops) - 1 - settings.ARENA_PROXIES)].strip()[:50] or "unknown"
