"""All the games of a competition or a bot, as one stream of records."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import msgspec
from django.db.models import Max, QuerySet
from django.http import StreamingHttpResponse

from arena.exports.downloads import JSON_LINES, attachment
from arena.matches import stored
from arena.matches.models import Match
from games.records import to_lines

# A download holds this many matches in memory while it waits for its reader.
_BATCH = 20


@dataclass(frozen=True)
class Selection:
    name: str
    parts: Sequence[QuerySet[Match]]
    """Matches that have records, which the asker may see."""
    key: str
    """Their id, as the index has it that each part is read by."""
    last: int | None
    """Only so many of the newest."""


def download(selection: Selection, marks_end: bool = False) -> StreamingHttpResponse:
    return attachment(f"{selection.name}-games.jsonl", _chunks(selection, marks_end), JSON_LINES)


def _chunks(selection: Selection, marks_end: bool) -> Iterator[bytes]:
    games = 0
    for batch in _batches(selection):
        for records in stored.records_of_each(batch):
            games += len(records)
            yield to_lines(records)
    if marks_end:
        # Some proxies make a broken stream look as if it had ended.
        yield msgspec.json.encode({"end": True, "games": games}) + b"\n"


def _batches(selection: Selection) -> Iterator[list[int]]:
    """Each is a short query of its own, so no cursor, transaction or lock waits for the reader.

    It also asks anew who may see what, so a match that has been hidden meanwhile is left out.
    """
    key = selection.key
    # A busy ladder would otherwise keep the stream going for ever.
    newest = Match.objects.aggregate(newest=Max("pk"))["newest"] or 0
    parts = [
        part.filter(**{f"{key}__lte": newest}).order_by(key).values_list(key, flat=True)
        for part in selection.parts
    ]
    start = 0
    if last := selection.last:
        ids = sorted(each for part in parts for each in part.reverse()[:last])
        start = min(ids[-last:], default=1) - 1
    for part in parts:
        after = start
        while batch := list(part.filter(**{f"{key}__gt": after})[:_BATCH]):
            yield batch
            after = batch[-1]
