import pytest

from arena.competitions import configuring, membership
from arena.errors import Refused
from arena.privacy import deletion
from arena.rosters import members
from arena.rosters.importing import import_roster
from arena.rosters.reading import read_roster
from tests.arena.competitions.events import create, enter, fresh, hours


@pytest.fixture
def cup(organiser):
    return create(organiser, admission="roster", team_size=2)


@pytest.fixture
def load(cup, organiser):
    def load(text, preview=False, **how):
        return import_roster(cup, organiser, read_roster(text.encode()), preview=preview, **how)

    return load


def roster(cup, *fields):
    return list(cup.members.values_list("student_id", *fields))


def test_a_preview_says_what_the_import_does_and_stores_nothing(cup, load):
    preview = load("ID,Name,Team\n1,A,Red\n2,B,Red", preview=True)
    assert (preview.imported, roster(cup), cup.teams.count()) == (False, [], 0)
    assert load("ID,Name,Team\n1,A,Red\n2,B,Red").changes == preview.changes
    assert roster(cup, "name", "team__name") == [("1", "A", "Red"), ("2", "B", "Red")]


@pytest.mark.parametrize(("last", "cause"), [(",C,", "no student ID"), ("3,C,red", "is full")])
def test_one_bad_row_keeps_all_the_others_out(cup, load, last, cause):
    outcome = load(f"ID,Name,Team\n1,A,Red\n2,B,Red\n{last}")
    assert [(error.row, cause in error.message) for error in outcome.errors] == [(4, True)]
    assert (outcome.imported, roster(cup)) == (False, [])


def test_importing_again_updates_people_and_keeps_their_codes(cup, load):
    load("ID,Name,Email\n1,A,a@example.org\n2,B,")
    codes = roster(cup, "code")
    assert load("ID,Name\n1,Renamed\n2,B\n3,C").summary == "1 new, 1 changed, 1 unchanged"
    assert roster(cup, "code")[:2] == codes
    assert roster(cup, "name", "email")[0] == ("1", "Renamed", "a@example.org")


def test_people_can_swap_between_full_teams(cup, load):
    load("ID,Team\n1,Red\n2,Red\n3,Blue\n4,Blue")
    assert load("ID,Team\n1,Red\n2,Blue\n3,Red\n4,Blue").imported
    assert [team for _, team in roster(cup, "team__name")] == ["Red", "Blue", "Red", "Blue"]


def test_replacing_never_removes_someone_who_has_joined(cup, load, owner):
    load("ID,Username\n1,OWNER\n2,\n3,")
    assert load("ID\n3", replace=True).removed == ["2"]
    assert roster(cup, "user") == [("1", owner.pk), ("3", None)]


def test_those_who_joined_before_the_import_keep_their_bots_and_extensions(
    cup, load, organiser, owner, teammate
):
    configuring.update_competition(cup, organiser, admission="public", deadline=hours(1))
    entries, until = [enter(cup, owner), enter(cup, teammate)], hours(5)
    membership.extend(cup.members.get(user=owner), organiser, until)
    assert load("ID,Username,Team\n1,teammate,\n2,owner,Red").imported
    assert roster(cup, "user", "extension") == [("1", teammate.pk, None), ("2", owner.pk, until)]
    assert [str(fresh(entry).team) for entry in entries] == ["Red", "None"]


def test_signing_up_under_a_listed_username_later_gives_no_place(cup, load, django_user_model):
    load("ID,Username\n1,latecomer")
    with pytest.raises(Refused, match="personal code"):
        membership.join(django_user_model.objects.create_user("latecomer"), cup)


def test_a_row_that_matches_two_people_is_an_error(cup, load):
    load("ID,Email\n1,a@example.org\n2,b@example.org")
    assert "several people" in load("ID,Email\n1,b@example.org").errors[0].message


