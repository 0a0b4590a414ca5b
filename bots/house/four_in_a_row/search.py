"""Alpha-beta search, one move deeper each time, until it has seen enough positions."""

import time

from games.four_in_a_row import State, View

POSITIONS = 500  # For each decision. More is stronger, and slower.
WORTH = (0, 1, 4, 16, 64, 256, 1024)  # Of a line that only one seat has discs in, by their number.
WIN = 1_000_000


class Spent(Exception):
    """The search has to stop."""


class Budget:
    """Counting positions gives the same move on any machine. The clock is for tight limits."""

    def __init__(self, view: View) -> None:
        decisions_left = sum(row.count(None) for row in view.board) / 2
        self.deadline = time.process_time() + view.time_left / (decisions_left + 4)
        self.positions = POSITIONS

    def spend(self) -> None:
        self.positions -= 1
        if self.positions < 0 or time.process_time() > self.deadline:
            raise Spent


def act(view: View) -> str:
    budget, state = Budget(view), view.sample()
    _, best = options(state)[0]
    try:
        for depth in range(2, state.rows * state.columns):
            value, action = search(state, 0, depth, -2 * WIN, 2 * WIN, budget)
            if value <= -WIN:
                break  # All is lost against best play, so keep the move that lasts longest.
            best = action
            if value >= WIN:
                break
    except Spent:
        pass
    return best


def search(
    state: State, lead: int, depth: int, alpha: int, beta: int, budget: Budget
) -> tuple[int, str]:
    """The best action and its value to the seat to move, which has gained `lead` so far.

    That seat is already sure of `alpha`, and its rival will not allow it more than `beta`.
    """
    budget.spend()
    if state.is_over:
        return 0, ""  # The board is full. A win is seen one move earlier.
    choices = options(state)
    gain, best = choices[0]
    if gain >= WIN:
        return WIN, best
    if depth == 1:
        return lead + gain, best
    for gain, action in choices:
        after = state.copy()
        after.step(action)
        value = -search(after, -(lead + gain), depth - 1, -beta, -alpha, budget)[0]
        if value > alpha:
            alpha, best = value, action
        if alpha >= beta:
            break
    return alpha, best


def options(state: State) -> list[tuple[int, str]]:
    """Each action with what it gains, best first: that order lets alpha-beta skip the most."""
    own, rival = state.discs[state.seat], state.discs[1 - state.seat]
    almost = state.options["line"] - 1
    found = []
    for action, cell in state.landing.items():
        gain = 0
        for line in state.lines.through[cell]:
            if not line & rival:  # It builds a line of ours.
                discs = (line & own).bit_count()
                gain += WIN if discs == almost else WORTH[discs + 1] - WORTH[discs]
            elif not line & own:  # It spoils one of the rival's.
                gain += WORTH[(line & rival).bit_count()]
        found.append((gain, action))
    return sorted(found, reverse=True)
