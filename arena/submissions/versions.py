"""Adding versions to a bot, and choosing the one that plays."""

import re
import time
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F

from arena import installed_games
from arena.accounts.models import User
from arena.errors import Refused
from arena.submissions import room, storage
from arena.submissions.marks import marks_of
from arena.submissions.models import LONGEST_NOTE, Bot, Source, Version
from bots.submission import Submission, SubmissionError, read_upload, read_with_entry

_MARKED_AT_ONCE, _MARKING_SECONDS = 200, 0.2


@dataclass(frozen=True)
class Upload:
    filename: str
    data: bytes
    note: str
    submission: Submission
    entry_file: str


def clean_upload(filename: str, data: bytes, note: str = "", entry_file: str = "") -> Upload:
    """A large file is slow to read, so this comes before any transaction."""
    note = " ".join(note.split())
    if len(note) > LONGEST_NOTE or re.search(r"[\x00-\x1f\ud800-\udfff]", note):
        raise Refused(f"A note has at most {LONGEST_NOTE} characters, and no control characters.")
    filename = _clean_filename(filename)
    try:
        return Upload(filename, data, note, *read_with_entry(filename, data, entry_file))
    except SubmissionError as error:
        raise Refused(str(error)) from None


def add_version(
    bot: Bot, filename: str, data: bytes, *, note: str = "", uploaded_by: User | None = None
) -> Version:
    return store_version(bot, clean_upload(filename, data, note), uploaded_by)


def store_version(bot: Bot, upload: Upload, uploaded_by: User | None) -> Version:
    """Stores an upload with the status `checking`. The caller requests its check."""
    marks = marks_of(bot, upload.submission)
    with transaction.atomic():
        if uploaded_by:
            # Two uploads at once must count each other against the person's room.
            User.objects.select_for_update(no_key=True).get(pk=uploaded_by.pk)
        # The update locks the bot's row, so two uploads at once get different numbers.
        row = Bot.objects.filter(pk=bot.pk)
        row.update(last_number=F("last_number") + 1)
        version = Version.objects.create(
            bot=bot,
            number=row.values_list("last_number", flat=True).get(),
            source_id=storage.write(upload.data),
            filename=upload.filename,
            entry_file=upload.entry_file,
            note=upload.note,
            uploaded_by=uploaded_by,
            **marks,
        )
        if uploaded_by:
            room.require_room(uploaded_by, version)
    bot.last_number = version.number
    return version


def draft_version(owner: User, game: str, upload: Upload) -> Version:
    """Stores code that is only being tried. It belongs to no competition and is never checked."""
    bot, _ = Bot.objects.get_or_create(
        owner=owner, game=game, is_draft=True, defaults={"name": "draft"}
    )
    return store_version(bot, upload, owner)


@transaction.atomic
def conclude_check(version: Version, ok: bool, message: str, cpu_per_game: float | None) -> None:
    """Records the verdict. A version that passes plays from now on, unless a later one has."""
    # Locking the bot orders two checks that end at once, so the later upload wins.
    Bot.objects.select_for_update(no_key=True).get(pk=version.bot_id)
    status = Version.Status.READY if ok else Version.Status.REJECTED
    if not Version.objects.filter(pk=version.pk, status=Version.Status.CHECKING).update(
        status=status, message=message.replace("\0", ""), cpu_per_game=cpu_per_game
    ):
        return
    version.refresh_from_db(fields=["status", "message", "cpu_per_game"])
    later = Version.objects.filter(
        bot_id=version.bot_id, number__gt=version.number, status=Version.Status.READY
    )
    if ok and not later.exists():
        _play(version)
    elif not ok:
        # A version that plays can be checked again, under other rules.
        Bot.objects.filter(playing=version).update(playing=None)


def go_back_to(version: Version) -> None:
    """Lets an older version play, with the rating that it had, until a new upload passes."""
    if version.status != Version.Status.READY:
        raise Refused(f"Version {version.number} has not passed its check, so it cannot play.")
    if Version.objects.filter(pk=version.pk, source=None).exists():
        raise Refused(f"The source of version {version.number} was deleted, so it cannot play.")
    _play(version)


def _play(version: Version) -> None:
    version.bot.playing = version
    version.bot.save(update_fields=["playing"])


def uploaded_data(version: Version) -> bytes:
    if version.source_id is None:
        raise Refused(f"The source of version {version.number} has been deleted.")
    # `version.source` would stay in memory, and some callers go through hundreds of versions.
    loaded = version.source if Version.source.is_cached(version) else None
    return storage.read(loaded or Source.objects.get(pk=version.source_id))


def submission_of(version: Version) -> Submission:
    return read_upload(version.filename, uploaded_data(version), version.entry_file)


def mark_earlier_versions() -> None:
    """The scheduler's step, for versions from before there were marks. Newest first."""
    unmarked = Version.objects.filter(is_compiled=None, bot__game__in=installed_games.by_name())
    give_way = time.monotonic() + _MARKING_SECONDS
    for version in unmarked.select_related("bot").order_by("-pk")[:_MARKED_AT_ONCE]:
        try:
            marks = marks_of(version.bot, submission_of(version))
        except (Refused, SubmissionError):
            marks = {"is_compiled": False}
        Version.objects.filter(pk=version.pk, is_compiled=None).update(**marks)
        if time.monotonic() > give_way:
            return


def _clean_filename(filename: str) -> str:
    name = re.split(r"[/\\]", filename)[-1]
    return "".join(filter(str.isprintable, name))[-200:].strip() or "bot.py"
