"""Where the pieces of The Menorah Game lie, and how a move carries them about."""

import math
from collections.abc import Iterator
from functools import lru_cache

from games.drawing import (
    CENTRE,
    CHALK,
    FAINT,
    GOLD,
    PAPER,
    Moment,
    Piece,
    Place,
    bubble,
    counted,
    label,
)
from games.menorah.drawing import props
from games.menorah.drawing.telling import round_score, sale
from games.menorah.scoring import places
from games.menorah.tiles import COLOURS, Tile
from games.menorah.view import View

_DECK, _OFFER, _BANK = Place(CENTRE, 62, 56), Place(CENTRE, 180, 52), Place(CENTRE, 300, 62)
_SMALL = 0.6


def pieces(moment: Moment[View]) -> Iterator[Piece]:
    view = moment.view
    yield from _reckoning(moment) if moment.is_over else _centre(view)
    for seat in range(view.players):
        secret = None if moment.is_over else seat
        yield from _holdings(seat, tuple(view.tiles[seat]), secret)
        yield from _purse(seat, view.coins[seat], secret)
        yield from _pile(seat, view)
        if not moment.is_over:
            yield Piece(f"screen {seat}", props.screen(), Place(seat, 150, 67), cover_of=seat)
    if view.tile:
        yield _offer(view, view.tile)
    if view.bidder is not None:
        yield from _bids(view, view.bidder)
    if moment.before is not None:
        yield from _flights(view, moment.before)


def _purse_at(seat: int) -> Place:
    return Place(seat, 266, 60)


def _pile_at(seat: int) -> Place:
    return Place(seat, 326, 61)


def _menorah_at(seat: int) -> Place:
    return Place(seat, 120, 88)


def _centre(view: View) -> Iterator[Piece]:
    for index in range(math.ceil(view.tiles_left / 5)):
        at = _DECK.shifted(-0.8 * index, -1.3 * index)
        yield Piece(f"deck {index}", props.back(), at, 1.1, layer=index)
    left = label(f"{view.tiles_left} in the deck", 12, FAINT)
    yield Piece("left", left, Place(CENTRE, _DECK.x - 2, 108))
    yield Piece("stage", props.empty_pile(), _OFFER, 1.45)
    yield Piece("bank", props.coins(21), _BANK, 1.2)
    yield Piece("bank name", label("bank", 12, FAINT), Place(CENTRE, _BANK.x, 108))


def _reckoning(end: Moment[View]) -> Iterator[Piece]:
    """The round's scores, added up where the deck lay."""
    rows = [round_score(end, seat) for seat in range(end.view.players)]
    lines = [
        [
            "Seat",
            *(name.split()[0] for name in rows[0]),
            "Round" if end.view.options["series"] else "Score",
        ]
    ]
    lines += [
        [str(seat), *map(str, row.values()), str(sum(row.values()))]
        for seat, row in enumerate(rows)
    ]
    for down, line in enumerate(lines):
        for across, words in enumerate(line):
            at = Place(
                CENTRE, 180 + 68 * (across - (len(line) - 1) / 2), 73 + 22 * down - 11 * len(lines)
            )
            is_sum = down > 0 and across == len(line) - 1
            written = (
                label(words, 15, GOLD if is_sum else CHALK, bold=is_sum)
                if down
                else label(words, 12, FAINT)
            )
            yield Piece(f"reckoning {down} {across}", written, at)


def _offer(view: View, tile: Tile) -> Piece:
    action = view.history[-1].action.split()
    origin = _pile_at(int(action[1])) if action[0] == "fetch" else _DECK
    flipped = origin == _DECK
    return Piece(
        "offer", props.face(tile), _OFFER, 1.55, layer=90, comes_from=origin, turns_over=flipped
    )


