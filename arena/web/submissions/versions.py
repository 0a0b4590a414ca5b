"""A bot's versions: their source, their differences and their download."""

import io
from dataclasses import dataclass

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from arena import lookups
from arena.submissions.diffs import diff
from arena.submissions.versions import submission_of, uploaded_data
from arena.web.paging import page_by_id
from arena.web.parameters import whole_number
from arena.web.submissions.bots import rated_versions, rights

_MOST_SHOWN_BYTES = 300_000


@dataclass(frozen=True)
class _File:
    path: str
    data: bytes

    @property
    def text(self) -> str | None:
        if len(self.data) > _MOST_SHOWN_BYTES or b"\0" in self.data:
            return None
        return self.data.decode(errors="replace")

    @property
    def language(self) -> str:
        return "python" if self.path.endswith(".py") else "text"


def version_list(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = lookups.visible_bot(request.user, bot_id)
    context = rights(request, bot) | {"page": page_by_id(request, rated_versions(request, bot))}
    return render(request, "submissions/versions.html", context)


def version(request: HttpRequest, bot_id: int, number: int) -> HttpResponse:
    bot = lookups.visible_bot(request.user, bot_id)
    version = get_object_or_404(bot.versions, number=number)
    context = rights(request, bot) | {"version": version}
    if context["shows_source"] and version.source_id:
        submission = submission_of(version)
        path = request.GET.get("file", "")
        path = path if path in submission.files else submission.entry
        context |= {"paths": sorted(submission.files), "file": _File(path, submission.files[path])}
    return render(request, "submissions/version.html", context)


def changes(request: HttpRequest, bot_id: int, number: int) -> HttpResponse:
    new = lookups.readable_version(request.user, bot_id, number)
    others = new.bot.versions.exclude(pk=new.pk).exclude(source=None).order_by("-number")
    before = others.filter(number__lt=number).values_list("number", flat=True).first()
    chosen = whole_number(request.GET, "from") or before
    if not chosen and number > 1:
        messages.info(request, "The files of the versions before this one have been deleted.")
        return redirect("version", bot_id, number)
    old = get_object_or_404(others, number=chosen)
    text = diff(old, new)
    context = rights(request, new.bot) | {
        "version": new,
        "old": old,
        "numbers": others.values_list("number", flat=True),
        "diff": text[:_MOST_SHOWN_BYTES],
        "is_cut": len(text) > _MOST_SHOWN_BYTES,
    }
    return render(request, "submissions/changes.html", context)


def download(request: HttpRequest, bot_id: int, number: int) -> FileResponse:
    version = lookups.readable_version(request.user, bot_id, number)
    # The uploader chose the name, so it must not decide how a browser treats the file.
    return FileResponse(
        io.BytesIO(uploaded_data(version)),
        as_attachment=True,
        filename=version.filename,
        content_type="application/octet-stream",
    )
