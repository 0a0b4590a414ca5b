"""Follows the advice that Four in a Row players give a newcomer."""

from games.four_in_a_row import State, View


def act(view: View) -> str:
    state = view.sample()
    for seat in (view.seat, 1 - view.seat):  # Win, or else block.
        if columns := winning_columns(state, seat):
            return columns[0]

    def merit(action: str) -> tuple[bool, bool, int]:
        after = state.copy()
        after.step(action)
        is_safe = not winning_columns(after, after.seat)
        threatens_twice = len(winning_columns(after, view.seat)) > 1
        lines = state.lines.through[state.landing[action]]
        open_lines = sum(not line & state.discs[after.seat] for line in lines)
        return is_safe, threatens_twice, open_lines

    return max(view.legal_actions, key=merit)


def winning_columns(state: State, seat: int) -> list[str]:
    """Where a disc of `seat` would finish a line. Lines and discs are bitboards."""
    missing = ~state.discs[seat]
    return [
        action
        for action, cell in state.landing.items()
        if 1 << cell in [line & missing for line in state.lines.through[cell]]
    ]
