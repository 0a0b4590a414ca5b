"""No Thanks!, by Thorsten Gimmler."""

from pathlib import Path

from games import Game, Integer, IntegerSet
from games.no_thanks.cards import CARDS, DECK_SIZE, added_points, points
from games.no_thanks.state import Move, State, View

__all__ = ["CARDS", "GAME", "Move", "State", "View", "added_points", "points"]

GAME = Game(
    name="no-thanks",
    title="No Thanks!",
    designer="Thorsten Gimmler",
    summary="Take the card and its points, or pay a chip to pass it on. The lowest score wins.",
    players=range(3, 8),
    ladder_players=4,
    # A bot that does well on a deck tends to do so from any seat, so replaying one tells little.
    dealing="fresh",
    options=(
        Integer(
            name="chips",
            help="Chips per player. By default 11, or 9 with six players and 7 with seven.",
            low=1,
            high=55,
        ),
        IntegerSet(
            name="removed",
            help="Cards that everyone knows to be out. The rest of the nine are removed unseen.",
            low=CARDS[0],
            high=CARDS[-1],
            most=len(CARDS) - DECK_SIZE,
        ),
        Integer(
            name="play_to",
            help="Play rounds until a total is above this, 100 rounds at most. By default, one.",
            low=0,
            high=1_000_000,
        ),
    ),
    table_defaults=lambda players: {"chips": {6: 9, 7: 7}.get(players, 11)},
    state=State,
    view=View,
    rules_file=Path(__file__).with_name("rules.md"),
    drawing="games.no_thanks.drawing:NoThanksDrawing",
    encoding="games.no_thanks.encoding:NoThanksEncoding",
)
