"""Finding the row of headers, and what each column holds."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from arena.errors import Refused
from arena.rosters.grids import MOST_COLUMNS, Grid, Grids

MOST_TITLE_ROWS = 50
NO_HEADERS = (
    "No row of headers was found with a word that is known here. Choose the columns yourself, or "
    "give them headers such as Student ID, Name, Email or Username."
)

FIELDS = {
    "student_id": "Student ID",
    "name": "Name",
    "first_name": "First name",
    "last_name": "Last name",
    "email": "Email",
    "team": "Team",
    "username": "Username",
    "login": "Gradebook login",
    "canvas_id": "Canvas ID",
    "section": "Section",
}
_NAMING_NOBODY = {"team", "section"}
# The surest name first: a Canvas export has both "SIS User ID" and its own "ID".
_HEADERS = {
    "student_id": "student id, student number, student no, student id number, sis user id, "
    "id number, matriculation number, matrikelnummer, org defined id, id nummer, "
    "numero d'identification, numero d'etudiant, numero de id, studentnummer, 学号, 學號, "
    "学籍番号, 학번, sid, user id, id",
    "name": "full name, student name, display name, name, student, nom, 姓名, 氏名, 이름, фио",
    "first_name": "first name, given name, forename, first, vorname, prenom, voornaam, имя",
    "last_name": "last name, family name, surname, last, nachname, nom de famille, achternaam, "
    "фамилия",
    "email": "email, email address, student email, mail, email adresse, adresse de courriel, "
    "courriel, direccion de correo, correo electronico, emailadres, 邮箱",
    "team": "team, team name, group, group name, groups, gruppe, gruppen, groupe, groupes, grupos",
    "username": "username, user, login, account",
    "login": "sis login id, login id",
    "canvas_id": "canvas user id",
    "section": "section, sections",
}
# As a form asks for them.
_ASKING = re.compile("^(please)?(enter|whatis)?your")


@dataclass(frozen=True)
class Header:
    sheet: str
    grid: Grid
    row: int
    """From 1, or 0 if the file has no headers."""
    columns: dict[str, int]

    @property
    def cells(self) -> list[str]:
        return self.grid[self.row - 1] if self.row else []

    @cached_property
    def titles(self) -> list[str]:
        """Of each column, up to the last that has anything in it."""
        used = (
            at + 1 for row in self.grid[max(self.row - 1, 0) :] for at, x in enumerate(row) if x
        )
        cells = [" ".join(cell.split())[:100] for cell in self.cells] + [""] * MOST_COLUMNS
        width = min(max(used, default=0), MOST_COLUMNS)
        return [cells[at] or f"Column {at + 1}" for at in range(width)]

    @property
    def names_people(self) -> bool:
        return bool(self.columns.keys() - _NAMING_NOBODY)

    @cached_property
    def is_from_brightspace(self) -> bool:
        return bool({"orgdefinedid", "endoflineindicator"} & set(map(_letters, self.cells)))

    def with_choices(self, chosen: Mapping[str, int | str | None]) -> "Header":
        """Each field's column by its header or its number from 1, or nothing to leave it out."""
        columns, titles = dict(self.columns), [title.casefold() for title in self.titles]
        for field, column in chosen.items():
            if field not in FIELDS:
                raise Refused(f"A column can be read as one of: {', '.join(FIELDS)}.")
            wanted = " ".join(column.split()).casefold() if isinstance(column, str) else None
            if column in (None, ""):
                columns.pop(field, None)
            elif wanted in titles:
                columns[field] = titles.index(wanted)
            elif isinstance(column, int) and 1 <= column <= len(titles):
                columns[field] = column - 1
            else:
                raise Refused(f"The file has no column “{column}”: {', '.join(self.titles)}.")
        # A column that is given a new meaning loses the one that was guessed.
        taken = {columns[field] for field in chosen if field in columns}
        kept = {field: at for field, at in columns.items() if field in chosen or at not in taken}
        return replace(self, columns=kept)


def find_header(grids: Grids, row: int | None = None) -> Header:
    """The first row that names the most columns, in any grid. Failing that, the widest."""
    candidates = [
        Header(sheet, grid, number, columns_of(grid[number - 1]) if number else {})
        for sheet, grid in grids.by_name.items()
        for number in (range(1, MOST_TITLE_ROWS + 1) if row is None else [row])
        if max(number, 1) <= len(grid) and any(grid[max(number - 1, 0)])
    ]
    if not candidates:
        raise Refused(NO_HEADERS if row is None else f"Row {row or 1} of the file is empty.")
    return max(candidates, key=_merit)


def other_sheets(grids: Grids, read: Header) -> list[str]:
    """Those of a workbook that have people too."""
    return [
        sheet
        for sheet, grid in grids.by_name.items()
        if not grids.encoding
        and sheet != read.sheet
        and any(columns_of(row).keys() - _NAMING_NOBODY for row in grid[:MOST_TITLE_ROWS])
    ]


def _merit(header: Header) -> tuple[int, int]:
    if header.names_people:
        return len(header.columns), 0
    return 0, max(at for at, cell in enumerate(header.grid[max(header.row - 1, 0)]) if cell)


def columns_of(row: list[str]) -> dict[str, int]:
    cells = [_ASKING.sub("", _letters(cell)) for cell in row[:MOST_COLUMNS]]
    columns = {}
    for field, known in _KNOWN.items():
        if found := [cells.index(name) for name in known if name in cells]:
            columns[field] = found[0]
    if "id" in cells and {"sisloginid", "sisuserid"} & set(cells):
        columns["canvas_id"] = cells.index("id")
    return columns


def _letters(header: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", header[:60]).casefold())


_KNOWN = {field: list(map(_letters, names.split(","))) for field, names in _HEADERS.items()}
