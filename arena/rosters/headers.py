"""Finding the row of headers, and what each column holds."""

import re
import unicodedata
from dataclasses import dataclass

from arena.errors import Refused
from arena.rosters.grids import MOST_COLUMNS, Grid

MOST_TITLE_ROWS = 50

# The surest name first: a Canvas export has both "SIS User ID" and its own "ID".
_HEADERS = {
    "student_id": "student id, student number, student no, student id number, sis user id, "
    "id number, matriculation number, matrikelnummer, org defined id, sid, id",
    "name": "full name, student name, display name, name, student, nom",
    "first_name": "first name, given name, forename, first, vorname, prenom",
    "last_name": "last name, family name, surname, last, nachname",
    "email": "email, email address, student email, mail, email adresse",
    "username": "username, user, login, account",
    "team": "team, team name, group, group name, gruppe",
}


@dataclass(frozen=True)
class Header:
    grid: Grid
    index: int
    columns: dict[str, int]

    @property
    def titles(self) -> dict[str, str]:
        """For each field, the header that it was found under."""
        return {field: self.grid[self.index][at].strip() for field, at in self.columns.items()}


def find_header(grids: list[Grid]) -> Header:
    """The first row that names the most columns, in whichever grid has it."""
    candidates = [
        Header(grid, index, columns)
        for grid in grids
        for index, row in enumerate(grid[:MOST_TITLE_ROWS])
        if (columns := columns_of(row)).keys() - {"team"}
    ]
    if not candidates:
        raise Refused(
            "No row of headers was found. Add one above the people, with at least one of: "
            "Student ID, Name, Email, Username."
        )
    return max(candidates, key=lambda header: len(header.columns))


def columns_of(row: list[str]) -> dict[str, int]:
    cells = [_letters(cell) for cell in row[:MOST_COLUMNS]]
    columns = {}
    for field, names in _HEADERS.items():
        known = names.replace(" ", "").split(",")
        if found := [cells.index(name) for name in known if name in cells]:
            columns[field] = found[0]
    return columns


def _letters(header: str) -> str:
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", header[:60]).casefold())
