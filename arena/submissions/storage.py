"""Uploads in the database, where equal ones, and equal large files in zips, are stored once."""

import hashlib
from collections.abc import Iterable
from typing import TypeVar

from django.db import transaction
from django.db.models import QuerySet

from arena.errors import Refused
from arena.submissions import cutting
from arena.submissions.models import Cut, LargeFile, Source, Version

_Row = TypeVar("_Row", Source, LargeFile)


def write(data: bytes) -> str:
    """Gives its digest. Call it in the transaction that makes a version refer to it."""
    digest = _digest(data)
    if _lock(Source, [digest]):
        return digest
    rest, cut_out = cutting.cut(data)
    digests = {offset: _digest(file) for offset, file in cut_out.items()}
    files = {digests[offset]: file for offset, file in cut_out.items()}
    # Someone else may be storing the same at this moment.
    Source.objects.bulk_create([Source(digest, rest)], ignore_conflicts=True)
    new = sorted(files.keys() - _lock(LargeFile, files))
    LargeFile.objects.bulk_create(
        [LargeFile(key, files[key]) for key in new], ignore_conflicts=True
    )
    cuts = [Cut(source_id=digest, offset=offset, file_id=key) for offset, key in digests.items()]
    Cut.objects.bulk_create(cuts, ignore_conflicts=True)
    return digest


def read(source: Source) -> bytes:
    """The upload, byte for byte."""
    # Most have no cuts, and this spares each seat of each match a query.
    if _digest(data := bytes(source.data)) != source.digest:
        cuts = source.cuts.values_list("offset", "file__data")
        data = cutting.join(data, ((offset, bytes(file)) for offset, file in cuts))
        if _digest(data) != source.digest:
            raise Refused("This source has just been deleted, or is damaged.")
    return data


@transaction.atomic
def erase(versions: QuerySet[Version]) -> None:
    """Takes these versions' code away, and deletes all of it that no other version has."""
    digests = dict(versions.exclude(source=None).values_list("pk", "source"))
    Version.objects.filter(pk__in=digests).update(source=None)
    unused = Source.objects.filter(pk__in=_lock(Source, digests.values()), versions=None)
    files = _lock(LargeFile, Cut.objects.filter(source__in=unused).values_list("file", flat=True))
    unused.only("pk").delete()
    LargeFile.objects.filter(pk__in=files, cuts=None).only("pk").delete()


def _lock(model: type[_Row], digests: Iterable[str]) -> set[str]:
    """Those that exist. The lock keeps one person from deleting what another is about to share."""
    rows = model.objects.filter(pk__in=set(digests)).order_by("pk").select_for_update(no_key=True)
    return set(rows.values_list("pk", flat=True))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
