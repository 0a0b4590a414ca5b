import pytest
from playwright.sync_api import expect

from arena.reviews.models import Review
from tests.arena.reviews.helpers import spend_little
from tests.arena.web.browsing import press, serious_violations, sign_in
from tests.arena.web.helpers import ladder_match


@pytest.fixture
def match(bot, run_jobs, monkeypatch):
    spend_little(monkeypatch)
    match = ladder_match(bot, 2)
    run_jobs()
    return match


def test_the_button_is_for_ones_own_play_while_reviews_are_on(
    client_of, owner, outsider, ladder, bot, match
):
    version = f"/bots/{bot.pk}/versions/1/"
    pages = [version, f"/matches/{match.pk}/", f"/matches/{match.pk}/games/1/"]
    pages.append(version.partition("versions/")[0])

    def buttons(user):
        return [">Review</button>" in client_of(user).get(page).text for page in pages]

    assert (buttons(owner), buttons(outsider)) == ([True] * 4, [False] * 4)
    ladder.allow_reviews = False
    ladder.save()
    assert buttons(owner) == [False] * 4
    stale = client_of(owner).post(f"{version}reviews/", follow=True)
    assert "have turned reviews off" in stale.text and not Review.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_from_a_replay_to_its_review_and_back_to_the_move(
    page, live_server, owner, match, run_jobs
):
    sign_in(page, live_server.url, owner)
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{live_server.url}/matches/{match.pk}/games/1/#game=2&move=3")
    page.wait_for_url("**/games/2/*")
    press(page, "Review")
    expect(page.locator("main")).to_contain_text("No review is ahead")
    run_jobs()

    worst = page.locator(".costly a").first
    expect(worst).to_contain_text("Game 2")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert serious_violations(page) == []
    game, move = Review.objects.get().moves[0]
    worst.click()
    page.wait_for_url(f"**/games/2/#move={move.move}&seat={game.seats[0]}")
    expect(page.get_by_role("slider")).to_have_value(str(move.move))
    expect(page.locator("main")).to_contain_text(f"{move.better} was better than {move.played}")
    page.get_by_role("link", name="See the position before it").click()
    expect(page.get_by_role("slider")).to_have_value(str(move.move - 1))
    page.get_by_role("link", name="Back to the review").click()
    expect(worst).to_be_visible()
