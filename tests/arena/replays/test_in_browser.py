"""The self-contained file, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

import games
from arena.replays import export
from arena.replays.export import write_html
from arena.replays.frames import animation_of
from bots.match import LogEntry
from games.records import Fault, record_of, replay
from tests.arena.replays.records import brisk_record
from tests.games.support import play, random_record

MARKUP = "</script><img src=x onerror=alert(1)><!-- &amp; {seat 1}"


def expect_move(page, number):
    expect(page.locator("arena-replay")).to_have_attribute("data-move", str(number))


def drawn(page):
    return page.locator("[data-piece]").evaluate_all("nodes => nodes.map(node => node.outerHTML)")


@pytest.mark.parametrize(
    ("name", "players"), [("no-thanks", 3), ("no-thanks", 7), ("menorah", 2), ("menorah", 4)]
)
def test_stepping_to_the_end_of_a_game_lands_on_the_scores_of_its_record(page, show, name, players):
    record = random_record(name, players)
    show([record], link=f"move={len(record.actions) - 25}")
    step = "(button, times) => { while (times--) button.click() }"
    page.emulate_media(reduced_motion="no-preference")
    page.get_by_label("Step forward").evaluate(step, 26)
    expect(page.locator("[data-score]")).to_have_text([str(score) for score in record.scores])
    for seat, score in enumerate(record.scores):
        expect(page.locator(f"[data-seat='{seat}'] .rp-total")).to_have_text(str(score))
    expect(page.locator(".rp-winner")).to_have_count(record.ranks.count(1))
    stepped = drawn(page)
    page.keyboard.press("Home")
    page.keyboard.press("End")
    assert sorted(drawn(page)) == sorted(stepped)


def test_it_plays_by_itself_to_the_end_and_can_be_paused(page, show):
    game = games.get("no-thanks")
    record = record_of(game, play(game.start(3, {}, b""), *["take"] * 24))
    page.clock.install()
    page.emulate_media(reduced_motion="no-preference")
    show([record], link="")
    page.get_by_label("Speed").select_option("8")
    page.clock.run_for(1500)
    page.get_by_label("Pause").click()
    paused_at = page.locator("arena-replay").get_attribute("data-move")
    page.clock.run_for(60_000)
    expect_move(page, paused_at)
    assert int(paused_at) > 0
    page.get_by_label(re.compile("^(Play|Watch again)$")).click()
    page.clock.run_for(60_000)
    expect(page.get_by_label("Watch again")).to_be_visible()
    expect_move(page, len(record.actions))


def test_keys_scrubber_move_list_and_chart_all_go_to_a_move(page, show):
    record = random_record()
    show([record, random_record(seed=1)], link="move=7")
    for key, move in [("ArrowRight", 8), ("ArrowLeft", 7), ("Home", 0)]:
        page.keyboard.press(key)
        expect_move(page, move)
    page.keyboard.press("Shift+ArrowRight")
    expect_move(page, record.actions.index("take") + 1)
    page.keyboard.press("+")
    expect(page.get_by_label("Speed")).to_have_value("2")
    page.get_by_role("slider").fill("20")
    expect_move(page, 20)
    page.locator("[data-frame='12']").click()
    expect_move(page, 12)
    swing = page.locator(".rp-swing").first
    swing.click()
    expect_move(page, swing.get_attribute("aria-label").split()[-1])
    page.keyboard.press("n")
    expect(page.get_by_text("Game 2 of 2")).to_be_visible()
    expect(page.get_by_label("Next game")).to_be_disabled()


def test_the_address_leads_back_to_the_same_game_move_and_seat(page, show):
    show([random_record(), brisk_record("menorah", 3)], link="game=2&move=9")
    page.get_by_label("Watch as").select_option("1")
    page.get_by_label("Step forward").click()
    expect(page).to_have_url(re.compile("#game=2&move=10&seat=1$"))
    page.reload()
    expect_move(page, 10)
    expect(page.locator("[data-piece^='menorah']")).to_have_count(1)
    expect(page.locator("[data-piece^='screen']")).to_have_count(2)
    expect(page.locator("[data-score='0']")).to_have_text("?")


@pytest.mark.parametrize("link", ["game=99&move=99999&seat=9", "game=0&move=-1&seat=x"])
def test_a_link_that_is_out_of_range_still_shows_a_game(page, show, link):
    show([random_record()], link)
    expect(page.get_by_label("Watch as")).to_have_value("")


def test_pieces_slide_unless_the_reader_asks_for_less_motion(page, show):
    show([random_record()])
    step = """button => {
        button.click();
        return document.getAnimations().filter(one => one.effect.target.dataset.piece).length;
    }"""
    assert page.get_by_label("Step forward").evaluate(step) == 0
    page.emulate_media(reduced_motion="no-preference")
    assert page.get_by_label("Step forward").evaluate(step) > 0


def test_names_and_logs_with_markup_stay_text_and_nothing_is_fetched(page, show):
    record = random_record(bots=[MARKUP, "odd \udc80\0 name", "c"], faults=[Fault(0, 0, "crash")])
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    show([record], link="move=1", logs={MARKUP: [LogEntry(0, 0, "traceback", MARKUP)]})
    expect(page.locator(".rp-traceback")).to_have_text(MARKUP)
    expect(page.locator(".rp-caption")).to_contain_text(MARKUP)
    page.keyboard.press("End")
    expect(page.locator(".rp-result")).to_contain_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)
    assert len(requests) == 1


def test_the_keys_work_after_a_click_on_any_control(page, show):
    show([random_record(), random_record(seed=1)])
    for label in ["Step forward", "Go to the start", "Speed", "Watch as", "Move", "Next game"]:
        control = page.get_by_label(re.compile(f"^{label}")).first
        control.click()
        if label in ("Speed", "Watch as"):
            page.keyboard.press("Escape")
        expect(page.get_by_text(f"Game {1 + (label == 'Next game')} of 2")).to_be_visible()
        move = int(page.locator("arena-replay").get_attribute("data-move"))
        page.keyboard.press("ArrowRight")
        expect_move(page, move + 1)
        for then in ("Pause", "Play"):
            page.keyboard.press("Space")
            expect(page.locator(".rp-toggle")).to_have_attribute("aria-label", then)
    expect(page.get_by_label("Speed")).to_have_value("1")
    expect(page.get_by_label("Watch as")).to_have_value("")


def test_a_control_that_was_tabbed_to_keeps_its_own_keys(page, show):
    show([random_record()], link="move=5")
    page.get_by_label("Go to the start").click()
    for key in ["Tab", "Tab", "Tab", "Space", "Space"]:
        page.keyboard.press(key)
    expect_move(page, 2)
    expect(page.get_by_label("Play", exact=True)).to_be_visible()
    for key in ["Tab", "Tab", "Tab", "ArrowDown"]:
        page.keyboard.press(key)
    expect(page.get_by_label("Speed")).to_have_value("2")


def test_the_address_of_every_kind_of_frame_leads_back_to_it(page, show):
    record = brisk_record("menorah", 2, {"series": True})
    frames = animation_of(record).frames
    ended, last = next(index for index, frame in enumerate(frames) if frame.open), len(frames) - 1
    show([record])
    for index, then in [(ended, ""), (ended + 1, "round"), (last - 1, ""), (last, "result")]:
        page.get_by_role("slider").fill(str(index))
        link = f"move={frames[index].move}" + f"&then={then}" * bool(then)
        expect(page).to_have_url(re.compile(f"{link}$"))
        page.reload()
        expect(page.get_by_role("slider")).to_have_value(str(index))


def test_games_of_several_rounds_say_the_round_and_the_target(page, show, kuhn):
    tables = {
        ("no-thanks", 3): ({"play_to": 300}, "until a total is above 300"),
        ("menorah", 2): ({"series": True}, "a series of 2 rounds"),
        ("kuhn-poker", 2): ({"hands": 3}, "hands: 3"),
    }
    records = [brisk_record(*table, options) for table, (options, _) in tables.items()]
    show([*records, random_record()])
    for record, (_, target) in zip(records, tables.values(), strict=True):
        expect(page.locator(".rp-round")).to_have_text(f"Round 1 · {target}")
        page.keyboard.press("End")
        last = replay(record).round + 1
        expect(page.locator(".rp-round")).to_have_text(f"Round {last} · {target}")
        page.keyboard.press("n")
    expect(page.locator(".rp-round")).to_be_hidden()


def test_watching_as_a_seat_leaves_no_secret_and_no_later_move_in_the_panels(page, show):
    record = random_record(bots=["mine", "b", "c"])
    logs = {"mine": [LogEntry(0, index, "print", "b has 3 chips") for index in range(30)]}
    show([record], link="move=30", logs=logs)
    panel, lines = page.locator(".rp-insight"), page.locator(".rp-lines li")
    assert "b has 3 chips" in panel.inner_text()
    assert lines.count() > 31 and page.locator(".rp-swing").count()

    for seat in ("1", "0"):
        page.get_by_label("Watch as").select_option(seat)
        expect(lines).to_have_count(31)
        assert "chips" not in panel.inner_text()
        expect(page.locator(".rp-line")).to_have_count(1)
        expect(page.locator(".rp-swing, .rp-figures li, .rp-lines .rp-tag")).to_have_count(0)
        line, cursor = (
            page.locator(part).bounding_box()
            for part in (".rp-line", "svg:has(.rp-line) .rp-cursor")
        )
        assert line["x"] + line["width"] < cursor["x"] + 6
    panel.get_by_text("Its view and prints").click()
    assert "b has 3 chips" in panel.inner_text()
    page.keyboard.press("Home")
    expect(lines).to_have_count(1)
    expect(page.locator(".rp-swing")).to_have_count(0)
    page.keyboard.press("End")
    expect(page.locator(".rp-line")).to_have_count(6)


def test_the_chances_are_given_in_figures_and_their_swings_lead_to_a_move(page, show, judged):
    record = random_record()
    judged([[0.3, 0.3, 0.4]] * 9 + [[0.002, 0.5, 0.498]] * (len(record.actions) - 8))
    show([record], link="move=8")
    figures = page.locator(".rp-figures li > :last-child")
    expect(figures).to_have_text(["30%", "30%", "40%"])
    page.get_by_role("button", name="-30% for Seat 0 at move 9").press("Enter")
    expect(figures).to_have_text(["<1%", "50%", "50%"])


def test_a_score_that_a_seat_may_not_know_is_kept_from_its_watcher(page, show, kuhn):
    show([random_record("kuhn-poker", 2)], link="move=9&seat=0")
    expect(page.locator("[data-score]")).to_have_text(["?", "?"])
    expect(page.locator(".rp-line")).to_have_count(0)


def test_a_file_holds_the_rules(page, show):
    show([random_record()])
    page.get_by_text("Rules of No Thanks!").click()
    expect(page.get_by_role("heading", name="How to play")).to_be_visible()


def test_a_file_holds_a_limited_number_of_games(tmp_path, monkeypatch):
    monkeypatch.setattr(export, "MOST_GAMES", 2)
    assert write_html([random_record()] * 3, tmp_path / "replay.html") == 2
    assert (tmp_path / "replay.html").read_text().count('type="application/json"') == 2


def test_a_new_link_is_followed_though_the_viewer_writes_its_own_address_just_then(page, show):
    show([random_record()], link="move=3")
    page.evaluate("location.hash = 'move=9'; history.replaceState(null, '', '#move=3')")
    expect_move(page, 9)
