"""From a roster file to people, with what is wrong in it row by row."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from itertools import islice

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from arena.errors import Refused
from arena.rosters.grids import grids_in
from arena.rosters.headers import Header, columns_of, find_header

MOST_PEOPLE = 2000
LONGEST = {"student_id": 50, "name": 150, "email": 254, "username": 150, "team": 60}
_IDENTIFYING = ("student_id", "email", "username")
_WORDS = {"student_id": "student ID", "email": "email address"}


@dataclass(frozen=True)
class Person:
    student_id: str = ""
    name: str = ""
    email: str = ""
    username: str = ""
    team: str = ""

    def identities(self) -> list[tuple[str, str]]:
        """What tells this person from the others. A name does only if there is nothing else."""
        known = [(name, getattr(self, name).casefold()) for name in _IDENTIFYING]
        return [key for key in known if key[1]] or [("name", self.name.casefold())]


@dataclass(frozen=True)
class Remark:
    row: int
    message: str


@dataclass
class Roster:
    """Rows are numbered as a spreadsheet shows them."""

    columns: dict[str, str]
    people: dict[int, Person] = field(default_factory=dict)
    errors: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)


def read_roster(data: bytes) -> Roster:
    header = find_header(grids_in(data))
    rows = list(islice(_filled_rows(header), MOST_PEOPLE + 1))
    if not rows:
        raise Refused("The file has headers, but nobody below them.")
    if len(rows) > MOST_PEOPLE:
        raise Refused(f"A roster has at most {MOST_PEOPLE:,} people.")
    needs_id = any(cells.get("student_id") for _, cells in rows)
    roster = Roster(header.titles)
    seen: dict[tuple[str, str], int] = {}
    for row, cells in rows:
        person = _person(cells)
        if problems := list(_problems(person, needs_id)):
            roster.errors += [Remark(row, problem) for problem in problems]
        elif (key := next((key for key in person.identities() if key in seen), None)) is None:
            roster.people[row] = person
            seen.update(dict.fromkeys(person.identities(), row))
        elif _folded(roster.people[seen[key]]) == _folded(person):
            roster.notes.append(Remark(row, f"Repeats row {seen[key]}, and is left out."))
        else:
            message = f"Has the same {_word(key[0])} as row {seen[key]}, with other details."
            roster.errors.append(Remark(row, f"{message} Correct or remove one of them."))
    return roster


def _filled_rows(header: Header) -> Iterator[tuple[int, dict[str, str]]]:
    for index in range(header.index + 1, len(header.grid)):
        row = header.grid[index]
        if any(_holds_rows(cell, len(header.grid[header.index])) for cell in row):
            raise Refused(
                f"Row {index + 1} runs on into the next. Look for a stray quotation mark."
            )
        cells = {name: row[at] for name, at in header.columns.items() if at < len(row)}
        cells = {name: _clean(cell) for name, cell in cells.items()}
        # Pasted lists repeat their headers, and Canvas puts a row of its own below them.
        if (
            any(cells.values())
            and columns_of(row) != header.columns
            and cells.get("name") != "Points Possible"
        ):
            yield index + 1, cells


def _holds_rows(cell: str, width: int) -> bool:
    """Whether a later line of the cell has the cells of a whole row, unlike a wrapped note."""
    later = cell.strip().split("\n")[1:]
    return any(line.count(mark) >= width - 1 for line in later for mark in ",;\t|")


def _clean(cell: str) -> str:
    cell = re.sub("[\ufeff\u200b\u200e\u200f]", "", unicodedata.normalize("NFC", cell))
    cell = " ".join(cell.split())
    # The two ways to make a spreadsheet keep leading zeros, or a leading sign, as text.
    return re.sub(r"^'(?=\d)|(?<![^;])'(?= *[=+@-])", "", re.sub(r'^="(.*)"$', r"\1", cell))


def _person(cells: dict[str, str]) -> Person:
    first, last = cells.pop("first_name", ""), cells.pop("last_name", "")
    name = cells.pop("name", "")
    # Beside "First name", a column "Name" may hold the whole name or only the rest of it.
    parts = [part for part in (first, name, last) if part and (part == name or part not in name)]
    student_id = re.sub(r"^(\d+)[.,]0$", r"\1", cells.pop("student_id", ""))
    return Person(student_id, " ".join(dict.fromkeys(parts)), **cells)


def _problems(person: Person, needs_id: bool) -> Iterator[str]:
    for name, value in asdict(person).items():
        if len(value) > LONGEST[name]:
            yield f"The {_word(name)} is longer than {LONGEST[name]} characters."
            return
        if re.search(r"[\x00-\x1f\x7f\ud800-\udfff]", value):
            yield f"The {_word(name)} contains a control character."
            return
    if re.fullmatch(r"\d[.,]\d+E\+\d+", person.student_id, re.IGNORECASE):
        yield (
            f"The spreadsheet rounded this student ID to {person.student_id}. "
            "Format the column as text, or save the file as .xlsx."
        )
    if needs_id and not person.student_id:
        yield "There is no student ID. Add it, or remove the row."
    elif person == Person(person.student_id) and not re.fullmatch(r"[\w./-]*", person.student_id):
        yield f"“{person.student_id}” looks like a remark, not a person. Remove the row."
    elif person == Person(team=person.team):
        yield "There is a team, but nobody is named."
    if person.email:
        try:
            validate_email(person.email)
        except ValidationError:
            yield f"“{person.email}” is not an email address."


def _folded(person: Person) -> list[str]:
    return [value.casefold() for value in asdict(person).values()]


def _word(name: str) -> str:
    return _WORDS.get(name, name)