def test_a_place_taken_by_the_wrong_account_can_be_given_to_the_right_one(
    cup, load, organiser, owner, outsider
):
    load("ID,Team\n1,Red")
    row = cup.members.get()
    used = row.code
    membership.join(outsider, cup, used)
    entry = enter(cup, outsider)
    members.change(row, organiser, {"account": "owner"})
    assert (fresh(row).user, fresh(entry).team) == (owner, None)
    assert row.code != used


def test_changes_to_a_person_are_made_together_or_not_at_all(cup, load, organiser):
    load("ID\n1")
    with pytest.raises(Refused, match="in the future"):
        members.change(cup.members.get(), organiser, {"team": "Red", "extension": hours(-1)})
    assert roster(cup, "team") == [("1", None)]


def test_someone_with_a_bot_in_play_cannot_be_removed(cup, load, organiser, owner):
    load("ID,Username\n1,owner\n2,")
    enter(cup, owner)
    with pytest.raises(Refused, match="Withdraw or disqualify"):
        members.remove(cup.members.get(user=owner), organiser)
    members.remove(cup.members.get(user=None), organiser)
    assert roster(cup) == [("1",)]


def test_a_personal_code_brings_no_bots_over_a_teams_limit(cup, load, organiser, owner, teammate):
    configuring.update_competition(cup, organiser, admission="public", max_entries=1)
    load("ID,Username,Team\n1,owner,Red\n2,,Red")
    enter(cup, owner), enter(cup, teammate)
    with pytest.raises(Refused, match="over the limit"):
        membership.join(teammate, cup, cup.members.get(student_id="2").code)


def test_a_row_emptied_by_a_deleted_account_matches_nobody(load, owner):
    load("Username\nowner\nstudent01")
    deletion.delete_account(owner)
    assert load("Username\nstudent01\nstudent02").summary == "1 new, 0 changed, 1 unchanged"


@pytest.mark.parametrize(
    "text", ["ID,Email\n1,a@example.org", "ID,Name,Email\n007,Stranger,b@example.org"]
)
def test_an_id_is_not_changed_or_given_to_another_without_a_yes(cup, load, text):
    load("ID,Name,Email\n007,A,a@example.org")
    before = roster(cup, "name", "email")
    outcome = load(text)
    assert (outcome.imported, len(outcome.overwrites)) == (False, 1)
    assert roster(cup, "name", "email") == before
    assert load(text, overwrite=True).imported
    assert roster(cup, "name", "email") != before
    assert outcome.changes[0].replaced in cup.audit_events.first().text


def test_doubts_about_new_people_are_noted(load):
    load('ID,Name,Team\n007,"One, Student",Red')
    counter, namesake = load("ID,Name\n1,Student Two\n2,Student One", preview=True).notes
    assert ("counter" in counter.message, namesake.row) == (True, 3)
    assert "no student ID" in load("Name\nStudent Two", preview=True).notes[0].message
    again = load('ID,Name\n007,"ONE, Student"\n008,Student Two', preview=True)
    assert (again.notes, again.changes[0].was) == ([], {"name": "One, Student"})
    assert again.changes[0].stored.team == "Red"


def test_namesakes_stay_apart_when_imported_again(cup, load):
    assert load("Name,Room\nA,1\nA,2").summary.startswith("2 new")
    assert load("Name,Room\nA,1\nA,2").summary == "0 new, 0 changed, 2 unchanged"
    assert "several people" in load("Name,ID\nA,1").errors[0].message


def test_an_id_that_an_earlier_release_stored_with_its_mark_is_the_same_id(cup, load):
    cup.members.create(on_roster=True, student_id="#007")
    assert load("OrgDefinedId,Name\n#007,A").imported
    assert roster(cup, "name") == [("007", "A")]


def test_the_sites_own_export_does_not_replace_a_gradebooks_username(cup, load, owner):
    load("ID,Username\n1,s1")
    membership.join(owner, cup, cup.members.get().code)
    load("ID,Username\n1,owner")
    assert roster(cup, "username") == [("1", "s1")]
