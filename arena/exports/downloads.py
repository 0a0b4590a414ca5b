"""The files that a competition offers, and to whom. Pages and API serve the same ones."""

from collections.abc import Iterator

import msgspec
from django.core.exceptions import PermissionDenied
from django.http import Http404, StreamingHttpResponse
from django.utils.http import content_disposition_header

from arena import installed_games
from arena.competitions import access
from arena.competitions.models import Competition
from arena.exports import gradebooks, rows
from arena.exports.sources import source_chunks
from arena.exports.spreadsheets import csv_lines
from arena.finals.archive.writing import archive_chunks
from arena.standings import export

JSON_LINES = "application/x-ndjson"

_TABLES = {
    "standings": rows.standings,
    "results": rows.results,
    "grades": rows.grades,
    "roster": rows.roster,
    "audit": rows.audit,
}
_FOR_EVERYONE = ("standings", "results", "archive")
_TYPES = {"csv": "text/csv; charset=utf-8", "json": "application/json", "zip": "application/zip"}
FILES = [f"{name}.{kind}" for name in _TABLES for kind in ("csv", "json")]
FILES += ["sources.zip", "archive.zip", *(f"{name}.csv" for name in gradebooks.SYSTEMS)]


def download(
    competition: Competition, user: access.AnyUser, file: str, only: str = ""
) -> StreamingHttpResponse:
    """For a user who can see the competition. Hidden results stay hidden in the files too."""
    if file not in FILES:
        raise Http404
    name, kind = file.split(".")
    if name not in _FOR_EVERYONE and not access.can_manage(user, competition):
        raise PermissionDenied("This file is for the competition's organisers.")
    if name == "archive":
        chunks = archive_chunks(competition, user)
    elif name == "sources":
        chunks = source_chunks(competition)
    elif name in gradebooks.SYSTEMS:
        chunks = gradebooks.file_for(gradebooks.SYSTEMS[name], competition, only)
    else:
        export = _TABLES[name](competition, user)
        chunks = csv_lines(*export) if kind == "csv" else _json_lines(export)
    return attachment(f"{competition.slug}-{file}", chunks, _TYPES[kind])


def attachment(name: str, chunks: Iterator[bytes], content_type: str) -> StreamingHttpResponse:
    saved_as = content_disposition_header(True, name)
    headers = {"Content-Disposition": saved_as}
    if content_type == _TYPES["zip"]:
        # Or the middleware would compress it once more, for each reader.
        headers["Content-Encoding"] = "identity"
    return StreamingHttpResponse(chunks, content_type, headers=headers)


def _json_lines(export: rows.Export) -> Iterator[bytes]:
    yield b"["
    for index, row in enumerate(export.rows):
        yield b",\n" if index else b"\n"
        yield msgspec.json.encode({column: row[column] for column in export.columns})
    yield b"\n]\n"


def ladder_results(competition: Competition) -> StreamingHttpResponse:
    # If the game is gone, the refusal must come before the stream begins.
    installed_games.get(competition.game)
    lines = export.lines(competition.ladder)
    return attachment(f"{competition.slug}-results.jsonl", lines, JSON_LINES)
