"""How much of the site's disk a person's uploads take, and the limit on that.

An upload counts against whoever sent it, also for a team's bot or a reference bot. What they have
sent twice counts once. What others have sent changes nothing, so the figure tells nothing of it.
"""

from collections import defaultdict

from django.conf import settings
from django.db.models import QuerySet, Sum
from django.db.models.functions import Length
from django.template.defaultfilters import filesizeformat

from arena.accounts.models import User
from arena.errors import TooMany
from arena.submissions.models import LargeFile, Source, Version


def limit_bytes() -> int:
    return int(settings.ARENA_UPLOAD_MB * 2**20)


def uploads_of(person: User) -> QuerySet[Version]:
    return Version.objects.filter(uploaded_by=person).exclude(source=None)


def bytes_of(versions: QuerySet[Version]) -> int:
    sources = Source.objects.filter(pk__in=versions.values("source"))
    files = LargeFile.objects.filter(pk__in=versions.values("source__cuts__file"))
    return sum(rows.aggregate(n=Sum(Length("data"), default=0))["n"] for rows in (sources, files))


def parts_of(versions: QuerySet[Version]) -> dict[int, set[tuple[str, int]]]:
    """By version, the digest and size of each thing that is stored for it."""
    parts = defaultdict(set)
    for path in ("source", "source__cuts__file"):
        for version, digest, size in versions.values_list("pk", path, Length(f"{path}__data")):
            if digest:
                parts[version].add((digest, size))
    return parts


def require_room(person: User, new: Version) -> None:
    """For a version that has just been stored. One that adds nothing is always let in."""
    uploads = uploads_of(person)
    if (total := bytes_of(uploads)) <= limit_bytes():
        return
    if added := total - bytes_of(uploads.exclude(pk=new.pk)):
        advice = (
            "That is too much even on its own. Make it smaller"
            if bytes_of(uploads.filter(pk=new.pk)) > limit_bytes()
            else f"Make room under My bots, Stored uploads ({settings.ARENA_URL}/my/uploads/)"
        )
        raise TooMany(
            f"This site stores {settings.ARENA_UPLOAD_MB} MB of uploads for each person. Yours "
            f"take {_size(total - added)}, and this one would add {_size(added)}. {advice}, "
            "or ask the site's operator to raise ARENA_UPLOAD_MB."
        )


def _size(size: int) -> str:
    return filesizeformat(size).replace("\N{NO-BREAK SPACE}", " ")