def _bids(view: View, bidder: int) -> Iterator[Piece]:
    notice = label(f"high bid: {view.bid}", 14, GOLD, bold=True)
    yield Piece("auction", notice, Place(CENTRE, _OFFER.x, 110))
    seat = view.active
    while seat != view.to_move:
        if seat == bidder:
            said = bubble(f"{'opens at' if seat == view.active else 'bids'} {view.bid}", GOLD)
        else:
            said = bubble("out", PAPER)
        yield Piece(f"says {seat}", said, Place(seat, 250, -3), layer=100)
        seat = (seat + 1) % view.players


@lru_cache(maxsize=256)
def _holdings(seat: int, tiles: tuple[Tile, ...], secret: int | None) -> list[Piece]:
    """The menorah with its candles, and beside it the tiles that are only good for paying."""
    stem = _menorah_at(seat)
    found = [Piece(f"menorah {seat}", props.menorah(), stem, secret_of=secret)]
    lit, spare = places(tiles), sorted(tiles, key=lambda tile: (tile.value, tile))
    gaps = [colour for colour in COLOURS if all(tile.colour != colour for tile in lit)]
    for index, tile in enumerate(lit):
        spare.remove(tile)
        at = stem.shifted(props.cup_x(gaps.pop() if tile.colour == "gold" else tile.colour), 0)
        key = f"candle {seat} {tile} {lit[:index].count(tile)}"
        found.append(Piece(key, props.candle(tile), at, layer=1, secret_of=secret))
    step = min(31, 88 / max(1, len(spare) - 1))
    for index, tile in enumerate(spare):
        at = Place(seat, 336, 134).shifted(-step * index, 0)
        key = f"spare {seat} {tile} {spare[:index].count(tile)}"
        found.append(Piece(key, props.face(tile), at, _SMALL, layer=1 + index, secret_of=secret))
    return found


def _purse(seat: int, coins: int, secret: int | None) -> Iterator[Piece]:
    at = _purse_at(seat)
    yield Piece(f"coins {seat}", props.coins(coins), at, 0.85, secret_of=secret)
    amount = label(counted(coins, "coin"), 12, GOLD)
    yield Piece(f"count {seat}", amount, at.shifted(0, 39), secret_of=secret)


def _pile(seat: int, view: View) -> Iterator[Piece]:
    at, pile = _pile_at(seat), view.piles[seat]
    origin = at
    for move in view.history:
        if move.seat == seat and pile and move.action.endswith(("discard", pile[-1])):
            origin = _OFFER if move.action == "discard" else _purse_at(seat)
    yield Piece(f"pile {seat}", props.empty_pile(), at, 0.85)
    yield Piece(f"pile size {seat}", label(f"pile: {len(pile)}", 12, FAINT), at.shifted(0, 39))
    for index in range(max(0, len(pile) - 3), len(pile)):
        key, tilt = f"pile {seat} {index} {pile[index]}", index * 5 % 13 - 6
        yield Piece(key, props.face(pile[index]), at, 0.85, tilt, 1 + index, comes_from=origin)


def _flights(view: View, before: View) -> Iterator[Piece]:
    """What the move has just carried across the table. Every seat sees that much."""
    move = view.history[-1]
    seat, verb = move.seat, move.action.split()[0]
    payer, payee = _purse_at(seat), _BANK
    amount = before.coins[seat] - view.coins[seat]
    if sold := sale(view, before):
        seat, amount = sold
        payer, payee = _purse_at(seat), _BANK if seat == before.active else _purse_at(before.active)
        said = bubble(f"wins it for {amount}", GOLD)
        yield Piece(f"says {seat}", said, Place(seat, 250, -3), layer=100)
    if verb == "discard":
        payer, payee, amount = _BANK, payer, -amount
    if sold or verb in ("buy", "pay"):
        held = _menorah_at(seat) if verb != "pay" else Place(seat, 270, 95)
        yield Piece("", props.face(move.tile), held, _SMALL, comes_from=_OFFER, fleeting=True)
    for _ in range(min(amount, 12)):
        yield Piece("", props.coin(), payee, comes_from=payer, fleeting=True)
