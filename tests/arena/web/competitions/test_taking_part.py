from arena.competitions import membership
from arena.lifecycle import control
from tests.arena.competitions.events import create, enter, hours, pass_deadline

CUP = "/competitions/cup/"


def test_a_private_competition_is_found_by_its_code_alone(client, organiser, owner):
    cup = create(organiser, admission="code", name="Secret Cup")
    client.force_login(owner)
    assert client.get(CUP).status_code == 404
    assert "Secret Cup" not in client.get("/competitions/").text
    assert "wrong" in client.post("/competitions/join/", {"code": "AAAAAAAAAA"}).text
    assert "Join Secret Cup" in client.get(f"/competitions/join/?code={cup.join_code}").text
    assert not cup.members.exists()
    assert client.post("/competitions/join/", {"code": cup.join_code.lower()}).url == CUP
    assert "Secret Cup" in client.get("/competitions/?show=mine").text


def test_a_spectator_is_never_shown_the_join_code(client, organiser, outsider):
    cup = create(organiser, admission="code", spectators=True)
    client.force_login(outsider)
    page = client.get(CUP).text
    assert "by invitation" in page
    assert cup.join_code not in page


def test_teammates_meet_through_the_team_code_and_share_their_bots(
    client, organiser, owner, teammate
):
    cup = create(organiser, team_size=2)
    enter(cup, owner, name="shared-bot")
    client.force_login(owner)
    code = client.post(CUP + "team/", {"name": "Red"}, follow=True).context["member"].team.code
    client.force_login(teammate)
    assert "shared-bot" in client.post(CUP + "team/", {"code": code}, follow=True).text
    assert "shared-bot" not in client.post(CUP + "team/", {"leave": ""}, follow=True).text


def test_after_the_deadline_only_someone_with_an_extension_is_offered_an_upload(
    client, organiser, owner
):
    cup = create(organiser)
    enter(cup, owner)
    pass_deadline(cup)
    control.start(cup, organiser)
    client.force_login(owner)
    assert "Upload a new version" not in client.get(CUP).text
    membership.extend(cup.members.get(), organiser, hours(1))
    page = client.get(CUP).text
    assert "Upload a new version" in page
    assert "You have an extension" in page
