"""What is drawn of a sealed move, with a game's own drawing, a careless one, or none."""

import dataclasses

import msgspec
import pytest
from playwright.sync_api import expect

import games
from arena.replays.frames import animation_of
from games import Move, goofspiel
from games.drawing import CENTRE, Drawing, Piece, Place, label, shown_to, who
from games.records import Fault, record_of
from tests.games.support import Stacked, play, random_record


class Careless(Drawing):
    """Tells every move by every means, as if none were sealed."""

    def pieces(self, moment):
        for view in moment.views:
            told = str([*view.history, *moment.history, *moment.sealed, *moment.revealed])
            yield Piece(f"{view.seat} {told}", label(told), Place(CENTRE, 0, 0))

    def words(self, moment, before):
        return f"{who(before.seat)} bids {moment.views[before.seat].history[-1].action}"

    def is_quiet(self, moment):
        return int(moment.view.history[-1].action) < 5

    def sequel(self, moment):
        return "A high bid" * (int(moment.history[-1].action) > 5)


class Hinting(goofspiel.State):
    def seen_as(self, move, seat):
        return Move(move.seat, "high" if int(move.action) > 7 else "low")


DRAWINGS = [goofspiel.GAME.drawing, f"{__name__}:Careless", None]


def record(*bids, **fields):
    game = games.get("goofspiel")
    return record_of(game, play(game.start(3, {}, Stacked(10, 4)), *bids), **fields)


def sent(person, *bids, **fields):
    return msgspec.json.encode(animation_of(record(*bids, **fields), person))


@pytest.mark.parametrize("drawing", DRAWINGS)
def test_a_sealed_bid_changes_nothing_for_rivals_until_it_is_revealed(draw_with, drawing):
    game = draw_with("goofspiel", drawing)
    for bidder, one, other in [
        (0, "2", "9"),
        (0, "23", "93"),
        (1, "32", "39"),
        (0, "1112", "1119"),
    ]:
        for seat in range(3):
            assert (sent(seat, *one) == sent(seat, *other)) is (seat != bidder)
            shown = [shown_to(game, record(*bids), seat) for bids in (one, other)]
            assert shown[0] == shown[1] or seat == bidder
    assert sent(2, *"234") != sent(2, *"934")


@pytest.mark.parametrize("drawing", DRAWINGS)
def test_the_frames_for_watching_as_a_seat_are_in_step_with_a_spectators(draw_with, drawing):
    draw_with("goofspiel", drawing)
    animation = animation_of(random_record("goofspiel", 3))
    steps = [(frame.move, frame.seat) for frame in animation.frames]
    assert [[(f.move, f.seat) for f in frames] for frames in animation.seen_by] == [steps] * 3


def test_without_a_drawing_each_watcher_reads_what_it_knows(draw_with):
    draw_with("goofspiel", None)
    animation = animation_of(record(*"279"))
    last = "{seat 2} plays 9. Revealed: {seat 0} played 2, {seat 1} played 7"
    told = [[f.words for f in frames[1:]] for frames in (animation.frames, animation.seen_by[1])]
    assert told == [
        ["{seat 0} plays 2", "{seat 1} plays 7", last],
        ["{seat 0} makes a sealed move", "{seat 1} plays 7", last],
    ]


def test_a_seat_is_told_the_part_of_a_move_that_it_observes():
    game = dataclasses.replace(goofspiel.GAME, state=Hinting, drawing=None)
    (sight,) = shown_to(game, record("9"), 1).sights
    assert sight.words == "{seat 0} makes a sealed move: high"


def test_a_fault_does_not_give_away_the_stand_ins_bid():
    faults = [Fault(0, 0, "crash")]
    assert sent(1, "1", faults=faults) == sent(1, "9")
    assert animation_of(record(*"123", faults=faults), 1).faults == faults


def test_watching_as_a_seat_covers_a_rivals_bid_until_it_is_revealed(page, show):
    whole = random_record("goofspiel", 2, faults=[Fault(0, 0, "crash")])
    show([whole], link="move=1")
    bid, lines = page.locator("[data-piece='bid 0']"), page.locator(".rp-lines")
    hand = page.locator("[data-piece^='card 0']")
    for seat, text, cards in [
        ("", whole.actions[0], 12),
        ("0", whole.actions[0], 12),
        ("1", "", 13),
    ]:
        page.get_by_label("Watch as").select_option(seat)
        expect(bid).to_have_text(text)
        expect(hand).to_have_count(cards)
        expect(page.locator(".rp-faulted")).to_have_count(int(seat != "1"))
    expect(lines.locator("li").last).to_have_text("10Seat 0 lays a bid face down")
    page.get_by_label("Step forward").click()
    expect(bid).to_have_text(whole.actions[0])
    expect(lines).to_contain_text(f"Seat 0 bids {whole.actions[0]}")
