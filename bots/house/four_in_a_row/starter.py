"""A Four in a Row bot to start from. Line up four discs before your rival does."""

import random

from games.four_in_a_row import View


def act(view: View) -> str:
    """Called when you have a choice. Return a column, such as "3".

    view.legal_actions       the columns with room: "0" is on the left
    view.board[row][column]  a seat or None: row 0 is the top
    view.seat                your seat, 0 or 1
    view.sample()            the game as it stands, to try moves in
    """
    for action in view.legal_actions:
        state = view.sample()
        state.apply(action)
        if state.winner == view.seat:
            return action

    # Ideas, from easy to hard. What you print() goes to your own log.
    # 1. More lines pass through the middle than through the sides.
    # 2. Try your rival's replies too, and avoid a move after which one of them wins.
    # 3. Look several moves ahead with minimax, and prune it with alpha-beta.
    return random.choice(view.legal_actions)
