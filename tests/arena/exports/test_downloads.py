import csv
import hashlib
import io
import json
import zipfile

import pytest
from django.core.exceptions import PermissionDenied

from arena.errors import Refused
from arena.exports.downloads import download
from arena.finals import revealing, rulings
from arena.grading import assessments
from arena.rosters.importing import import_roster
from arena.rosters.reading import read_roster
from tests.arena.competitions import events
from tests.arena.competitions.events import ANYONE, CAREFUL, GREEDY


def content(cup, viewer, file):
    return b"".join(download(events.fresh(cup), viewer, file).streaming_content)


def rows(cup, viewer, name):
    return json.loads(content(cup, viewer, f"{name}.json"))


def cells(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def load(cup, organiser, data):
    return import_roster(cup, organiser, read_roster(data), preview=False)


def test_the_grading_sheet_has_a_row_for_everyone_on_the_roster(organiser, run_jobs):
    cup, entries = events.with_entries(organiser, "knockout", [CAREFUL, GREEDY, CAREFUL])
    people = "ID,Name,Username\n01,=1+1,student01\n02,B,student02\n03,C,student03\n04,D,"
    load(cup, organiser, people.encode())
    random = [bot for bot in assessments.possible_opponents(cup) if bot.name == "random"]
    assessments.add_assessment(cup, organiser, "@Easy", random, 50, games=12)
    events.play_out(cup, run_jobs)
    run_jobs()
    rulings.disqualify(events.fresh(entries[2]), organiser, "Copied")

    sheet = cells(content(cup, organiser, "grades.csv"))
    assert [(row["student_id"], row["'@Easy: passed"], row["remark"]) for row in sheet] == [
        ("01", "yes", ""),
        ("02", "no", ""),
        ("03", "no", "Disqualified"),
        ("04", "", "Has not joined"),
    ]
    assert (sheet[0]["name"], sheet[0]["version"], sheet[0]["rank"]) == ("'=1+1", "1", "1")
    assert sheet[0]["uploaded_at"] == f"{entries[0].bot.playing.created_at:%Y-%m-%dT%H:%M:%SZ}"
    first = rows(cup, organiser, "grades")[0]
    assert first["name"] == "=1+1"
    assert 50 < first["@Easy: low"] < first["@Easy: result"] <= first["@Easy: high"]


def test_results_have_a_row_for_each_seat_even_if_the_filler_takes_two(organiser, run_jobs):
    cup, _ = events.finished(organiser, run_jobs, "knockout", [CAREFUL, GREEDY], players=4)
    results = rows(cup, ANYONE, "results")
    assert sorted(row["owner"] for row in results) == ["house", "house", "student01", "student02"]
    assert (results[-1]["owner"], results[-1]["place"]) == ("student02", 4)
    assert sum(row["wins"] for row in results) == pytest.approx(results[0]["games"], abs=0.01)


def test_files_hold_only_the_rounds_that_are_revealed(organiser, run_jobs):
    cup, _ = events.finished(organiser, run_jobs, "knockout", [CAREFUL] * 6, hide_results=True)
    assert rows(cup, ANYONE, "results") == []
    for file in ("standings.csv", "archive.zip"):
        with pytest.raises(Refused):
            content(cup, ANYONE, file)
    revealing.reveal_round(cup, organiser)
    assert {row["round"] for row in rows(cup, ANYONE, "results")} == {1}
    assert {row["stage"] for row in rows(cup, ANYONE, "standings")} == {"finals"}
    assert {row["round"] for row in rows(cup, organiser, "results")} == {1, 2}


@pytest.mark.parametrize("file", ["grades.csv", "roster.json", "audit.csv", "sources.zip"])
def test_private_files_are_refused_to_entrants(organiser, owner, file):
    cup = events.create(organiser)
    events.enter(cup, owner)
    with pytest.raises(PermissionDenied):
        content(cup, owner, file)


def test_sources_come_as_uploaded_under_names_that_stay_in_the_folder(organiser, owner):
    cup = events.create(organiser)
    for name in ("..\\..\\a", "a"):
        events.enter(cup, owner, CAREFUL + f"# {name}\r\n".encode(), name)
    with zipfile.ZipFile(io.BytesIO(content(cup, organiser, "sources.zip"))) as archive:
        index = cells(archive.read("index.csv"))
        assert [row["file"] for row in index] == [f"owner-a-{row['bot']}.py" for row in index]
        digests = [hashlib.sha256(archive.read(row["file"])).hexdigest() for row in index]
        assert digests == [row["sha256"] for row in index]
        assert archive.read(index[1]["file"]).endswith(b"# a\r\n")


def test_an_exported_roster_imports_again_unchanged(organiser):
    cup = events.create(organiser, team_size=2)
    load(cup, organiser, 'ID,Name,Team\n007,Zoë,-Red\n8,"=B; +C",-Red'.encode())
    again = load(cup, organiser, content(cup, organiser, "roster.csv"))
    assert again.summary == "0 new, 0 changed, 2 unchanged"
