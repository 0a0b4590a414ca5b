"""Goofspiel on a table: bids laid face down beside the prize, and turned over together."""

import math
from collections.abc import Iterator, Sequence
from functools import cache

import msgspec

from games import SEALED, Move
from games.drawing import (
    CENTRE,
    FAINT,
    GOLD,
    INK,
    PAPER,
    SEAT_COLOURS,
    Art,
    Button,
    Drawing,
    Moment,
    Piece,
    Place,
    Spot,
    Table,
    art,
    blank_card,
    card_back,
    circle,
    label,
    path,
    rect,
    text,
    who,
)
from games.goofspiel.state import View

_DECK, _PRIZE = Place(CENTRE, 32, 52), Place(CENTRE, 100, 52)
_BIDS_MIDDLE, _BID_STEP, _CAPTIONS = 252, 53, 105
_HAND_Y, _HAND_STEP, _HAND_SCALE = 54, 26.5, 0.57
_SEAT_INKS = ("#1565b0", "#b85200", "#17793e", "#b92a74")
_PRIZE_INK, _PRIZE_BACK = "#6b4a06", "#8a6414"


class GoofspielDrawing(Drawing[View]):
    knows_all_scores = True

    def table(self, start: Moment[View]) -> Table:
        return Table(centre=(360, 116), mat=(360, 114), cloth="#5a2438")

    def pieces(self, moment: Moment[View]) -> Iterator[Piece]:
        view, bids = moment.view, _shown_bids(moment)
        # The prize stays while the bids are shown, but for the last, which has no sequel.
        is_judging = bool(bids) and not moment.is_over
        yield from _prizes(moment, is_judging)
        yield from _bids(moment, bids)
        for seat, hand in enumerate(view.hands):
            laid = [move.action for move in moment.sealed if move.seat == seat]
            # A rival's hand stays whole, since a gap in it would give the bid away.
            for number in hand:
                if str(number) not in laid:
                    at = _in_hand(view, seat, number)
                    yield Piece(f"card {seat} {number}", _face(seat, number), at, _HAND_SCALE)

    def target(self, view: View) -> str:
        return f"prizes 1 to {view.options['cards']} · the highest total wins"

    def words(self, moment: Moment[View], before: View) -> str:
        if not (bids := _shown_bids(moment)):
            return f"{who(before.seat)} bids {moment.view.history[-1].action}, face down"
        told = ", ".join(f"{who(seat)} bids {bid}" for seat, bid in enumerate(bids))
        return f"For the {before.prize}, {told}"

    def sealed_words(self, view: View) -> str:
        return f"{who(view.history[-1].seat)} lays a bid face down"

    def revealed_words(self, moves: Sequence[Move]) -> str:
        return ""

    def sequel(self, moment: Moment[View]) -> str:
        if not (bids := _shown_bids(moment)):
            return ""
        view, winner = moment.view, _winner(bids)
        prize = view.past_prizes[-1]
        fate = (
            f"A tie discards the {prize}" if winner is None else f"{who(winner)} takes the {prize}"
        )
        return f"{fate}. The next prize is {view.prize}"

    def is_quiet(self, moment: Moment[View]) -> bool:
        return not moment.revealed

    def buttons(self, view: View) -> list[Button]:
        return [
            Button(action, f"Bid {action}", clicks=[_spot(view, int(action))])
            for action in view.legal_actions
        ]


def _shown_bids(moment: Moment[View]) -> list[int]:
    """By seat, if the move just played has turned them over."""
    bids = moment.history[-moment.view.players :] if moment.revealed else []
    return [int(move.action) for move in bids]


def _winner(bids: list[int]) -> int | None:
    highest = max(bids)
    return bids.index(highest) if bids.count(highest) == 1 else None


def _winners(moment: Moment[View]) -> dict[int, int | None]:
    """Who took each past prize."""
    view = msgspec.structs.replace(moment.view, history=moment.history)
    return dict(zip(view.past_prizes, map(_winner, view.past_bids), strict=True))


