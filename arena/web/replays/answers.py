import msgspec
from django.http import HttpResponse


def json_answer(value: object, status: int = 200) -> HttpResponse:
    """For the viewer's scripts. What it holds depends on who asks, so no cache may keep it."""
    body, headers = msgspec.json.encode(value), {"Cache-Control": "no-store"}
    return HttpResponse(body, "application/json", status, headers=headers)
