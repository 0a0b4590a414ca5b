"""Storing which games each table of a pool has played, and asking which only repeat themselves."""

from collections.abc import Iterable, Mapping

import msgspec

from arena.matches import stored
from arena.matches.models import Pool
from arena.ratings.tally import Sums, TableTally, table_of
from arena.standings.models import TableRepeats
from bots.repeats import Repeats

Table = tuple[int, ...]
"""The ids of its versions, ascending."""


class _Stored(msgspec.Struct):
    repeats: Repeats
    withheld: dict[int, bytes]


def load(pool_id: int, tables: Iterable[Table]) -> dict[Table, TableTally]:
    rows = TableRepeats.objects.filter(pool_id=pool_id, versions__in=list(map(_key, tables)))
    found = {}
    for versions, blob in rows.values_list("versions", "data"):
        kept = stored.decode(blob, _Stored)
        withheld = {version: Sums.from_bytes(data) for version, data in kept.withheld.items()}
        found[_table(versions)] = TableTally(kept.repeats, withheld)
    return found


def store(pool_id: int, tables: Mapping[Table, TableTally]) -> None:
    TableRepeats.objects.bulk_create(
        [
            TableRepeats(
                pool_id=pool_id,
                versions=_key(table),
                is_exhausted=tally.repeats.is_exhausted,
                data=stored.encode(
                    _Stored(tally.repeats, {v: own.to_bytes() for v, own in tally.withheld.items()})
                ),
            )
            for table, tally in tables.items()
        ],
        batch_size=100,
        update_conflicts=True,
        unique_fields=["pool", "versions"],
        update_fields=["is_exhausted", "data"],
    )


def exhausted_tables(pool: Pool) -> set[Table]:
    rows = TableRepeats.objects.filter(pool=pool, is_exhausted=True)
    return set(map(_table, rows.values_list("versions", flat=True)))


def is_exhausted(pool: Pool, versions: Iterable[int]) -> bool:
    key = _key(table_of(versions))
    return TableRepeats.objects.filter(pool=pool, versions=key, is_exhausted=True).exists()


def _key(table: Table) -> str:
    return " ".join(map(str, table))


def _table(key: str) -> Table:
    return tuple(map(int, key.split()))
