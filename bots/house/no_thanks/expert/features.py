"""What the No Thanks! expert's network is told. Changing any of it calls for new weights."""

from games.no_thanks import View, added_points, points

SLOTS = 2
_CHOICES = {0: "take", 1: "pass"}
_NO_SEAT = [0.0] * 16


class Habits:
    """How one seat has chosen so far. A card's price is what it adds, less the pot."""

    def __init__(self) -> None:
        self.hand: set[int] = set()
        self.dearest_taken = -5
        self.cheapest_passed = 25
        self.usual_price = 0.0
        self.choices = 0

    def note(self, action: str, card: int, pot: int, forced: bool) -> None:
        cost = added_points(card, self.hand)
        if action == "pass":
            self.cheapest_passed = min(self.cheapest_passed, max(cost - pot, -5))
            return
        self.hand.add(card)
        if not forced and cost > 0:
            self.dearest_taken = max(self.dearest_taken, cost - pot)
            self.choices += 1
            self.usual_price += (cost - pot - self.usual_price) / self.choices


class Observer:
    """Follows one round. All that it keeps is public, so seats can share one."""

    def __init__(self, view: View) -> None:
        # Each card taken and each chip in a pot is a move, so count back to the round's first.
        self.seen = len(view.history)
        taken = sum(map(len, view.cards))
        while self.seen and (taken or self._is_pass_before(view)):
            self.seen -= 1
            taken -= view.history[self.seen].action == "take"
        self.habits = [Habits() for _ in range(view.players)]
        self.chips = [view.options["chips"]] * view.players
        self.pot = 0
        self.card = 0

    def _is_pass_before(self, view: View) -> bool:
        return view.history[self.seen - 1].action == "pass"

    def consider(self, view: View) -> tuple[list[float], dict[int, str]]:
        """The network's inputs, and the action that each usable output stands for."""
        self._catch_up(view)
        if view.card != self.card:
            self._study_card(view)
        me, players, pot, chips = view.seat, view.players, view.pot, view.chips
        mine = self.points[me] - chips[me]

        rows: list[list[float]] = []
        for distance in range(players):
            seat = (me + distance) % players
            habits, held, cost = self.habits[seat], chips[seat], self.costs[seat]
            price = cost - pot - distance  # When the card gets to that seat.
            rows.append(
                [
                    self.points[seat] - held - mine,
                    held,
                    price,
                    max(-8, min(8, price - habits.cheapest_passed)),
                    1 / (1 + held),
                    min(held, 12),
                    habits.dearest_taken,
                    habits.cheapest_passed,
                    habits.usual_price,
                    min(1.0, (pot + distance) / cost) if cost > 0 else 1.0,
                    *self.prospects[seat],
                ]
            )
        leads, purses, prices, surprises, *_ = zip(*rows[1:], strict=True)
        best_lead = min(leads)
        features = [
            *self.table,
            pot,
            best_lead,
            max(-20, min(20, best_lead)),
            max(-20, min(20, best_lead - rows[0][2])),
            sum(leads) / len(leads),
            min(*purses, 8),
            0 in purses,
            sum(purses) / len(purses),
            sum([held < chips[me] for held in purses]),
            min(prices),
            min(surprises),
            prices[leads.index(best_lead)],
            *rows[0],
            *rows[1],
            *(rows[2] if players > 3 else _NO_SEAT),
            *(rows[3] if players > 4 else _NO_SEAT),
            *rows[-1],
        ]
        return features, _CHOICES

    def _catch_up(self, view: View) -> None:
        for move in view.history[self.seen :]:
            seat = move.seat
            self.habits[seat].note(move.action, move.card, self.pot, self.chips[seat] == 0)
            if move.action == "pass":
                self.chips[seat] -= 1
                self.pot += 1
            else:
                self.chips[seat] += self.pot
                self.pot = 0
        self.seen = len(view.history)

    def _study_card(self, view: View) -> None:
        """Work out all that stays the same until the card is taken."""
        self.card = card = view.card
        left, unseen = view.cards_left, set(view.unseen)
        chance = left / len(unseen) if unseen else 0.0
        hands = [habits.hand for habits in self.habits]
        self.points = [points(hand) for hand in hands]
        self.costs = [added_points(card, hand) for hand in hands]
        open_sides = [step for step in (-1, 1) if card + step in unseen]
        taken = set().union(*hands)
        self.table = [
            card,
            left,
            1 / (1 + left),
            view.players,
            view.players == 3,
            view.players == 4,
            chance * sum(unseen),
            chance * card * len(open_sides),
            chance * card * sum([card + 2 * step in taken for step in open_sides]),
        ]
        self.prospects = []
        for hand, cost in zip(hands, self.costs, strict=True):
            below = unseen.intersection([held - 1 for held in hand])
            above = unseen.intersection([held + 1 for held in hand])
            self.prospects.append(
                [
                    cost,
                    cost <= 0,
                    chance * sum(below | above),  # Cards to come that it can collect chips on.
                    chance * sum(below & above),  # Cards to come that would join two of its runs.
                    chance * card * sum([card + 2 * step in hand for step in open_sides]),
                    1,
                ]
            )
