"""A knockout as columns of tables, with empty places for the rounds that are still to come."""

from dataclasses import dataclass

from arena.competitions.formats.knockout import Knockout
from arena.competitions.table_views import TableView


@dataclass(frozen=True)
class Column:
    name: str
    tables: list[TableView | None]


def bracket_of(rules: Knockout, views: list[TableView]) -> list[Column]:
    """Its shape follows from the number of entries alone, so it gives no hidden result away."""
    drawn = {(view.round, view.number): view for view in views}
    return [
        Column(
            rules.round_name(number),
            [drawn.get((number, table + 1)) for table in range(2 ** (rules.rounds - number))],
        )
        for number in range(1, rules.rounds + 1)
    ]
