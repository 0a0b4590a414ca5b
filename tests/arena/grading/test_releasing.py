"""Each person sees their own marks, once they are released, and nobody else's."""

import io
import zipfile

import pytest

from arena.competitions.membership import member_of
from arena.finals import revealing
from arena.grading import releasing
from arena.grading.adjustments import adjust
from arena.grading.rank_points import set_rank_points
from arena.privacy.export import write_export
from tests.arena.api.callers import CUP, Caller
from tests.arena.competitions import events
from tests.arena.grading.classes import add, finish, give

OWN, OTHERS = ["71.23", "Well done <b>", "A day late"], ["43.21", "See me", "Copied"]


@pytest.fixture
def cup(organiser, owner, teammate):
    cup = events.create(organiser, hide_results=True)
    mine, theirs, test = events.enter(cup, owner), events.enter(cup, teammate), add(cup, points=10)
    finish(cup, {theirs: 1, mine: 2})
    give(test, {mine: 71.23, theirs: 43.21})
    for user, (_, comment, reason) in {owner: OWN, teammate: OTHERS}.items():
        adjust(member_of(user, cup), organiser, points=-2, reason=reason, comment=comment)
    return cup


def seen_by(user, client):
    """By each way that there is to see marks: whose figures and words it has."""
    client.force_login(user)
    write_export(user, file := io.BytesIO())
    with zipfile.ZipFile(file) as export:
        texts = [export.read("account.json").decode()]
    texts.append(Caller(user).get(CUP + "marks/").text)
    texts.append(client.get("/competitions/cup/marks/").text.replace("&lt;b&gt;", "<b>"))
    return [[word for word in OWN + OTHERS if word in text] for text in texts]


def test_releasing_shows_only_ones_own_and_can_be_taken_back(
    cup, organiser, owner, outsider, client
):
    organiser_api = Caller(organiser)
    hidden = {"released": False, "to_come": True, "practice": [], "final": []}
    assert seen_by(owner, client) == [[]] * 3 and Caller(owner).get(CUP + "marks/").json() == hidden
    assert "/cup/marks/" not in client.get("/competitions/cup/").text

    for _ in range(2):
        assert organiser_api.send("post", CUP + "release-marks/").json() == {"released": True}
    assert seen_by(outsider, client) == [[]] * 3
    assert seen_by(owner, client) == [OWN] * 3
    assert "/cup/marks/" in client.get("/competitions/cup/").text
    assert "done <b>" not in client.get("/competitions/cup/marks/").text

    assert organiser_api.send("delete", CUP + "release-marks/").json() == {"released": False}
    assert seen_by(owner, client) == [[]] * 3
    logged = cup.audit_events.filter(action__endswith="-marks").values_list("action", flat=True)
    assert [*logged] == ["take-back-marks", "release-marks"]


def test_marks_follow_later_changes_and_keep_a_hidden_rank_secret(cup, organiser, owner):
    def marks():
        return Caller(owner).get(CUP + "marks/").json()

    releasing.release(cup, organiser)
    (basics,) = marks()["final"]
    expected = {"assessment": "Basics", "result": 71.23, "pass_mark": 60, "passed": True}
    assert expected.items() <= basics.items() and basics["low"] < 71.23 < basics["high"]
    assert (marks()["total"], marks()["possible"], marks()["rank"]) == (8, 10, None)

    set_rank_points(cup, organiser, first_place=5, last_place=1)
    assert [marks()[name] for name in ("rank", "rank_points", "total")] == [None] * 3
    revealing.reveal_all(cup, organiser)
    assert [marks()[name] for name in ("rank", "rank_points", "total")] == [2, 1, 9]

    add(cup, "Later")
    assert marks()["total"] is None
    assert [each["passed"] for each in marks()["final"]] == [True, None]


def test_members_get_one_mail_without_their_marks(
    cup, organiser, owner, settings, mailoutbox, django_capture_on_commit_callbacks
):
    settings.ARENA_HAS_MAIL, owner.email = True, "owner@example.org"
    owner.save()
    with django_capture_on_commit_callbacks(execute=True):
        releasing.release(cup, organiser)
        releasing.release(cup, organiser)
    (mail,) = (each for each in mailoutbox if each.to == [owner.email])
    assert "your marks" in mail.subject and "71.23" not in mail.body
