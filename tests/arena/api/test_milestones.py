import io
import json
import zipfile

import pytest

from arena.competitions.house_bots import house_entries
from arena.milestones.calibrations import MOST_AT_ONCE
from tests.arena.api.callers import CUP, Caller
from tests.arena.competitions import events
from tests.arena.milestones import classes


def test_marks_have_the_askers_own_practice_once_it_is_in(organiser, owner, outsider, run_jobs):
    cup = events.create(organiser)
    events.enter(cup, owner, events.CRASHING, "worse")
    entry = events.enter(cup, owner)
    route = f"bots/{entry.bot_id}/versions/1/practice/"
    assert Caller(owner).get(route).json()["steps"] == []
    classes.step(cup, organiser, pass_mark=40, games=24)
    assert Caller(owner).get(CUP + "marks/").json()["practice"] == []
    waiting = Caller(owner).get(route).json()
    assert waiting["coming"] and waiting["steps"][0]["result"] is None
    run_jobs()
    (row,) = Caller(owner).get(CUP + "marks/").json()["practice"]
    assert (row["assessment"], row["pass_mark"], row["passed"]) == ("Basics", 40, True)
    assert row["low"] <= row["result"] <= row["high"] and row["bot"] == entry.bot_id
    done = Caller(owner).get(route).json()
    assert (done["coming"], done["next"], done["quota"]["left"]) == (False, None, 18)
    assert Caller(outsider).get(CUP + "marks/").json()["practice"] == []
    with zipfile.ZipFile(io.BytesIO(Caller(owner).get("me/export/").getvalue())) as export:
        exported = json.loads(export.read("account.json"))["practice"]
    assert [each["result"] for each in exported] == [0, row["result"]]


@pytest.fixture
def tried(organiser):
    house = house_entries(events.create(organiser))
    return {"bot": house["guide"].bot_id, "opponents": [house["random"].bot_id], "pass_mark": 50}


def test_a_pass_mark_is_tried_on_a_house_bot(organiser, tried, run_jobs):
    boss = Caller(organiser)
    made = boss.send("post", CUP + "calibrations/", **tried, games=48).json()
    assert (made["done"], made["passed"], made["opponents"]) == (False, None, ["random"])
    run_jobs()
    done = boss.get(route := f"{CUP}calibrations/{made['id']}/").json()
    assert (done["done"], done["games"], done["verdict"]) == (True, 48, "above")
    assert boss.send("delete", route).status_code == 204
    statuses = [boss.send("post", CUP + "calibrations/", **tried).status_code for _ in range(11)]
    assert statuses == [201] * MOST_AT_ONCE + [429]


def test_a_bad_try_is_refused_with_its_field(organiser, tried):
    foreign = house_entries(events.create(organiser, slug="other"))["guide"].bot_id
    wrong = [
        {"bot": foreign},
        {"opponents": [foreign]},
        {"opponents": []},
        {"opponents": tried["opponents"] * 3},
        {"version": 9},
        {"pass_mark": -1},
        {"games": 0},
        {"games": 10**30},
    ]
    for change in wrong:
        refusal = Caller(organiser).send("post", CUP + "calibrations/", **tried | change)
        assert (refusal.status_code, [*refusal.json()["fields"]]) == (400, [*change])
