"""The scheduler's step: having each archive's parts ready before anyone asks."""

import time

from arena.competitions.models import Competition
from arena.finals.archive import parts
from arena.finals.archive.writing import manifest_of

_SECONDS_AT_ONCE = 0.25
# By competition, the epoch for which all is there. A new scheduler looks at each once more.
_complete: dict[int, int] = {}


def prepare_all() -> None:
    stop_at = time.monotonic() + _SECONDS_AT_ONCE
    ended = Competition.objects.filter(status=Competition.Status.FINISHED).order_by("-finished_at")
    for pk, epoch in ended.values_list("pk", "epoch"):
        if _complete.get(pk) != epoch and time.monotonic() < stop_at:
            # Noted first, so that one which cannot be made holds up no other.
            _complete[pk] = epoch
            if (competition := ended.filter(pk=pk).first()) and not _prepare(competition):
                del _complete[pk]


def _prepare(competition: Competition) -> bool:
    """False if there is more to do."""
    wanted = {part.key: part for part in parts.parts_of(manifest_of(competition))}
    kept = set(competition.archive_parts.values_list("key", flat=True))
    for key in kept - wanted.keys():
        competition.archive_parts.filter(key=key).delete()
    stop_at = time.monotonic() + _SECONDS_AT_ONCE
    for key in wanted:
        if key not in kept:
            parts.data_of(competition, wanted[key])
            if time.monotonic() > stop_at:
                return False
    return True
