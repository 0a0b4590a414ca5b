"""From each platform's class list to the file that it imports."""

import csv
import io

import pytest

from arena.competitions import membership
from arena.competitions.house_bots import house_entries
from arena.grading import assessments
from arena.grading.models import Adjustment
from arena.rosters.importing import import_roster
from arena.rosters.reading import read_roster
from tests.arena.api.callers import CUP, Caller
from tests.arena.competitions import events

LISTS = {
    "canvas": "Student,ID,SIS User ID,SIS Login ID,Section,Essay (12)\n Points Possible,,,,,5\n"
    '"One, Student",91,007,s1,A,4\n"=Two, Student",92,008,s2,B,3',
    "moodle": '"First name","Last name","ID number","Email address"\n'
    "Student,One,007,s1@example.org\nStudent,Two,008,",
    "brightspace": "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n"
    "#007,#s1,One,Student,#\n#008,#s2,Two,Student,#",
    "blackboard": '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Last Access"\n'
    '"One"\t"Student"\t"s1"\t"007"\t""\n"Two"\t"Student"\t"s2"\t"008"\t""',
}
FILES = {
    "canvas": [
        "Student,ID,SIS User ID,SIS Login ID,Section,Final score,ID points,Cup total",
        "Points Possible,,,,,10,2.5,12.5",
        '"One, Student",91,007,s1,A,10,2.5,11.25',
        '"\'=Two, Student",92,008,s2,B,0,0,0',
    ],
    "moodle": [
        "ID number,Full name,Final Score,ID,Cup total,Cup total (Feedback)",
        "007,Student One,10,2.5,11.25,'-1.25 as it was late",
        "008,Student Two,0,0,0,",
    ],
    "brightspace": [
        "OrgDefinedId,Username,Final Score Points Grade,ID Points Grade,Cup total Points Grade,"
        "End-of-Line Indicator",
        "#007,#s1,10,2.5,11.25,#",
        "#008,#s2,0,0,0,#",
    ],
    "blackboard": [
        '"Last Name","First Name","Username","Student ID","Final Score","ID","Cup total"',
        '"One","Student","s1","007","10","2.5","11.25"',
        '"Two","Student","s2","008","0","0","0"',
    ],
}


def course(organiser, system=None):
    cup = events.create(organiser)
    if system:
        import_roster(cup, organiser, read_roster(LISTS[system].encode("utf-16")), preview=False)
    for name, points in [("Final Score", 10), ("ID", 2.5)]:
        opponents = [house_entries(cup)["random"].bot]
        assessments.add_assessment(cup, organiser, name, opponents, 0, 6, points=points)
    return cup


def lines(user, file, **query):
    return Caller(user).get(f"{CUP}exports/{file}", **query).getvalue().decode("utf-8-sig")


@pytest.mark.parametrize("system", LISTS)
def test_marks_go_back_as_the_platform_knows_its_people(organiser, owner, client, run_jobs, system):
    cup = course(organiser, system)
    member = membership.join(owner, cup, cup.members.first().code)
    events.enter(cup, owner), events.enter(cup, "auditor")
    events.play_out(cup, run_jobs)
    run_jobs()
    Adjustment.objects.create(member=member, points=-1.25, comment="-1.25 as it was late")
    assert lines(organiser, f"{system}.csv").splitlines() == FILES[system]
    assert "Final" not in lines(organiser, f"{system}.csv", only="total")
    assert Caller(owner).get(f"{CUP}exports/{system}.csv").status_code == 403
    client.force_login(organiser)
    assert "auditor" in client.get("/competitions/cup/manage/gradebook/").text


def test_no_result_yet_is_no_grade_and_not_a_zero(organiser):
    course(organiser, "moodle")
    assert lines(organiser, "moodle.csv").splitlines()[1] == "007,Student One,-,-,-,"
    assert lines(organiser, "canvas.csv").splitlines()[2] == "Student One,,007,,,,,"


def test_a_list_without_what_the_platform_needs_is_refused_with_the_remedy(organiser):
    course(organiser, "moodle")
    assert "finds people by username" in Caller(organiser).get(CUP + "exports/blackboard.csv").text


def test_without_a_roster_people_go_by_their_accounts(organiser, owner):
    membership.join(owner, course(organiser))
    rows = csv.DictReader(io.StringIO(lines(organiser, "blackboard.csv")))
    assert [row["Username"] for row in rows] == ["owner"]


def test_the_page_says_who_has_no_id(client, organiser):
    cup = course(organiser, "moodle")
    cup.members.update(email="s@example.org")
    cup.members.create(on_roster=True, name="Student Three", email="s3@example.org")
    client.force_login(organiser)
    page = client.get("/competitions/cup/manage/gradebook/").text
    assert "only by the name for: Student Three." in page
    assert "there is none for: Student Three." in page
