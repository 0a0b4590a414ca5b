"""One row of a roster as a person, and what can be wrong with it."""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

_LONGEST = {"student_id": 50, "email": 254, "team": 60, "section": 500}
_USUAL_LONGEST = 150
_IDENTIFYING = ("student_id", "canvas_id", "email", "username", "login")
_WORDS = {"student_id": "student ID", "canvas_id": "Canvas ID", "email": "email address"}


@dataclass(frozen=True)
class Person:
    student_id: str = ""
    name: str = ""
    email: str = ""
    username: str = ""
    team: str = ""
    # These are kept only to go back out to a gradebook.
    first_name: str = ""
    last_name: str = ""
    login: str = ""
    canvas_id: str = ""
    section: str = ""

    def identities(self) -> list[tuple[str, str]]:
        """What tells this person from all others, as a name does not."""
        known = [(name, comparable(getattr(self, name))) for name in _IDENTIFYING]
        return [key for key in known if key[1]]


def comparable(value: str) -> str:
    # Releases before 1.3 stored Brightspace's # with the ID.
    return value.removeprefix("#").casefold()


def word_for(field: str) -> str:
    return _WORDS.get(field, field.replace("_", " "))


def person_from(cells: dict[str, str]) -> Person:
    name = _whole_name(*(cells.get(part, "") for part in ("first_name", "name", "last_name")))
    numbers = {
        field: re.sub(r"^(\d+)[.,]0$", r"\1", cells.get(field, ""))
        for field in ("student_id", "canvas_id")
    }
    return Person(**cells | numbers | {"name": name})


def _whole_name(first: str, name: str, last: str) -> str:
    """Beside "First name", a column "Name" may hold the whole name or only the rest of it."""
    words = f" {name.replace(',', ' ')} "
    has_first, has_last = f" {first} " in words and name != first, f" {last} " in words
    if name == first and last:
        has_first, has_last = True, False
    return " ".join(filter(None, ["" if has_first else first, name, "" if has_last else last]))


def problems_of(person: Person, needs_id: bool) -> Iterator[str]:
    for name, value in asdict(person).items():
        if len(value) > (longest := _LONGEST.get(name, _USUAL_LONGEST)):
            yield f"The {word_for(name)} is longer than {longest} characters."
            return
        if re.search(r"[\x00-\x1f\x7f\ud800-\udfff]", value):
            yield f"The {word_for(name)} contains a control character."
            return
    for name in ("student_id", "canvas_id"):
        if re.fullmatch(r"\d[.,]\d+E\+\d+", value := getattr(person, name), re.IGNORECASE):
            yield (
                f"The spreadsheet rounded this {word_for(name)} to {value}. "
                "Format the column as text, or save the file as .xlsx."
            )
    # Canvas has no student ID for a guest, and knows them by its own.
    if needs_id and not (person.student_id or person.canvas_id):
        yield "There is no student ID. Add it, or remove the row."
    elif person == Person(person.student_id) and not re.fullmatch(r"[\w./-]*", person.student_id):
        yield f"“{person.student_id}” looks like a remark, not a person. Remove the row."
    elif not (person.name or person.identities()):
        yield f"There is a {'team' if person.team else 'section'}, but nobody is named."
    if person.email:
        try:
            validate_email(person.email)
        except ValidationError:
            yield f"“{person.email}” is not an email address."
