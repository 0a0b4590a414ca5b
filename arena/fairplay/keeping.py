"""Fingerprints that the scheduler makes in advance, so that a report need not read any code."""

import time
from collections.abc import Collection

import numpy as np
from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Coalesce

from arena.competitions.models import Entry
from arena.fairplay.fingerprints import code_of, fingerprint
from arena.fairplay.models import Phrases
from arena.submissions.models import Version
from arena.submissions.versions import submission_of

_SECONDS_AT_ONCE = 0.1
_MOST_AT_ONCE = 50
_HASH = "<i8"
_unreadable: set[int] = set()


def prepare_all() -> None:
    """The scheduler's step, for the versions that count in events, and published ones."""
    stop_at = time.monotonic() + _SECONDS_AT_ONCE
    compared = Q(competition__is_open_ladder=False) | Q(bot__is_public=True)
    counting = (
        Entry.objects.entrants().filter(compared).values(at=Coalesce("frozen", "bot__playing"))
    )
    with_code = Version.objects.filter(source__isnull=False)
    due = with_code.filter(pk__in=counting, phrases=None).exclude(pk__in=_unreadable)
    for version in due.order_by("-pk")[:_MOST_AT_ONCE]:
        # Noted first, so that one which raises an error holds up no other.
        _unreadable.add(version.pk)
        submission = submission_of(version)
        _unreadable.remove(version.pk)
        hashes = np.fromiter(fingerprint(code_of(submission.files, submission.entry)), _HASH)
        with transaction.atomic():
            # Its owner's account may have been deleted meanwhile.
            if with_code.filter(pk=version.pk).select_for_update(no_key=True).exists():
                row = Phrases(version=version, hashes=hashes.tobytes())
                Phrases.objects.bulk_create([row], ignore_conflicts=True)
        if time.monotonic() > stop_at:
            return


def kept(versions: Collection[int]) -> dict[int, frozenset[int]]:
    rows = Phrases.objects.filter(pk__in=versions).values_list("pk", "hashes")
    return {pk: frozenset(np.frombuffer(hashes, _HASH).tolist()) for pk, hashes in rows}
