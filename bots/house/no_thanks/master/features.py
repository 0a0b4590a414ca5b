"""What the No Thanks! master's network is told. Changing any of it calls for new weights.

The first rows are the expert's inputs, so that training can seat the expert at the same speed.
"""

import numpy as np

from .positions import Array, Positions

_BITS = (np.arange(4096)[:, None] >> np.arange(12) & 1).astype(np.float32)
_SUMS = [_BITS @ np.arange(low, low + 12, dtype=np.float32) for low in (0, 12, 24)]


def observe(at: Positions) -> tuple[Array, Array]:
    """The network's inputs, and which of its slots may be played. Seats count from the mover."""
    players, count = at.players, len(at.seat)
    steps = np.arange(players)[:, None]
    order = (at.seat + steps) % players * count + np.arange(count)
    distance = steps.astype(np.float32)
    chips, hands, is_master = at.chips.take(order), at.hands.take(order), at.is_master.take(order)
    habits = at.habits.reshape(len(at.habits), -1).take(order, axis=1)
    dearest, cheapest, usual, choices, free_passed, free_taken = habits
    card, left, pot = at.card.astype(np.float32), at.left.astype(np.float32), at.pot

    score = at.points.take(order) - chips
    lead = score - score[0]
    cost = at.costs(hands)
    offered = pot + distance  # When the card gets to that seat.
    price = cost - offered
    surprise = (price - cheapest).clip(-8, 8)
    chance = left / np.maximum(np.bitwise_count(at.unseen), 1)
    below, above = at.unseen & hands >> 1, at.unseen & hands << 1
    may_come = (at.unseen << 2 >> at.card & 10).astype(np.uint8)  # The card's two neighbours.
    reach = (hands << 2 >> at.card & 17).astype(np.uint8)  # And theirs.
    joins = (reach << 1 | reach >> 1) & may_come
    best_lead = lead[1:].min(axis=0)
    seats = _rows(
        lead,
        chips,
        price,
        surprise,
        1 / (1 + chips),
        np.minimum(chips, 12),
        dearest,
        cheapest,
        usual,
        np.where(cost > 0, np.minimum(1, offered / np.maximum(cost, 1)), 1),
        cost,
        cost <= 0,
        chance * _total(below | above),  # Cards to come that it can collect chips on.
        chance * _total(below & above),  # Cards to come that would join two of its runs.
        chance * card * np.bitwise_count(joins),
        np.ones_like(cost),
    )
    # If all pass for as long as they can, the seat with the fewest moves left must take.
    lasts = chips * players + distance
    until_forced = lasts.min(axis=0)
    doubt = np.sqrt(2 + 4 * left)
    more = _rows(
        is_master,
        ((score - score.min(axis=0)) / doubt).clip(0, 8),
        ((score + price - score.min(axis=0)) / doubt).clip(-3, 8),
        lasts == until_forced,
        (chips - left).clip(-12, 8),
        chance * np.bitwise_count(below | above),
        free_passed / (1 + free_passed + free_taken),
        choices,
        np.minimum(chips, 4),
    )
    features = np.vstack(
        [
            card,
            left,
            1 / (1 + left),
            *np.tile(np.array([[players], [players == 3], [players == 4]]), count),
            chance * _total(at.unseen),
            chance * card * np.bitwise_count(may_come),
            chance * card * np.bitwise_count(np.bitwise_or.reduce(joins)),
            pot,
            best_lead,
            best_lead.clip(-20, 20),
            (best_lead - price[0]).clip(-20, 20),
            lead[1:].mean(axis=0),
            np.minimum(chips[1:].min(axis=0), 8),
            (chips[1:] == 0).any(axis=0),
            chips[1:].mean(axis=0),
            (chips[1:] < chips[0]).sum(axis=0),
            price[1:].min(axis=0),
            surprise[1:].min(axis=0),
            price[1:].take(lead[1:].argmin(axis=0) * count + np.arange(count)),
            _first_and_last(seats, 5),
            _first_and_last(more, 5),
            _far_seats(seats[:, :3], more[:, :2]),
            np.minimum(until_forced, 30),
            (cost[0] - pot - until_forced).clip(-15, 25),
            (price[1:] - usual[1:]).min(axis=0).clip(-10, 10),
            best_lead.clip(-3, 3) * (left < 2),
            (best_lead - price[0]).clip(-3, 3) * (left < 2),
            left == 0,
            chance * card * (may_come >> 3),
        ],
        dtype=np.float32,
    )
    return features, np.stack([np.ones(count, bool), chips[0] > 0])


def _rows(*by_seat: Array) -> Array:
    return np.stack(by_seat, axis=1, dtype=np.float32)


def _first_and_last(seats: Array, places: int) -> Array:
    """A fixed number of rows for any table: the seat before the mover always comes last."""
    rows = np.zeros((places, *seats.shape[1:]), np.float32)
    near = min(len(seats), places) - 1
    rows[:near], rows[-1] = seats[:near], seats[-1]
    return rows.reshape(-1, seats.shape[-1])


def _far_seats(*parts: Array) -> Array:
    """A little about the seats of a large table that `_first_and_last` has no room for."""
    far = np.concatenate([part[4:-1] for part in parts], axis=1)
    rows = np.zeros((2, *far.shape[1:]), np.float32)
    rows[: len(far)] = far
    return rows.reshape(-1, far.shape[-1])


def _total(cards: Array) -> Array:
    """The sum of each set of cards."""
    low, middle, high = _SUMS
    total: Array = low.take(cards & 4095) + middle.take(cards >> 12 & 4095) + high.take(cards >> 24)
    return total
