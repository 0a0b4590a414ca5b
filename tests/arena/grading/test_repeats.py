"""A class of bots that never vary, at a game without chance: from the ladder to the archive."""

import pytest

from arena.competitions.house_bots import house_entries
from arena.competitions.models import Entry
from arena.exports import rows
from arena.grading import assessments
from arena.ladders.matchmaking import fill
from arena.matches.models import OPEN, Match
from arena.ratings.results_file import rate_file
from arena.standings import export, update
from tests.arena.competitions import events
from tests.arena.competitions.events import fresh

# It wins if it can, blocks if it must, and otherwise takes the first column in its own order.
SOURCE = """
def wins(board, column, seat):
    row = max(row for row in range(6) if board[row][column] is None)
    def run(down, across):
        r, c, length = row + down, column + across, 0
        while 0 <= r < 6 and 0 <= c < 7 and board[r][c] == seat:
            r, c, length = r + down, c + across, length + 1
        return length
    return any(run(d, a) + run(-d, -a) >= 3 for d, a in ((0, 1), (1, 0), (1, 1), (1, -1)))

def act(view):
    columns = [column for column in "ORDER" if column in view.legal_actions]
    for seat in (view.seat, 1 - view.seat):
        for column in columns:
            if wins(view.board, int(column), seat):
                return column
    return columns[0]
"""
ORDERS = ["3241506", "3425160", "2341506", "4325160"]


def tie_breaker(order):
    return SOURCE.replace("ORDER", order).encode()


def remarks(cup, organiser):
    return {row["remark"] for row in rows.grades(fresh(cup), organiser).rows if row["bot"]}


@pytest.fixture
def cup(organiser):
    cup, _ = events.with_entries(
        organiser,
        "ladder",
        map(tie_breaker, ORDERS),
        game="four-in-a-row",
        players=2,
        options={"opening": 0},
        games_per_match=100,
        budget=8,
    )
    return cup


def test_marks_overlap_and_finals_claim_nothing(cup, organiser, run_jobs, client, tmp_path):
    reference = assessments.add_reference(cup, organiser, "ref", "bot.py", tie_breaker("3214560"))
    events.pass_check(reference)
    test = assessments.add_assessment(cup, organiser, "Basic", [reference.bot], 50, 200)
    assert remarks(cup, organiser) == {"Result to come: Basic"}
    events.play_out(cup, run_jobs)
    run_jobs(until=lambda: fresh(test).finished_at)

    grades = list(test.grades.all())
    assert len({grade.result for grade in grades}) > 1
    assert max(grade.low for grade in grades) < min(grade.high for grade in grades)
    assert all(grade.match.games == grade.repeats + 2 < 100 for grade in grades)

    assert all(grade.is_close and not grade.extras.exists() for grade in grades)

    assert fresh(cup).final_standings.get().ending == "budget-spent"
    assert all(row.games <= 6 and row.high - row.low > 300 for row in events.rows(cup))
    lengths = list(cup.finals.matches.values_list("games", flat=True))
    assert max(lengths) < 100 and 2 in lengths
    report = events.verified(cup, tmp_path)
    assert (report.problem, report.games) == (None, sum(lengths))

    assert remarks(cup, organiser) == {"Rests on repeated games: Basic"}
    assessments.add_assessment(cup, organiser, "Later", [reference.bot], 50, 2)
    assert remarks(cup, organiser) == {"Rests on repeated games: Basic; Result to come: Later"}
    assert "fewer games than were due" in client.get("/competitions/cup/standings/").text

    client.force_login(organiser)
    for page in ("manage/", "manage/grading/"):
        assert "Raise the option opening" in client.get(f"/competitions/cup/{page}").text
    assert "only repeat an earlier one" in client.get(f"/matches/{grades[0].match_id}/").text


def test_the_ladder_stops_and_its_file_gives_the_same_ratings(cup, run_jobs):
    Entry.objects.filter(pk__in=[entry.pk for entry in house_entries(cup).values()]).delete()
    for _ in range(30):
        if not fill(cup, 3):
            break
        run_jobs(until=lambda: not Match.objects.filter(status__in=OPEN).exists())
        update.update(cup.ladder)
    assert fill(cup, 3) == []
    rated = {each.version.label: each.estimate for each in cup.ladder.ratings.all()}
    assert [each.games for each in rated.values()] == [6] * 4
    assert rate_file(b"".join(export.lines(cup.ladder))) == rated
    update.rebuild(cup.ladder)
    assert {each.version.label: each.estimate for each in cup.ladder.ratings.all()} == rated
