from tests.arena.competitions import events
from tests.arena.web.helpers import DESK


def test_an_organiser_hands_over_to_a_co_organiser(client, organiser, teammate):
    client.force_login(organiser)
    cup = events.create(organiser, admission="code")
    unknown = client.post(DESK + "organisers/", {"username": "nobody"}, follow=True)
    assert "must sign up first" in unknown.text
    client.post(DESK + "organisers/", {"username": "Teammate"})
    assert client.post(DESK + "organisers/", {"remove": organiser.pk}).url == "/competitions/"
    assert (list(cup.organisers.all()), client.get(DESK).status_code) == ([teammate], 404)
