"""No Thanks! on a table: cards fanned in runs, and chips that slide onto the card."""

import colorsys
import math
from collections.abc import Iterator
from functools import cache, lru_cache

from games.drawing import (
    CENTRE,
    FAINT,
    GOLD,
    PAPER,
    Art,
    Button,
    Drawing,
    Moment,
    Piece,
    Place,
    Table,
    art,
    blank_card,
    bubble,
    card_back,
    chip,
    circle,
    counted,
    label,
    path,
    rect,
    stacks,
    text,
    who,
)
from games.no_thanks.cards import CARDS, added_points, points
from games.no_thanks.state import View

_DECK, _OFFER, _POT = Place(CENTRE, 62, 58), Place(CENTRE, 172, 60), Place(CENTRE, 286, 56)
_HAND_WIDTH, _FAN, _RUN_WIDTH = 280, 17, 50
_MOST_CHIPS = 24


class NoThanksDrawing(Drawing[View]):
    last_round = {"play_to": None}
    knows_own_score = True

    def table(self, start: Moment[View]) -> Table:
        return Table(centre=(360, 128), mat=(360, 108), cloth="#175a48")

    def pieces(self, moment: Moment[View]) -> Iterator[Piece]:
        view = moment.view
        yield from _never_dealt(view) if moment.is_over else _centre(view)
        for seat in range(view.players):
            yield from _hand(seat, tuple(view.cards[seat]))
            yield from _chips(seat, view.chips[seat], moment.is_over)
        if before := moment.before:
            seat = before.seat
            if self.is_quiet(moment):
                yield Piece(f"says {seat}", bubble("No thanks!"), Place(seat, 250, -1), layer=200)
                return
            for index in range(min(before.pot, _MOST_CHIPS)):
                yield Piece("", chip(), _purse(seat), comes_from=_on_pot(index), fleeting=True)

    def target(self, view: View) -> str:
        limit = view.options["play_to"]
        return "" if limit is None else f"until a total is above {limit:,}"

    def words(self, moment: Moment[View], before: View) -> str:
        name, hand = who(before.seat), before.cards[before.seat]
        if self.is_quiet(moment):
            return f"{name} passes the {before.card}"
        chips = f" with {counted(before.pot, 'chip')}" if before.pot else ""
        neighbours = (before.card - 1 in hand) + (before.card + 1 in hand)
        run = ["", ", making a run", ", joining two runs"][neighbours]
        return f"{name} takes the {before.card}{chips}{run}"

    def aside(self, before: View) -> str:
        return "" if before.chips[before.seat] else "no chips left"

    def is_quiet(self, moment: Moment[View]) -> bool:
        return moment.view.history[-1].action == "pass"

    def score_parts(self, end: Moment[View], seat: int) -> dict[str, int]:
        view = end.view
        earlier = {"Earlier rounds": view.totals[seat]} if view.round else {}
        return earlier | {"Cards": points(view.cards[seat]), "Chips": -view.chips[seat]}

    def buttons(self, view: View) -> list[Button]:
        change = added_points(view.card, view.cards[view.seat]) - view.pot
        words = {
            "take": f"Take the {view.card} ({change:+} points)",
            "pass": "No thanks! (pay 1 chip)",
        }
        return [Button(action, words[action]) for action in view.legal_actions]


@cache
def _face(number: int, tucked: bool = False) -> Art:
    """Cards run from cool to hot. One that is tucked into a run shows its number at the edge."""
    heat = (number - CARDS[0]) / (len(CARDS) - 1)
    shade = colorsys.hls_to_rgb((0.52 + 0.51 * heat) % 1, 0.32 + 0.13 * heat, 0.62)
    colour = "#" + bytes(round(255 * part) for part in shade).hex()
    x, size = (14, 11) if tucked else (0, 24)
    return art(
        blank_card(),
        rect(-20, -29, 40, 58, rx=3.5, fill=colour),
        path("M-21-13Q0-21 21-15V13Q0 21-21 15Z", fill=PAPER),
        path("M0-27 3-23.5 0-20-3-23.5ZM0 27 3 23.5 0 20-3 23.5Z", fill=PAPER, opacity=0.6),
        text(number, x, 0.5, size=size, bold=True, fill=colour),
    )


