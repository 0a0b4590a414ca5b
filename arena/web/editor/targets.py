"""Where the code on the page would go: into a competition as a new bot, or into a bot."""

from dataclasses import dataclass
from itertools import count

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

import games
from arena.accounts.models import User
from arena.competitions import access, entering, finding
from arena.competitions.models import Competition
from arena.submissions.models import Bot, Version
from arena.submissions.versions import submission_of
from arena.web.ladders import open_ladders
from arena.web.parameters import whole_number
from bots import house

_MOST_EDITED_BYTES = 500_000


@dataclass(frozen=True)
class Target:
    competition: Competition
    bot: Bot | None = None
    version: Version | None = None
    """The version of the bot that editing starts from."""

    @property
    def game(self) -> games.Game:
        return games.get(self.competition.game)

    @property
    def query(self) -> str:
        return f"bot={self.bot.pk}" if self.bot else f"competition={self.competition.slug}"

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

    def free_name(self, user: access.Viewer) -> str:
        bots = access.own_bots(user).filter(entry__competition=self.competition)
        taken = {name.casefold() for name in bots.values_list("name", flat=True)}
        names = ("my-bot" if number == 1 else f"my-bot-{number}" for number in count(1))
        return next(name for name in names if name not in taken)

    def submit(self, user: User, name: str, filename: str, data: bytes, note: str) -> Version:
        if self.bot:
            return entering.upload_version(user, self.bot, filename, data, note=note)
        return entering.enter_bot(user, self.competition, name, filename, data, note=note)


def target_of(request: HttpRequest) -> Target:
    target = _named_target(request)
    if target.competition.game not in games.available():
        raise Http404
    return target


def _named_target(request: HttpRequest) -> Target:
    if request.GET.get("bot"):
        bot = finding.own_bot(request.user, whole_number(request.GET, "bot"))
        number = whole_number(request.GET, "version") or bot.last_number
        return Target(bot.entry.competition, bot, get_object_or_404(bot.versions, number=number))
    if slug := request.GET.get("competition"):
        return Target(finding.visible_competition(request.user, slug))
    if game := request.GET.get("game"):
        return Target(finding.ladder_of_game(game))
    if not (ladders := open_ladders()):
        raise Http404
    return Target(ladders[0])
