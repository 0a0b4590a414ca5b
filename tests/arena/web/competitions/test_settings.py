from datetime import UTC, datetime

import pytest

from arena.accounts.resets import reset_path
from arena.competitions.models import Competition
from arena.errors import Refused
from tests.arena.competitions.events import create, enter, fresh

SETTINGS = "/competitions/cup/manage/settings/"


@pytest.fixture(autouse=True)
def _signed_in(client, organiser):
    client.force_login(organiser)


def submit(client, path, **changes):
    """Sends the page's form as it came, but for the changes."""
    form = client.get(path).context["form"]
    values = {field.name: field.value() for field in form if not field.field.disabled}
    kept = {name: each for name, each in (values | changes).items() if each not in (None, False)}
    return client.post(path, kept)


def test_a_name_is_all_that_a_new_competition_needs(client):
    assert submit(client, "/competitions/new/", name="Spring Cup 2").status_code == 302
    assert Competition.objects.get(slug="spring-cup-2").limits["time_ms"] == 500


def test_the_chosen_game_brings_its_own_options(client):
    submit(client, "/competitions/new/?game=menorah", name="Lights", players=2, time_ms=900)
    made = Competition.objects.get(slug="lights")
    assert (made.game, made.players, made.limits["time_ms"]) == ("menorah", 2, 900)


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("slug", "no-thanks", "reserved"),
        ("deadline", "2001-01-01T00:00", "in the future"),
        ("deadline", "0001-01-01T00:00+14:00", "Check the year"),
        ("option_chips", "many", "must be a whole number"),
        ("time_ms", "9" * 30, "less than or equal"),
    ],
)
def test_a_bad_setting_is_named_beside_its_field(client, field, value, cause):
    response = submit(client, "/competitions/new/", name="Typed with care", **{field: value})
    assert cause in response.context["form"].errors[field][0]
    assert "Typed with care" in response.text


def test_saving_changes_only_what_was_edited(client, organiser):
    deadline = datetime(2100, 1, 2, 3, 4, 5, tzinfo=UTC)
    cup = create(organiser, deadline=deadline, description="a\nb", options={"chips": 9})
    submit(client, SETTINGS, prize_places=5, description="a\r\nb")
    assert fresh(cup).deadline == deadline
    assert cup.audit_events.first().text == "prize_places: 3 → 5"


def test_once_there_are_entries_the_table_size_changes_only_after_a_warning(
    client, organiser, owner
):
    cup = create(organiser)
    enter(cup, owner)
    assert "Nothing was saved yet" in submit(client, SETTINGS, players=5, name="Renamed").text
    assert (fresh(cup).name, cup.players) == ("Cup", 3)
    submit(client, SETTINGS, players=5, name="Renamed", restart="yes")
    assert (fresh(cup).name, cup.players, cup.earlier_ladders.get().players) == ("Renamed", 5, 3)


def test_a_copy_starts_the_next_season(client, organiser):
    create(organiser, "swiss", prize_places=7)
    submit(client, "/competitions/cup/manage/copy/", name="Autumn")
    copy = Competition.objects.get(slug="autumn")
    assert (copy.format, copy.prize_places) == ("swiss", 7)


def test_another_organiser_cannot_take_over_a_co_organisers_account(organiser, owner, outsider):
    outsider.is_organiser = True
    assert reset_path(outsider, "owner")
    create(organiser).organisers.add(owner)
    with pytest.raises(Refused, match="operator"):
        reset_path(outsider, "owner")