def _centre(view: View) -> Iterator[Piece]:
    for index in range(math.ceil(view.cards_left / 3)):
        at = _DECK.shifted(-0.9 * index, -1.1 * index)
        yield Piece(f"deck {index}", card_back(), at, 1.2, layer=index)
    left = f"{view.cards_left} to come" if view.cards_left else "last card"
    yield Piece("left", label(left, 12, FAINT), Place(CENTRE, _DECK.x - 2, 112))
    if removed := view.options["removed"]:
        out = label("out: " + ", ".join(map(str, removed)), 10, FAINT)
        yield Piece("out", out, Place(CENTRE, _OFFER.x, 127))
    face = _face(view.card)
    yield Piece(f"card {view.card}", face, _OFFER, 1.7, layer=50, comes_from=_DECK, turns_over=True)
    yield Piece("dish", art(circle(0, 0, 46, fill="#0002", stroke="#fff3")), _POT)
    payer = _purse((view.to_move - 1) % view.players)
    # Past a heap, the newest chip replaces an old one, so that each pass still moves a chip.
    for index in range(max(0, view.pot - _MOST_CHIPS), view.pot):
        yield Piece(f"pot {index}", chip(), _on_pot(index), 1.1, layer=100, comes_from=payer)
    pot = label(counted(view.pot, "chip"), 13, GOLD if view.pot else FAINT, bold=bool(view.pot))
    yield Piece("pot", pot, Place(CENTRE, _POT.x, 113))


def _on_pot(index: int) -> Place:
    """Chips settle like a sunflower's seeds, which looks tossed and never overlaps much."""
    index %= _MOST_CHIPS
    radius, angle = 7.3 * math.sqrt(index), 2.4 * index
    return _POT.shifted(radius * math.cos(angle), radius * math.sin(angle))


def _never_dealt(view: View) -> Iterator[Piece]:
    yield Piece("left", label("The nine cards that were out", 12, FAINT), Place(CENTRE, 180, 116))
    for index, number in enumerate(sorted(view.unseen + view.options["removed"]), -4):
        at = Place(CENTRE, 180 + 38 * index, 54 + index**2)
        yield Piece(f"out {number}", _face(number), at, 0.9, 3 * index, comes_from=_DECK)


@lru_cache(maxsize=256)
def _hand(seat: int, cards: tuple[int, ...]) -> list[Piece]:
    """Each run is a fan with its lowest card, the one that counts, on top."""
    offsets, width = [], 0
    for number in cards:
        width += _FAN if number - 1 in cards else _RUN_WIDTH
        offsets.append(width - _RUN_WIDTH / 2)
    scale = min(1, round(_HAND_WIDTH / (width or 1), 2))
    pieces = []
    for number, offset in zip(cards, offsets, strict=True):
        face, at = _face(number, number - 1 in cards), Place(seat, 8, 67).shifted(offset * scale, 0)
        pieces.append(Piece(f"card {number}", face, at, scale, layer=40 - number))
    return pieces


def _purse(seat: int) -> Place:
    return Place(seat, 324, 66)


@lru_cache(maxsize=256)
def _chips(seat: int, count: int, shown: bool) -> list[Piece]:
    purse, secret = _purse(seat), None if shown else seat
    amount = label(counted(count, "chip") if count else "no chips", 13, FAINT if count else GOLD)
    pieces = [
        Piece(f"chips {seat}", stacks(count), purse, secret_of=secret),
        Piece(f"count {seat}", amount, purse.shifted(0, 28), secret_of=secret),
    ]
    if not shown:
        pieces.append(Piece(f"pouch {seat}", _pouch(), purse, cover_of=seat))
    return pieces


@cache
def _pouch() -> Art:
    return art(
        path(
            "M-8-12-13-22Q0-18 13-22L8-12Q24 2 19 16 17 22 0 22T-19 16Q-24 2-8-12Z", fill="#7b4a2b"
        ),
        path("M-9-12H9", stroke=GOLD, stroke_width=2.5, stroke_linecap="round"),
        text("?", 0, 6, size=17, bold=True, fill=PAPER),
    )
