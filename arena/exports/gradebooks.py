"""Marks in the form that each learning platform imports. docs/class-lists.md has the sources."""

import re
from collections import UserString
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from arena.competitions.models import Competition, Member
from arena.errors import Refused
from arena.exports.spreadsheets import csv_lines
from arena.grading.sheet import Sheet, SheetRow, sheet

_Cells = dict[str, object]
# Moodle's "no grade". As a `str` it would be taken for users' text, and get an apostrophe.
_DASH = UserString("-")


class Item(NamedTuple):
    """A column of points."""

    title: str
    possible: float
    points: Callable[[SheetRow], float | None]


@dataclass(frozen=True)
class System:
    title: str
    knows_by: tuple[str, ...]
    """It can find a person by any one of these details."""
    in_words: str
    table: Callable[[list[SheetRow], list[Item]], list[_Cells]]
    quotes_all: bool = False
    goes_by_one: bool = False
    """It takes the same detail for everyone."""
    fallbacks: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """What to say of those who have none of these details."""


def file_for(system: System, competition: Competition, only: str = "") -> Iterator[bytes]:
    if only not in ("", "total"):
        raise Refused("`only` can be `total`, or else left out.")
    marked = sheet(competition)
    rows = known_to(system, marked.rows)
    if not rows:
        raise Refused(
            f"{system.title} finds people by {system.in_words}, which nobody here has. "
            f"Import the class list from {system.title} first."
        )
    items = _items(competition, marked)
    table = system.table(rows, items[-1:] if only else items)
    return csv_lines(list(table[0]), table, quotes_all=system.quotes_all)


def known_to(system: System, rows: list[SheetRow]) -> list[SheetRow]:
    """Those whom the file can name. Given a roster, nobody else is in the course."""
    listed = [row for row in rows if row.member.on_roster] or rows
    by_detail = [[row for row in listed if _details(row.member)[key]] for key in system.knows_by]
    if system.goes_by_one:
        return max(by_detail, key=len)
    known = {row.member.pk for found in by_detail for row in found}
    return [row for row in listed if row.member.pk in known]


def caveat(system: System, rows: list[SheetRow]) -> str:
    """How it will find these people, if not in the surest way."""
    for title, keys in system.fallbacks.items():
        lacking = [row.member for row in rows if not any(_details(row.member)[k] for k in keys)]
        if 0 < len(lacking) < len(rows):
            return f"{title}: {'; '.join(member.name or str(member) for member in lacking)}."
    return ""


def _details(member: Member) -> dict[str, str]:
    kept = dict.fromkeys(["first_name", "last_name", "login", "canvas_id", "section"], "")
    kept |= member.kept_columns
    # An account's name here says nothing of a person on a roster, who chose it freely.
    account = member.user if not member.on_roster else None
    login = kept["login"] or (account.username if account else member.username)
    last, _, first = member.name.partition(", ")
    return kept | {
        # Releases before 1.3 stored Brightspace's # with these two.
        "student_id": member.student_id.removeprefix("#"),
        "login": login.removeprefix("#"),
        "name": member.name or str(member),
        "email": account.email if account else member.email,
        "first_name": kept["first_name"] or first,
        "last_name": kept["last_name"] or last.removeprefix(f"{kept['first_name']} "),
    }


def _items(competition: Competition, marked: Sheet) -> list[Item]:
    def points_at(index: int) -> Callable[[SheetRow], float | None]:
        return lambda row: row.points[index]

    items = [
        Item(each.name, each.points, points_at(index))
        for index, each in enumerate(marked.assessments)
    ]
    if marked.rank_possible:
        items.append(Item("Final rank", marked.rank_possible, lambda row: row.rank_points))
    return [*items, Item(f"{competition.name} total", marked.possible, lambda row: row.total)]


def _with_points(
    person: _Cells, titles: list[str], points: list[float | None], blank: object = ""
) -> _Cells:
    cells = dict(person)
    for title, value in zip(titles, points, strict=True):
        while title in cells:
            title += " points"
        cells[title] = blank if value is None else f"{value:.2f}".rstrip("0").removesuffix(".")
    return cells


def _points(row: SheetRow, items: list[Item]) -> list[float | None]:
    return [item.points(row) for item in items]


def _canvas(rows: list[SheetRow], items: list[Item]) -> list[_Cells]:
    columns = {
        "Student": "name",
        "ID": "canvas_id",
        "SIS User ID": "student_id",
        "SIS Login ID": "login",
        "Section": "section",
    }
    # It skips a column with any of these in its title, in just this letter case.
    skipped = re.compile("(?:Current|Final|Override) (?:Score|Points|Grade)")
    titles = [skipped.sub(lambda found: found[0].capitalize(), item.title) for item in items]
    first: _Cells = dict.fromkeys(columns, "") | {"Student": "Points Possible"}
    return [
        _with_points(first, titles, [item.possible for item in items]),
        *(_with_points(_named(row, columns), titles, _points(row, items)) for row in rows),
    ]


def _moodle(rows: list[SheetRow], items: list[Item]) -> list[_Cells]:
    keys = {"ID number": "student_id", "Email address": "email", "Username": "login"}
    # Where the chosen column is empty, it gives the marks to the person in the row before.
    full = {title: key for title, key in keys.items() if all(_details(r.member)[key] for r in rows)}
    titles = [item.title for item in items]
    return [
        _with_points(_named(row, {**full, "Full name": "name"}), titles, _points(row, items), _DASH)
        | {f"{titles[-1]} (Feedback)": row.comment}
        for row in rows
    ]


def _brightspace(rows: list[SheetRow], items: list[Item]) -> list[_Cells]:
    titles = [f"{item.title} Points Grade" for item in items]
    table = []
    for row in rows:
        named = _named(row, {"OrgDefinedId": "student_id", "Username": "login"})
        marked: _Cells = {title: f"#{value}" if value else "" for title, value in named.items()}
        cells = _with_points(marked, titles, _points(row, items))
        table.append(cells | {"End-of-Line Indicator": "#"})
    return table


def _blackboard(rows: list[SheetRow], items: list[Item]) -> list[_Cells]:
    columns = {
        "Last Name": "last_name",
        "First Name": "first_name",
        "Username": "login",
        "Student ID": "student_id",
    }
    titles = [item.title for item in items]
    return [_with_points(_named(row, columns), titles, _points(row, items)) for row in rows]


def _named(row: SheetRow, columns: dict[str, str]) -> _Cells:
    details = _details(row.member)
    return {title: details[key] for title, key in columns.items()}


SYSTEMS = {
    "canvas": System(
        "Canvas",
        ("canvas_id", "student_id", "login", "name"),
        "ID, login or name",
        _canvas,
        fallbacks={"It can go only by the name for": ("canvas_id", "student_id", "login")},
    ),
    "moodle": System(
        "Moodle",
        ("student_id", "email", "login"),
        "ID number, email address or username",
        _moodle,
        goes_by_one=True,
        fallbacks={"It has no column of IDs, since there is none for": ("student_id",)},
    ),
    "brightspace": System("Brightspace", ("student_id", "login"), "ID or username", _brightspace),
    "blackboard": System("Blackboard", ("login",), "username", _blackboard, quotes_all=True),
}
