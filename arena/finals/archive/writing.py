import io
import zipfile
from collections.abc import Iterator
from typing import Any

import msgspec

from arena.competitions import access
from arena.competitions.models import Competition
from arena.errors import Refused
from arena.finals import state
from arena.finals.archive import manifest
from arena.finals.formats import Placing
from arena.finals.state import finalists_by_seeding
from arena.matches import stored
from arena.matches.models import Match
from arena.matches.queue import stored_limits
from games.records import to_lines


def archive_chunks(competition: Competition, user: access.AnyUser) -> Iterator[bytes]:
    """The zip file, piece by piece. It holds the seed, so it is refused until that is public."""
    # Anyone may ask, so this takes no lock. A ruling that falls in between moves the epoch.
    while True:
        competition.refresh_from_db()
        finished = competition.status == Competition.Status.FINISHED
        if not finished or not access.can_see_results(user, competition):
            raise Refused("The archive is ready once the final standings have been published.")
        contents = _manifest_of(competition)
        if Competition.objects.filter(pk=competition.pk, epoch=competition.epoch).exists():
            return _zipped(contents)


def _manifest_of(competition: Competition) -> manifest.Manifest:
    final, out = competition.final_standings.latest("revision"), state.who_is_out(competition)
    versions = [entry.frozen for _, entry in sorted(finalists_by_seeding(competition).items())]
    played = set(
        competition.finals.matches.filter(table__isnull=False).values_list("rules", flat=True)
    )
    return manifest.Manifest(
        slug=competition.slug,
        name=competition.name,
        game=competition.game,
        rules=competition.rules if played <= {competition.rules} else None,
        begun_again=competition.finals_begun_again(),
        options=competition.options,
        limits=stored_limits(competition.limits_in_force),
        packages=competition.packages,
        allow_compiled=competition.allow_compiled,
        seed=bytes(competition.seed).hex(),
        seed_hash=competition.seed_hash,
        plan=state.format_of(competition).plan,
        players=[manifest.ArchivedPlayer(each.label, each.source_id) for each in versions if each],
        withdrawn=sorted(out.withdrawn),
        disqualified=sorted(out.disqualified),
        rounds=[
            manifest.ArchivedRound(
                each.withdrawn,
                each.disqualified,
                [
                    manifest.ArchivedTable(
                        at.drawn, at.is_bye, at.seated, at.match_id, at.rejudged_after
                    )
                    for at in each.tables.all()
                ],
            )
            for each in competition.rounds.defer("standings").prefetch_related("tables")
        ],
        revision=final.revision,
        ending=final.ending,
        standings=msgspec.convert(final.rows, list[Placing]),
    )


class _Pipe(io.RawIOBase):
    """Lets zipfile write a stream, so that a large archive is never held whole."""

    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def write(self, data: Any, /) -> int:
        self._pieces.append(bytes(data))
        return len(self._pieces[-1])

    def drain(self) -> bytes:
        pieces, self._pieces = self._pieces, []
        return b"".join(pieces)


def _zipped(contents: manifest.Manifest) -> Iterator[bytes]:
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(manifest.NAME, msgspec.json.format(msgspec.json.encode(contents)))
        for round_number, each in enumerate(contents.rounds, 1):
            for number, table in enumerate(each.tables, 1):
                if table.match is not None:
                    records = stored.records(Match.objects.get(pk=table.match))
                    archive.writestr(manifest.records_name(round_number, number), to_lines(records))
                    yield pipe.drain()
    yield pipe.drain()
