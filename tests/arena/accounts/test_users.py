import pytest

from arena.accounts.users import add_user, house_user
from arena.errors import Refused

pytestmark = pytest.mark.django_db


def test_a_new_account_has_the_returned_password_and_no_powers():
    user, password = add_user("student01")
    assert user.check_password(password)
    assert not (user.is_organiser or user.is_staff or user.is_superuser)


def test_an_organiser_is_not_an_operator():
    user, _ = add_user("teacher", organiser=True)
    assert user.is_organiser
    assert not (user.is_staff or user.is_superuser)


def test_a_name_is_taken_in_any_letter_case(owner):
    with pytest.raises(Refused, match="already an account"):
        add_user("OWNER")


@pytest.mark.parametrize(
    "name",
    ["", "a/b", "a@1", "a b", "ab\n", "a\0", "\N{CYRILLIC SMALL LETTER O}wner", "-x", "x" * 31],
)
def test_a_name_that_could_mislead_or_break_a_label_is_refused(name):
    with pytest.raises(Refused, match="A username has"):
        add_user(name)


@pytest.mark.parametrize("name", ["house", "House", "deleted-7"])
def test_the_sites_own_names_are_reserved(name):
    with pytest.raises(Refused, match="reserved"):
        add_user(name)


def test_there_is_one_house_account_and_nobody_can_use_it():
    house = house_user()
    assert house == house_user()
    assert not house.is_active
    assert not house.has_usable_password()
