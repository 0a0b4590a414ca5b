"""The operator's page, the health check and the metrics."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from prometheus_client import CONTENT_TYPE_LATEST

from arena.matches import queue
from arena.matches.models import Pool
from arena.operations import health
from arena.operations.metrics import exposition


@never_cache
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    Pool.objects.exists()  # raises, and so answers 503, if the database cannot be read
    return HttpResponse("ok\n", content_type="text/plain")


@never_cache
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    token = settings.ARENA_METRICS_TOKEN
    offered = request.headers.get("Authorization", "")
    if not (token and constant_time_compare(offered, f"Bearer {token}")):
        _require_operator(request)
    return HttpResponse(exposition(), content_type=CONTENT_TYPE_LATEST)


@login_required
@require_safe
def operations(request: HttpRequest) -> HttpResponse:
    _require_operator(request)
    context = {"health": health.measure(), "given_up": health.given_up().order_by("-id")[:20]}
    return render(request, "operations/overview.html", context)


@login_required
@require_POST
def retry(request: HttpRequest) -> HttpResponse:
    _require_operator(request)
    messages.success(request, f"Matches queued again: {queue.retry(health.given_up())}.")
    return redirect("operations")


def _require_operator(request: HttpRequest) -> None:
    if not request.user.is_staff:
        raise PermissionDenied("This is for the site's operators.")
