import codecs
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.errors import Refused
from arena.rosters.grids import MOST_BYTES
from arena.rosters.people import Person
from arena.rosters.reading import MOST_PEOPLE, read_roster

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
        "OrgDefinedId,Last Name,First Name\n#7,One,Student",
        "Prénom,Nom de famille,Numéro d’identification\nStudent,One,7",
        "ID,Start time,Name,Please enter your student number\n1,9:00,Student One,7",
        "name,canvas_user_id,user_id,login_id\nStudent One,991,7,s1",
        "学号,姓名,Email\n7,Student One,s1@example.org",
        "LastName,FirstName,ID,SIS User ID\n,,,,Muted\n  Points Possible,,,,5\nOne,Student,991,7",
        "Student,ID,SIS User ID\n    Points Possible,,\nStudent One,991,7",
    ],
)
def test_exports_of_learning_platforms_are_understood(text):
    assert [(each.student_id, each.name) for each in people_in(text.encode())] == [
        ("7", "Student One")
    ]


@pytest.mark.parametrize(
    ("first", "name", "last", "whole"),
    [
        ("Xi", "", "Xi", "Xi Xi"),
        ("Al", "", "Alba", "Al Alba"),
        ("Al", "Alba", "", "Al Alba"),
        ("Xi", "Xi", "", "Xi Xi"),
        ("Xi", "Xi", "Xi", "Xi Xi"),
        ("Al", "Alba, Al", "Alba", "Alba, Al"),
        ("Al", "Alba", "Alba", "Al Alba"),
    ],
)
def test_no_part_of_a_name_is_lost_or_doubled(first, name, last, whole):
    text = f'First name,Name,Last name\n{first},"{name}",{last}'
    assert people_in(text.encode())[0].name == whole


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["José Núñez"]),
        ("cp1252", ["Zoë Müller"]),
        ("cp1250", ["Łukasz Wróbel", "Jiří Dvořák"]),
        ("cp1251", ["Ольга Соколова"]),
        ("cp1253", ["Μαρία Νίκου"]),
        ("gb18030", ["张小明", "王华"]),
        ("cp932", ["佐藤花子"]),
        ("cp949", ["이서연"]),
    ],
)
def test_a_legacy_encoding_is_found_from_a_few_names(encoding, names):
    names = [*names, *(f"Student {number}" for number in range(30))]
    roster = read_roster("\n".join(["Name", *names]).encode(encoding))
    assert (roster.encoding, [each.name for each in roster.people.values()]) == (encoding, names)


def test_the_encoding_can_be_chosen_and_a_wrong_one_garbles_nothing_silently():
    data = "Name\nĀris Bērziņš".encode("cp1257")
    assert read_roster(data, "windows-1257").people[2].name == "Āris Bērziņš"
    assert "another encoding" in read_roster(data, "utf-8").errors[0].message
    for wrong in ("punycode", "rot13", "klingon", "a\0"):
        with pytest.raises(Refused, match="no encoding"):
            read_roster(data, wrong)


def test_unknown_headers_are_named_and_can_be_given_a_meaning():
    data = b"Luokka 7\nNumero;Nimi;;Nimi\n7;Student One;Red;x"
    roster = read_roster(data)
    assert (roster.unread, roster.errors[0].row) == (["Numero", "Nimi", "Column 3", "Nimi"], 2)
    roster = read_roster(data, columns={"student_id": " numero", "name": "Nimi", "team": 3})
    assert (roster.people, roster.unread) == ({3: Person("7", "Student One", team="Red")}, ["Nimi"])
    for wrong in ({"name": "Name"}, {"name": 5}, {"name": 0}, {"age": 1}):
        with pytest.raises(Refused, match="column"):
            read_roster(data, columns=wrong)


def test_a_column_that_gets_a_new_meaning_loses_the_old_one():
    roster = read_roster(b"ID,Name,Group\ns1,A,Lecture", columns={"login": "ID", "team": None})
    assert roster.people[2] == Person(name="A", login="s1")


def test_a_file_with_no_headers_loses_nobody():
    roster = read_roster(b"1,A\n2,B", header_row=0, columns={"student_id": 1, "name": 2})
    assert roster.people == {1: Person("1", "A"), 2: Person("2", "B")}


def test_rows_that_differ_in_an_unread_column_are_no_repeats():
    roster = read_roster(b"Name,Room\nA,1\nA,2\na,2")
    assert list(roster.people) == [2, 3]
    assert ["namesake" in roster.notes[0].message, roster.notes[1].row] == [True, 4]
    assert "differs under “Room”" in read_roster(b"ID,Room\n7,1\n7,2").errors[0].message


def test_whoever_is_left_out_gets_a_note():
    book = openpyxl.Workbook()
    for row in [
        ["Student Zero", 990, 6, "s0"],
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Remark"],
        ["One, Student", 991, 7, "s1"],
        ["Guest, A", 992, None, "guest"],
        ["Testi, Opiskelija", 993, None, "ab12" * 10],
        [None, None, None, None, "Student Two joins later"],
    ]:
        book.active.append(row)
    book.create_sheet("Tuesday").append(["Name"])
    roster = read_roster(saved(book))
    assert (list(roster.people), roster.errors) == ([3, 4], [])
    notes = {note.row: note.message for note in roster.notes}
    for row, words in {1: "above", 2: "Tuesday", 5: "test student", 6: "nothing in"}.items():
        assert words in notes[row]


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
        (b"Name\n\n", "nobody below"),
        (b"\xd0\xcf\x11\xe0 rest", "old Excel"),
        (zipped("text"), "not an Excel workbook"),
        (zipped(bytes(11_000_000)), "too large"),
        (b"x" * (MOST_BYTES + 1), "at most 1 MB"),
        (b"ID\n" + b"1\n" * (MOST_PEOPLE + 1), "at most 2,000 people"),
        (b"ID\n1\n" + b"\n" * 30_000 + b"2\n", "at most 20,000 rows"),
    ],
    ids=range(8),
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
