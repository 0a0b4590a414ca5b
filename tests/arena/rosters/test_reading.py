import codecs
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.errors import Refused
from arena.rosters.grids import MOST_BYTES
from arena.rosters.reading import MOST_PEOPLE, Person, read_roster

CLEAN = "Student ID,Name,Email\n00042,Zoë Müller,s1@example.org\n107,Œ O’Neil,s2@example.org\n"
PEOPLE = [
    Person("00042", "Zoë Müller", "s1@example.org"),
    Person("107", "Œ O’Neil", "s2@example.org"),
]
AS_SAVED = {
    "clean": CLEAN.encode(),
    "semicolons": CLEAN.replace(",", ";").encode(),
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "big-endian UTF-16": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-le"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows-1252": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "shouted headers": CLEAN.replace("Student ID,Name,Email", "STUDENT_ID, name ,E-Mail").encode(),
    "title": ("Class list, spring\nName;CS 101\n\n" + CLEAN.replace(",", ";")).encode(),
    "separator line": ("sep=;\n" + CLEAN.replace(",", ";")).encode(),
    "empty rows": CLEAN.replace("\n", "\n,,\n\n").encode(),
    "pasted twice": (CLEAN + CLEAN).encode(),
    "zeros protected": CLEAN.replace("00042", '="00042"').replace("107", "'107").encode(),
    "ID as a float": CLEAN.replace("107", "107.0").encode(),
    "odd spaces": CLEAN.replace("ë M", "e\u0308\xa0 M").encode(),
}


def people_in(data):
    roster = read_roster(data)
    assert roster.errors == []
    return list(roster.people.values())


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_roster_reads_the_same_however_it_was_saved(form):
    assert people_in(AS_SAVED[form]) == PEOPLE


def test_a_workbook_is_read_as_excel_shows_it():
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    sheet.append(["Class list"])
    sheet.append([None, "email", "student number", "Name"])
    sheet.append([None, "s1@example.org", 42, "Zoë Müller"])
    sheet.append([])
    sheet.append([None, "s2@example.org", 107.0, "Œ O’Neil"])
    sheet["C3"].number_format = "00000"
    assert read_roster(saved(book)).people == {3: PEOPLE[0], 5: PEOPLE[1]}


@pytest.mark.parametrize(
    "text",
    [
        "ID number,First name,Surname\n7,Student,One",
        "Matrikelnummer;Name;Vorname\n7;One;Student",
        "ID,Name,First name,Last name\n7,Student One,Student,One",
        "Student,ID,SIS User ID\n    Points Possible,,\nStudent One,991,7",
    ],
)
def test_exports_of_learning_platforms_are_understood(text):
    assert people_in(text.encode()) == [Person("7", "Student One")]


def test_a_plain_list_of_names_is_enough():
    assert people_in(b'Name\nOne, Student\n"Two"\n')[0] == Person(name="One, Student")


def test_every_bad_row_is_named_by_its_number():
    text = "Title\nID,Name,Email\n1,A,\n1,B,\n,C,\n1.23E+11,D,\n5,E,nowhere\n1,a,\nTotal: 6\n"
    roster = read_roster(text.encode())
    errors = {error.row: error.message for error in roster.errors}
    assert errors.keys() == {4, 5, 6, 7, 9}
    assert "same student ID as row 3" in errors[4]
    assert "no student ID" in errors[5]
    assert "rounded" in errors[6]
    assert "not an email address" in errors[7]
    assert "remark" in errors[9]
    assert [note.row for note in roster.notes] == [8]


@pytest.mark.parametrize("text", ['ID,Name\n1,"A\n2,B\n3,C\n', 'ID,Name,Room\n1,A,"x\n2,B,y\n'])
def test_a_stray_quotation_mark_does_not_swallow_people(text):
    with pytest.raises(Refused, match="quotation mark"):
        read_roster(text.encode())


def zipped(data):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", data)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "No row of headers"),
        (b"1,A\n2,B\n", "No row of headers"),
        (b"Name\n\n", "nobody below"),
        (b"\xd0\xcf\x11\xe0 rest", "old Excel"),
        (zipped("text"), "not an Excel workbook"),
        (zipped(bytes(11_000_000)), "too large"),
        (b"x" * (MOST_BYTES + 1), "at most 1 MB"),
        (b"ID\n" + b"1\n" * (MOST_PEOPLE + 1), "at most 2,000 people"),
        (b"ID\n1\n" + b"\n" * 30_000 + b"2\n", "at most 20,000 rows"),
    ],
    ids=range(9),
)
def test_a_file_that_is_no_roster_is_refused_with_the_cause(data, cause):
    with pytest.raises(Refused, match=cause):
        read_roster(data)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.binary(max_size=60))
def test_any_bytes_give_printable_people_or_a_refusal(tail):
    try:
        roster = read_roster(b"ID,Name,Team,Remarks on this person\n1,A,,\n" + tail)
    except Refused:
        return
    assert roster.people[2] == Person("1", "A")
    assert not any("\0" in person.name or "\n" in person.name for person in roster.people.values())
