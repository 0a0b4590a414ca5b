from arena.competitions.models import Competition
from arena.finals import revealing
from tests.arena.competitions.events import CAREFUL, GREEDY, create, enter, finished, rows


def test_hidden_results_stay_off_the_screen_of_their_own_organiser(client, organiser, run_jobs):
    sources = [CAREFUL, GREEDY, GREEDY]
    cup, _ = finished(organiser, run_jobs, "round-robin", sources, hide_results=True)
    client.force_login(organiser)
    assert b"student01" not in client.get("/screen/cup/").content
    assert client.get("/screen/cup/game/").status_code == 204

    revealing.reveal_all(cup, organiser)
    page = client.get("/screen/cup/").content
    assert b"Final standings" in page
    assert page.index(b"student01") < page.index(b"student02")
    assert f"{rows(cup)[0].share:.1f}% ".encode() in page
    assert b"<arena-replay" in client.get("/screen/cup/game/").content


def test_a_private_competition_has_a_screen_for_its_own_people_only(client, organiser, outsider):
    enter(create(organiser), "student01")
    Competition.objects.update(admission="code")
    client.force_login(outsider)
    assert client.get("/screen/cup/").status_code == 404
    assert client.get("/screen/cup/game/").status_code == 404
    client.force_login(organiser)
    assert b"student01" in client.get("/screen/cup/").content


def test_a_knockout_has_medals_and_a_champion_only_at_its_end(client, organiser, run_jobs):
    cup, _ = finished(organiser, run_jobs, "knockout", [CAREFUL] * 4, hide_results=True)
    for at_the_end in (False, True):
        revealing.reveal_round(cup, organiser)
        page = client.get("/screen/cup/").text
        assert (page.count("data-rank"), page.count("Champion")) == (3 * at_the_end, at_the_end)
