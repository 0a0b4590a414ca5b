"""The editor and the upload page. They differ only in where the code comes from."""

from dataclasses import dataclass
from itertools import count

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

import games
from arena import installed_games, lookups
from arena.accounts.models import User
from arena.competitions import access, entering
from arena.competitions.deadlines import why_closed
from arena.competitions.membership import member_of
from arena.competitions.models import Competition
from arena.errors import Refused
from arena.friendlies.challenges import try_code
from arena.ladders.open import open_ladders
from arena.submissions.models import LONGEST_NAME, LONGEST_NOTE, Bot, Version
from arena.submissions.versions import submission_of, uploaded_data
from arena.web.errors import refusal_on
from arena.web.ladders import to_competitions
from arena.web.matches import report
from arena.web.parameters import posted, signed_in, whole_number
from bots import house
from bots.explanations import line_named
from bots.submission.limits import MAX_UPLOAD_BYTES

_MOST_EDITED_BYTES = 500_000


class BotForm(forms.Form):
    # The functions that store a bot do the checking, with the same messages as the API's.
    name = forms.CharField(label="Bot's name", max_length=LONGEST_NAME, required=False)
    note = forms.CharField(label="Note (optional)", max_length=LONGEST_NOTE, required=False)

    def upload(self) -> tuple[str, bytes]:
        """The file's name and its bytes."""
        raise NotImplementedError


class CodeForm(BotForm):
    code = forms.CharField(
        strip=False,
        required=False,
        # After Back, a browser would restore the hidden text area, but not the editor above it.
        widget=forms.Textarea({"spellcheck": "false", "rows": 24, "autocomplete": "off"}),
    )

    def upload(self) -> tuple[str, bytes]:
        # Browsers send a text area's line ends as CRLF.
        return "bot.py", self.cleaned_data["code"].replace("\r\n", "\n").encode()


class FileForm(BotForm):
    file = forms.FileField(
        allow_empty_file=True,
        help_text=f"A .py file, or a zip of modules and data, up to {MAX_UPLOAD_BYTES >> 20} MB.",
    )

    def upload(self) -> tuple[str, bytes]:
        # One byte over the limit is enough for the reader to refuse it.
        file = self.cleaned_data["file"]
        return file.name, file.read(MAX_UPLOAD_BYTES + 1)


@dataclass(frozen=True)
class Target:
    competition: Competition
    bot: Bot | None = None
    version: Version | None = None
    """The version of the bot that editing starts from."""

    @property
    def game(self) -> games.Game:
        return installed_games.get(self.competition.game)

    @property
    def query(self) -> str:
        return f"bot={self.bot.pk}" if self.bot else f"competition={self.competition.slug}"

    @property
    def exact_query(self) -> str:
        """Names the version too, since the one that `query` opens changes with each upload."""
        return f"{self.query}&version={self.version.number}" if self.version else self.query

    @property
    def holds(self) -> str:
        return f"Version {self.version.number}" if self.version else "The starter"

    @property
    def other_versions(self) -> list[Version]:
        """Those that the author may have meant: the one that plays, and a later one that cannot."""
        if not self.bot or not (latest := self.bot.versions.last()):
            return []
        unready = None if latest.status == Version.Status.READY else latest
        return [each for each in (self.bot.playing, unready) if each and each != self.version]

    @property
    def rejected_line(self) -> int | None:
        return line_named(self.version.message) if self.version else None

    @property
    def view_fields(self) -> list[str]:
        return [name for name in dir(self.game.view) if not name.startswith("_")]

    def opening_code(self) -> str | None:
        """None if the bot is more than the editor can hold."""
        submission = (
            submission_of(self.version) if self.version else house.submission(self.game, "starter")
        )
        code = submission.files[submission.entry]
        if len(submission.files) > 1 or len(code) > _MOST_EDITED_BYTES:
            return None
        return code.decode(errors="replace")

    def free_name(self, user: access.AnyUser) -> str:
        bots = access.own_bots(user).filter(entry__competition=self.competition)
        taken = {name.casefold() for name in bots.values_list("name", flat=True)}
        names = ("my-bot" if number == 1 else f"my-bot-{number}" for number in count(1))
        return next(name for name in names if name not in taken)

    def submit(self, user: User, name: str, filename: str, data: bytes, note: str) -> Version:
        if self.bot:
            _require_change(self.bot, data)
            return entering.upload_version(user, self.bot, filename, data, note=note)
        return entering.enter_bot(user, self.competition, name, filename, data, note=note)


