"""Everything that a site stores, in one zip that either kind of database can take in.

`manifest.json` names the applied migrations and each table's columns and row count, and
`tables/NAME.jsonl` has a row per line. A restore builds the schema of that day, loads the rows,
and then migrates, so a backup opens in every later version.
"""

from arena.operations.backup.reading import restore
from arena.operations.backup.writing import back_up

__all__ = ["back_up", "restore"]
