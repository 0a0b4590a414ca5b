"""A Reversi bot to start from. End the game with more discs than your rival."""

from games.reversi import View


def act(view: View) -> str:
    """Called when you have a choice. Return a cell, such as "d3".

    view.legal_actions       the cells on which you may play: "a1" is the top left
    view.board[row][column]  a seat or None: row 0 is the top
    view.seat                your seat: 0 is dark and 1 is light
    view.sample()            the game as it stands, to try moves in
    """

    def discs_after(action: str) -> int:
        state = view.sample()
        state.apply(action)
        return state.scores()[view.seat]

    # Ideas, from easy to hard. What you print() goes to your own log.
    # 1. A disc in a corner can never be turned, so a corner is worth many discs.
    # 2. A disc beside an empty corner lets your rival take that corner.
    # 3. Look several moves ahead with minimax, and prune it with alpha-beta.
    return max(view.legal_actions, key=discs_after)