def _require_change(bot: Bot, data: bytes) -> None:
    """After Back, the same code would start a new rating and use up an upload."""
    last = bot.versions.last()
    is_current = last and (last == bot.playing or last.status == Version.Status.CHECKING)
    if last and is_current and uploaded_data(last) == data:
        raise Refused(f"This is the same code as version {last.number}, which you have sent.")


def target_of(request: HttpRequest) -> Target:
    target = _named_target(request)
    installed_games.get_or_404(target.competition.game)
    return target


def _named_target(request: HttpRequest) -> Target:
    if request.GET.get("bot"):
        bot = lookups.own_bot(request.user, whole_number(request.GET, "bot"))
        number = whole_number(request.GET, "version")
        version = get_object_or_404(bot.versions, number=number) if number else _usual_version(bot)
        return Target(bot.entry.competition, bot, version)
    if slug := request.GET.get("competition"):
        return Target(lookups.visible_competition(request.user, slug))
    if game := request.GET.get("game"):
        return Target(lookups.ladder_of_game(request.user, game))
    return Target(open_ladders()[0])


def _has_no_target(request: HttpRequest) -> bool:
    return not any(map(request.GET.get, ["bot", "competition", "game"])) and not open_ladders()


def _usual_version(bot: Bot) -> Version | None:
    """The last upload, or the version that plays if the owner has gone back to it."""
    passed = bot.versions.filter(status=Version.Status.READY)
    if bot.playing and passed.filter(number__gt=bot.playing.number).exists():
        return bot.playing
    return bot.versions.exclude(source=None).last()


@never_cache  # After Back it opens what was submitted, and not the version before.
def editor(request: HttpRequest) -> HttpResponse:
    """Open to visitors too: their draft is still there once they have signed up."""
    if not request.user.is_authenticated and (request.method == "POST" or "bot" in request.GET):
        return redirect_to_login(request.get_full_path())
    if _has_no_target(request):
        return to_competitions(request)
    target = target_of(request)
    if (code := target.opening_code()) is None and request.method != "POST":
        messages.info(
            request, f"{target.holds} is more than one small file, so change it by uploading."
        )
        return redirect(f"{reverse('upload')}?{target.query}")
    form = CodeForm(posted(request), initial={"code": code, "name": target.free_name(request.user)})
    return _handle(request, target, form, "submissions/editor.html")


@login_required
def upload(request: HttpRequest) -> HttpResponse:
    if _has_no_target(request):
        return to_competitions(request)
    target = target_of(request)
    initial = {"name": target.free_name(request.user)}
    form = FileForm(posted(request), request.FILES or None, initial=initial)
    return _handle(request, target, form, "submissions/upload.html")


def _handle(request: HttpRequest, target: Target, form: BotForm, template: str) -> HttpResponse:
    competition = target.competition
    if form.is_valid():
        user, fields = signed_in(request), form.cleaned_data
        with refusal_on(form):
            if "try" in request.POST:
                match = try_code(
                    user, competition.match_settings(), competition.players, *form.upload()
                )
                return redirect("trial" if _is_partial(request) else "match", match.pk)
            version = target.submit(user, fields["name"], *form.upload(), fields["note"])
            # The fragment tells the browser to drop the editor's draft.
            fragment = "#submitted" if isinstance(form, CodeForm) else ""
            return redirect(reverse("bot", args=[version.bot_id]) + fragment)
    if form.is_bound and _is_partial(request):
        return render(request, "submissions/refused.html", {"form": form})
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
        request,
        "submissions/trial.html",
        report(request, lookups.visible_match(request.user, match_id)),
    )


def _is_partial(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers
