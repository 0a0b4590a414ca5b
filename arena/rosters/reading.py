"""From a roster file to people, with what is wrong in it, or left out of it, row by row."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice, zip_longest

from arena.errors import Refused
from arena.rosters.grids import grids_in
from arena.rosters.headers import NO_HEADERS, Header, columns_of, find_header, other_sheets
from arena.rosters.people import Person, person_from, problems_of, word_for

MOST_PEOPLE = 2000
# Canvas puts rows of these below its headers.
_OF_CANVAS = re.compile(r"|Points Possible|Muted|Manual Posting.*")


@dataclass(frozen=True)
class Remark:
    row: int
    message: str


@dataclass
class Roster:
    """Rows are numbered as a spreadsheet shows them."""

    header: Header
    encoding: str | None
    people: dict[int, Person] = field(default_factory=dict)
    errors: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)

    @property
    def columns(self) -> dict[str, str]:
        """For each field, the header that it was found under."""
        titles = self.header.titles
        return {name: titles[at] for name, at in self.header.columns.items()}

    @property
    def unread(self) -> list[str]:
        read = self.header.columns.values()
        return [title for at, title in enumerate(self.header.titles) if at not in read]


def read_roster(
    data: bytes,
    encoding: str = "",
    header_row: int | None = None,
    columns: Mapping[str, int | str | None] | None = None,
) -> Roster:
    """What is not given is worked out. A `header_row` of 0 says that there is none."""
    grids = grids_in(data, encoding)
    header = find_header(grids, header_row).with_choices(columns or {})
    roster = Roster(header, grids.encoding)
    if not header.names_people:
        roster.errors.append(Remark(header.row or 1, NO_HEADERS))
        return roster
    for sheet in other_sheets(grids, header):
        message = f"Only the sheet “{header.sheet}” is read. “{sheet}” has people too."
        roster.notes.append(Remark(header.row or 1, message))
    for number, cells in enumerate(header.grid[: max(header.row - 1, 0)], 1):
        if sum(map(bool, cells)) >= max(2, len(header.columns)):
            roster.notes.append(Remark(number, "Lies above the headers, and is left out."))
    rows = dict(islice(_filled_rows(header), MOST_PEOPLE + 1))
    if not rows:
        raise Refused("The file has headers, but nobody below them.")
    if len(rows) > MOST_PEOPLE:
        raise Refused(f"A roster has at most {MOST_PEOPLE:,} people.")
    _add_people(roster, rows, grids.is_garbled)
    if not (roster.people or roster.errors):
        roster.errors.append(Remark(min(rows), "Nobody is named in the columns that are read."))
    return roster


def _add_people(roster: Roster, rows: dict[int, list[str]], is_garbled: bool) -> None:
    people = {number: _person(roster.header, cells) for number, cells in rows.items()}
    needs_id = any(person.student_id for person in people.values())
    same_row: dict[tuple[str, ...], int] = {}
    same_key: dict[tuple[str, str], int] = {}
    for number, person in people.items():
        folded = tuple(cell.casefold() for cell in rows[number])
        keys = person.identities() or [("name", person.name.casefold())]
        clash = next((key for key in keys if key in same_key), None)
        if reason := _why_left_out(person, same_row.get(folded)):
            roster.notes.append(Remark(number, f"{reason}, and is left out."))
        elif is_garbled and "\ufffd" in "".join(vars(person).values()):
            message = f"Is not text in {roster.encoding}. Choose another encoding."
            roster.errors.append(Remark(number, message))
        elif problems := list(problems_of(person, needs_id)):
            roster.errors += [Remark(number, problem) for problem in problems]
        elif clash and person.identities():
            other = _differing(roster.header, rows[number], rows[same_key[clash]])
            message = f"Has the same {word_for(clash[0])} as row {same_key[clash]}, but {other}."
            roster.errors.append(Remark(number, f"{message} Correct or remove one of them."))
        else:
            if clash:
                message = f"Has the same name as row {same_key[clash]}, and counts as a namesake."
                roster.notes.append(Remark(number, message))
            roster.people[number], same_row[folded] = person, number
            same_key.update(dict.fromkeys(keys, number))


def _why_left_out(person: Person, same_row: int | None) -> str | None:
    if same_row:
        return f"Repeats row {same_row}"
    if person == Person():
        return "Has nothing in the columns that are read"
    # Its name is translated, and its login is always a hash.
    if person.canvas_id and person.student_id in ("", person.canvas_id):
        is_named_so = person.name in ("Student, Test", "Test Student")
        if is_named_so or re.fullmatch("[0-9a-f]{40}", person.login):
            return "Is Canvas's test student"
    return None


def _differing(header: Header, one: list[str], other: list[str]) -> str:
    for title, mine, theirs in zip_longest(header.titles, one, other, fillvalue=""):
        if title and mine.casefold() != theirs.casefold():
            return f"differs under “{title}”"
    return "other details"


def _person(header: Header, row: list[str]) -> Person:
    cells = {name: row[at] for name, at in header.columns.items() if at < len(row)}
    if header.is_from_brightspace:
        # It marks these as text with a #.
        marked = cells.keys() & {"student_id", "username", "login"}
        cells |= {name: cells[name].removeprefix("#") for name in marked}
    return person_from(cells)


def _filled_rows(header: Header) -> Iterator[tuple[int, list[str]]]:
    width, known = len(header.cells or header.grid[0]), columns_of(header.cells)
    titles = _cleaned(header.cells)
    for number, row in enumerate(header.grid[header.row :], header.row + 1):
        if not any(row):
            continue
        if any(_holds_rows(cell, width) for cell in row):
            raise Refused(f"Row {number} runs on into the next. Look for a stray quotation mark.")
        cells = _cleaned(row)
        # Pasted lists repeat their headers.
        is_header = cells == titles or (known and columns_of(row) == known)
        is_of_canvas = "Points Possible" in cells[:2] or all(map(_OF_CANVAS.fullmatch, cells))
        if not (is_header or is_of_canvas):
            yield number, cells


def _holds_rows(cell: str, width: int) -> bool:
    """Whether a later line of the cell has the cells of a whole row, unlike a wrapped note."""
    later = cell.strip().split("\n")[1:]
    return any(line.count(mark) >= width - 1 for line in later for mark in ",;\t|")


def _cleaned(row: list[str]) -> list[str]:
    cells = [cell and _clean(cell) for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _clean(cell: str) -> str:
    cell = re.sub("[\ufeff\u200b\u200e\u200f]", "", unicodedata.normalize("NFC", cell))
    cell = " ".join(cell.split())
    # The two ways to make a spreadsheet keep leading zeros, or a leading sign, as text.
    return re.sub(r"^'(?=\d)|(?<![^;])'(?= *[=+@-])", "", re.sub(r'^="(.*)"$', r"\1", cell))
