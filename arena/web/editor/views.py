"""The editor and the upload page. They differ only in where the code comes from."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from arena.competitions import finding
from arena.competitions.deadlines import why_closed
from arena.competitions.membership import member_of
from arena.friendlies.challenges import try_code
from arena.web.editor.forms import BotForm, CodeForm, FileForm
from arena.web.editor.targets import Target, target_of
from arena.web.errors import refusal_on
from arena.web.ladders import open_ladders
from arena.web.matches.report import report
from arena.web.parameters import posted, signed_in


def editor(request: HttpRequest) -> HttpResponse:
    """Open to visitors too: their draft is still there once they have signed up."""
    if not request.user.is_authenticated and (request.method == "POST" or "bot" in request.GET):
        return redirect_to_login(request.get_full_path())
    target = target_of(request)
    if (code := target.opening_code()) is None and request.method != "POST":
        messages.info(request, "This bot is more than one small file, so change it by uploading.")
        return redirect(f"{reverse('upload')}?{target.query}")
    form = CodeForm(posted(request), initial={"code": code, "name": target.free_name(request.user)})
    return _handle(request, target, form, "editor/editor.html")


@login_required
def upload(request: HttpRequest) -> HttpResponse:
    target = target_of(request)
    initial = {"name": target.free_name(request.user)}
    form = FileForm(posted(request), request.FILES or None, initial=initial)
    return _handle(request, target, form, "editor/upload.html")


def _handle(request: HttpRequest, target: Target, form: BotForm, template: str) -> HttpResponse:
    competition = target.competition
    if form.is_valid():
        user, fields = signed_in(request), form.cleaned_data
        with refusal_on(form):
            if "try" in request.POST:
                match = try_code(user, competition.rules(), competition.players, *form.upload())
                return redirect("trial" if _is_partial(request) else "match", match.pk)
            version = target.submit(user, fields["name"], *form.upload(), fields["note"])
            # The fragment tells the browser to drop the editor's draft.
            fragment = "#submitted" if isinstance(form, CodeForm) else ""
            return redirect(reverse("bot", args=[version.bot_id]) + fragment)
    if _is_partial(request):
        return render(request, "editor/refused.html", {"form": form})
    context = {
        "form": form,
        "target": target,
        "open_ladders": open_ladders(),
        "closed": why_closed(competition, member_of(request.user, competition)),
    }
    return render(request, template, context)


@login_required
def trial(request: HttpRequest, match_id: int) -> HttpResponse:
    """The part of the page that shows how "Try it" went."""
    if not _is_partial(request):
        return redirect("match", match_id)
    return render(
        request, "editor/trial.html", report(request, finding.visible_match(request.user, match_id))
    )


def _is_partial(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers
