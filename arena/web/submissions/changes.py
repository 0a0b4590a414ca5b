"""What an owner does to a bot with one button."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from arena import lookups
from arena.competitions import access, entering
from arena.submissions import bots
from arena.web.errors import refusal_as_message
from arena.web.parameters import signed_in, whole_number


@login_required
@require_POST
def publish(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = lookups.own_bot(request.user, bot_id)
    bots.publish(bot, request.POST.get("public") == "yes")
    state = "published" if bot.is_public else "private"
    messages.success(request, f"The source of {bot.name} is now {state}.")
    return redirect("bot", bot.pk)


@login_required
@require_POST
def retire(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = lookups.own_bot(request.user, bot_id)
    with refusal_as_message(request):
        entering.retire(signed_in(request), bot)
    return redirect("bot", bot.pk)


@login_required
@require_POST
def reactivate(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = lookups.own_bot(request.user, bot_id)
    with refusal_as_message(request):
        entering.reactivate(signed_in(request), bot)
        messages.success(request, f"{bot.name} is back.")
    return redirect("bot", bot.pk)


@login_required
@require_POST
def go_back(request: HttpRequest, bot_id: int, number: int) -> HttpResponse:
    version = get_object_or_404(lookups.own_bot(request.user, bot_id).versions, number=number)
    with refusal_as_message(request):
        entering.go_back_to(signed_in(request), version)
        messages.success(request, f"Version {number} plays from now on.")
    return redirect("bot", bot_id)


@login_required
@require_POST
def copy(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = lookups.own_bot(request.user, bot_id)
    competition = get_object_or_404(
        access.visible_competitions(request.user), pk=whole_number(request.POST, "competition")
    )
    with refusal_as_message(request):
        bot = entering.copy_bot(signed_in(request), bot, competition).bot
        messages.success(request, f"This copy is entered in {competition}.")
    return redirect("bot", bot.pk)
