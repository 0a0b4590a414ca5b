"""Exporting all that belongs to a person."""

import json
import zipfile
from dataclasses import asdict
from typing import IO, Any

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Q, QuerySet

from arena.accounts.models import User
from arena.competitions.models import Entry
from arena.grading.releasing import own_marks
from arena.matches.models import HAND_TURNS, REVIEWS, Match
from arena.milestones.models import Run
from arena.play.models import FINISHED, HandGame
from arena.play.showing import known_actions
from arena.reviews.access import visible_reviews
from arena.reviews.models import Review
from arena.reviews.showing import findings_of
from arena.submissions.models import Version
from arena.submissions.versions import uploaded_data

_EXPORT_FORMAT = 1


def write_export(user: User, file: IO[bytes]) -> None:
    """Writes a zip with `account.json` and each upload, byte for byte."""
    # What others uploaded to a reference bot belongs to its competition.
    owned = Q(bot__owner=user) & ~Q(bot__entry__role=Entry.Role.REFERENCE)
    versions = Version.objects.filter(owned | Q(uploaded_by=user), bot__is_house=False)
    described = []
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        # One source at a time is in memory.
        for version in versions.exclude(source=None).select_related("bot__owner").iterator():
            name = version.filename.strip(".") or "bot.py"
            path = f"bots/{version.bot_id}/{version.number}/{name}"
            archive.writestr(path, uploaded_data(version))
            described.append(_describe(version) | {"file": path})
        account = _account(user) | {"versions": described}
        text = json.dumps(account, cls=DjangoJSONEncoder, indent=2, ensure_ascii=False)
        archive.writestr("account.json", text)


def _account(user: User) -> dict[str, Any]:
    member_fields = ["competition__slug", "team__name", "student_id", "name", "email", "extension"]
    member_fields += ["kept_columns", "disqualified_at", "disqualified_reason"]
    return {
        "format": _EXPORT_FORMAT,
        "username": user.username,
        "name": user.get_full_name(),
        "organiser": user.is_organiser,
        "joined": user.date_joined,
        "last_sign_in": user.last_login,
        "emails": list(EmailAddress.objects.filter(user=user).values_list("email", flat=True)),
        "linked_accounts": list(
            SocialAccount.objects.filter(user=user).values("provider", "uid", "extra_data")
        ),
        "tokens": list(user.tokens.values("name", "created_at", "last_used_at")),
        "competitions": [
            {field.split("__")[0]: value for field, value in member.items()}
            for member in user.memberships.values(*member_fields)
        ],
        "marks": [
            {"competition": member.competition.slug} | asdict(marks)
            for member in user.memberships.select_related("competition")
            if (marks := own_marks(member.competition, user))
        ],
        "practice": list(map(_practice, _practice_runs(user))),
        "organises": list(user.organised.values_list("slug", flat=True)),
        "requested_matches": list(
            Match.objects.filter(~HAND_TURNS, ~REVIEWS, requested_by=user).values(
                "id", "kind", "game", "created_at"
            )
        ),
        "unfinished_games": list(map(_unfinished, user.hand_games.exclude(FINISHED))),
        "reviews": list(map(_review, visible_reviews(user).filter(job__requested_by=user))),
    }


def _review(review: Review) -> dict[str, Any]:
    asked = {"id": review.pk, "created_at": review.job.created_at, "scope": review.scope}
    player = review.version.label if review.version else None
    return asked | {"version": player, "findings": findings_of(review)}


def _practice_runs(user: User) -> QuerySet[Run]:
    runs = Run.objects.filter(version__bot__owner=user, assessment__isnull=False)
    return runs.exclude(result=None).select_related("assessment", "version").order_by("pk")


def _practice(run: Run) -> dict[str, Any]:
    figures = {name: getattr(run, name) for name in ("result", "low", "high", "games")}
    version = {"bot": run.version.bot_id, "version": run.version.number}
    return version | {"assessment": str(run.assessment)} | figures


def _unfinished(hand_game: HandGame) -> dict[str, Any]:
    """Without shuffles and sealed moves, which are secret while the game can go on."""
    fields = {name: getattr(hand_game, name) for name in ("id", "game", "options", "seat")}
    return fields | {"actions": known_actions(hand_game), "moved_at": hand_game.moved_at}


def _describe(version: Version) -> dict[str, Any]:
    return {
        "bot": version.bot_id,
        "label": version.label,
        "game": version.bot.game,
        "uploaded": version.created_at,
        "note": version.note,
        "status": version.status,
        "message": version.message,
    }
