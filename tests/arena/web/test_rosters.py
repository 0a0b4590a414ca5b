from tests.arena.competitions import events
from tests.arena.web.helpers import DESK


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
