"""Every entry's final upload in one zip."""

import re
import tempfile
import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import PurePosixPath

from arena.competitions.models import Competition, Entry
from arena.exports.rows import version_cells
from arena.exports.spreadsheets import csv_lines
from arena.submissions.versions import uploaded_data

_COLUMNS = ["file", "student_id", "name", "team", *version_cells(None), "uploaded_at", "sha256"]


def source_chunks(competition: Competition) -> Iterator[bytes]:
    """Uploads byte for byte, so their hashes are those in the archive, and `index.csv`."""
    members = {member.user_id: member for member in competition.members.all()}
    entries = Entry.objects.filter(competition=competition).entrants().order_by("pk")
    entries = entries.playing() if competition.plan is None else entries.finalists()
    index = []
    with tempfile.TemporaryFile() as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for entry in entries.select_related("bot__owner", "bot__playing", "frozen", "team"):
                version = entry.frozen or entry.bot.playing
                if version is None or version.source_id is None:
                    continue
                version.bot, member = entry.bot, members.get(entry.bot.owner_id)
                name = _file_name(f"{entry.bot}-{entry.bot_id}", version.filename)
                archive.writestr(name, uploaded_data(version))
                index.append(
                    version_cells(version)
                    | {"file": name, "team": str(entry.team or ""), "sha256": version.source_id}
                    | {key: getattr(member, key, "") for key in ("student_id", "name")}
                    | {"uploaded_at": version.created_at}
                )
            archive.writestr("index.csv", b"".join(csv_lines(_COLUMNS, index)))
        file.seek(0)
        yield from iter(partial(file.read, 1 << 16), b"")


def _file_name(stem: str, uploaded_as: str) -> str:
    """Safe on any system, and never of a kind that a double click would run as a program."""
    suffix = ".zip" if PurePosixPath(uploaded_as).suffix.lower() == ".zip" else ".py"
    return re.sub(r"\W+", "-", stem).strip("-") + suffix
