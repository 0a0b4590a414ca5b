import pytest

from tests.arena.competitions import events
from tests.arena.web.helpers import DESK

PAGE = DESK + "people/import/"


def test_one_entrant_is_given_an_extension_and_a_team(client, organiser, owner):
    client.force_login(organiser)
    cup = events.create(organiser, deadline=events.hours(1), team_size=2)
    events.enter(cup, owner)
    member = cup.members.get()
    page = f"{DESK}people/{member.pk}/"
    assert "in the future" in client.post(page, {"extension": "2001-01-01T00:00"}).text
    client.post(page, {"extension": "2100-01-01T10:00:00.000Z", "team": "Red"})
    assert events.fresh(member).extension.isoformat() == "2100-01-01T10:00:00+00:00"
    assert (member.team.name, member.user) == ("Red", owner)


@pytest.fixture
def cup(client, organiser):
    client.force_login(organiser)
    return events.create(organiser)


def send(client, page, **changes):
    """The preview's form, as a browser would send it."""
    shown = {field.name: field.value() for field in page.context["reading"]} | changes
    return client.post(PAGE, {name: value or "" for name, value in shown.items()})


def test_a_changed_reading_is_previewed_before_it_is_imported(client, cup):
    page = client.post(PAGE, {"pasted": "Nr,Name\n7,Student One"})
    assert "<strong>Not read:</strong> Nr" in page.text
    page = send(client, page, student_id=1)
    assert ("press Import again" in page.text, cup.members.count()) == (True, 0)
    assert send(client, page, update="yes").status_code == 200
    assert send(client, page).status_code == 302
    assert cup.members.get().student_id == "7"


def test_another_row_of_headers_is_read_afresh(client, cup):
    page = client.post(PAGE, {"pasted": "Name,Email\nID,Team\n7,Red"})
    assert send(client, page, header_row=2).context["outcome"].roster.columns["student_id"] == "ID"


def test_an_id_changes_only_with_the_box_ticked(client, cup):
    member = cup.members.create(on_roster=True, student_id="007", email="s1@example.org")
    page = send(client, client.post(PAGE, {"pasted": "ID,Email\n1,s1@example.org"}))
    assert "student ID 007 → 1" in page.text and events.fresh(member).student_id == "007"
    send(client, page, overwrite="on")
    assert events.fresh(member).student_id == "1"