def _prizes(moment: Moment[View], is_judging: bool) -> Iterator[Piece]:
    view, winners = moment.view, _winners(moment)
    left = len(view.unseen) + is_judging
    for index in range(math.ceil(left / 3)):
        at = _DECK.shifted(-0.9 * index, -1.1 * index)
        yield Piece(f"deck {index}", card_back(_PRIZE_BACK), at, layer=index)
    yield Piece("stage", _slot(), _PRIZE, 1.3, layer=-1)
    if not moment.is_over:
        prize = view.past_prizes[-1] if is_judging else view.prize
        winners.pop(prize, None)
        yield Piece(
            f"prize {prize}",
            _prize(prize),
            _PRIZE,
            1.3,
            layer=30,
            comes_from=_DECK,
            turns_over=True,
        )
        yield Piece("left", label(f"{left} to come", 11, FAINT), Place(CENTRE, _DECK.x, _CAPTIONS))
        yield Piece("for", label("prize", 11, GOLD, bold=True), Place(CENTRE, _PRIZE.x, _CAPTIONS))
    taken = [0] * view.players
    for prize, seat in winners.items():
        if seat is not None:
            at = Place(seat, 21 + _HAND_STEP * taken[seat], 93)
            taken[seat] += 1
            yield Piece(f"prize {prize}", _prize(prize), at, 0.48, layer=20)
        elif prize == view.past_prizes[-1] and (moment.is_over or not moment.before):
            away = _PRIZE.shifted(-20, -40)
            yield Piece("", _prize(prize), away, 0.9, -20, comes_from=_PRIZE, fleeting=True)


def _bids(moment: Moment[View], shown: list[int]) -> Iterator[Piece]:
    view = moment.view
    sealed = {move.seat: move.action for move in moment.sealed}
    for seat in range(view.players):
        at, key = _bid_at(view, seat), f"bid {seat}"
        yield Piece(f"slot {seat}", _slot(), at, 1.05, layer=-1)
        yield Piece(f"owner {seat}", _badge(seat), Place(CENTRE, at.x, _CAPTIONS))
        if shown:
            hand, face = _in_hand(view, seat, shown[seat]), _face(seat, shown[seat])
            laid = Piece(key, face, at, 1.05, layer=10, comes_from=hand, flips=True, delay=1)
            yield msgspec.structs.replace(laid, arrives_as=_back(seat, SEALED))
        elif seat in sealed:
            hand = Place(seat, 180, _HAND_Y)
            if sealed[seat] != SEALED:
                hand = _in_hand(view, seat, int(sealed[seat]))
            yield Piece(key, _back(seat, sealed[seat]), at, 1.05, layer=10, comes_from=hand)
        if shown and seat == _winner(shown):
            yield Piece("highest", _glow(), at, 1.05, layer=11, delay=1.7)


def _bid_at(view: View, seat: int) -> Place:
    return Place(CENTRE, _BIDS_MIDDLE + _BID_STEP * (seat - (view.players - 1) / 2), _PRIZE.y)


def _in_hand(view: View, seat: int, number: int) -> Place:
    """Each card keeps its place, so the gaps show what has been spent."""
    return Place(seat, 180 + _HAND_STEP * (number - (view.options["cards"] + 1) / 2), _HAND_Y)


def _spot(view: View, number: int) -> Spot:
    laid = Piece("", _face(view.seat, number), _bid_at(view, view.seat), 1.05)
    return Spot(_in_hand(view, view.seat, number), _HAND_STEP, 44, preview=laid)


@cache
def _face(seat: int, number: int) -> Art:
    return art(
        blank_card(),
        rect(-19.5, -28.5, 39, 57, rx=3.5, fill=_SEAT_INKS[seat]),
        rect(-22, -18, 44, 36, fill=PAPER),
        text(number, 0, 0.5, size=27, bold=True, fill=_SEAT_INKS[seat]),
    )


@cache
def _back(seat: int, bid: str) -> Art:
    """Whoever may know the bid reads it on the back."""
    back = card_back(_SEAT_INKS[seat])
    if bid == SEALED:
        return back
    return art(back, circle(0, 0, 12, fill=PAPER), text(bid, size=14, bold=True, fill=INK))


@cache
def _prize(number: int) -> Art:
    return art(
        blank_card(GOLD),
        rect(-19, -28, 38, 56, rx=3.5, fill="none", stroke=_PRIZE_BACK, opacity=0.6),
        path("M-7-17-8-25-3.5-21.5 0-26 3.5-21.5 8-25 7-17Z", fill=_PRIZE_BACK),
        text(number, 0, 4, size=27, bold=True, fill=_PRIZE_INK),
    )


@cache
def _slot() -> Art:
    return art(rect(-21, -30, 42, 60, rx=5, fill="#0002", stroke="#fff4", stroke_dasharray="4 4"))


@cache
def _glow() -> Art:
    return art(rect(-24, -33, 48, 66, rx=7, fill="none", stroke=GOLD, stroke_width=3))


@cache
def _badge(seat: int) -> Art:
    return art(circle(0, 0, 8, fill=SEAT_COLOURS[seat]), text(seat, size=11, bold=True, fill=INK))
