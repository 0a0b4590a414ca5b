from collections import defaultdict
from collections.abc import Iterator

import msgspec

from arena.competitions import access
from arena.competitions.models import Competition
from arena.errors import Refused
from arena.finals import state
from arena.finals.archive import manifest, parts
from arena.finals.formats import Placing
from arena.finals.state import finalists_by_seeding
from arena.matches.queue import stored_limits


def archive_chunks(competition: Competition, user: access.AnyUser) -> Iterator[bytes]:
    """The zip file, piece by piece. It holds the seed, so it is refused until that is public."""
    # Anyone may ask, so this takes no lock. A ruling that falls in between moves the epoch.
    while True:
        competition.refresh_from_db()
        finished = competition.status == Competition.Status.FINISHED
        if not finished or not access.can_see_results(user, competition):
            raise Refused("The archive is ready once the final standings have been published.")
        contents = manifest_of(competition)
        if Competition.objects.filter(pk=competition.pk, epoch=competition.epoch).exists():
            return parts.joined(_zips(competition, contents))


def manifest_of(competition: Competition) -> manifest.Manifest:
    final, out = competition.final_standings.latest("revision"), state.who_is_out(competition)
    versions = [entry.frozen for _, entry in sorted(finalists_by_seeding(competition).items())]
    played = set(
        competition.finals.matches.filter(table__isnull=False).values_list("rules", flat=True)
    )
    tables = defaultdict(list)
    columns = ["round", "drawn", "is_bye", "seated", "match", "rejudged_after"]
    for in_round, *table in state.tables_of(competition).values_list(*columns):
        tables[in_round].append(manifest.ArchivedTable(*table))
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
            manifest.ArchivedRound(each.withdrawn, each.disqualified, tables[each.pk])
            for each in competition.rounds.defer("standings")
        ],
        revision=final.revision,
        ending=final.ending,
        standings=msgspec.convert(final.rows, list[Placing]),
    )


def _zips(competition: Competition, contents: manifest.Manifest) -> Iterator[bytes]:
    yield parts.zipped([(manifest.NAME, msgspec.json.format(msgspec.json.encode(contents)))])
    for part in parts.parts_of(contents):
        yield parts.data_of(competition, part)
