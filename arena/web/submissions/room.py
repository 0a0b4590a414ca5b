"""The page on which a person sees how much their uploads take, and makes room."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from arena.operations import old_uploads
from arena.submissions import room
from arena.web.parameters import signed_in, whole_number


@login_required
def my_uploads(request: HttpRequest) -> HttpResponse:
    person = signed_in(request)
    used, rows = room.bytes_of(room.uploads_of(person)), old_uploads.by_bot(person)
    context = {
        "used": used,
        "limit": room.limit_bytes(),
        "rows": rows,
        "staying": used - sum(row.size for row in rows),
    }
    return render(request, "submissions/room.html", context)


@login_required
@require_POST
def delete_old(request: HttpRequest, bot_id: int) -> HttpResponse:
    person = signed_in(request)
    bot = get_object_or_404(old_uploads.changeable_bots(person), pk=bot_id)
    if old_uploads.delete(person, bot, whole_number(request.POST, "up_to")):
        messages.success(request, f"The old files of {bot.name} are deleted.")
    else:
        messages.info(request, f"Those files of {bot.name} are already deleted, or in use again.")
    return redirect("my-uploads")
