"""A plug-in in the states that a term can put it in. Its second rules give fewer chips."""

from dataclasses import replace
from pathlib import Path

from bots import house
from games import Integer, no_thanks

FIRST = replace(
    no_thanks.GAME,
    name="mended",
    title="Mended",
    ladder_players=3,
    house_folder=Path(house.__file__).with_name("any_game"),
)
SECOND = replace(
    FIRST,
    rules=2,
    options=(Integer(name="chips", help="Chips per player.", low=1, high=9), *FIRST.options[1:]),
    table_defaults=lambda players: {"chips": 5},
)
BOTH = replace(SECOND, earlier_rules=(FIRST,))
REWRITTEN = replace(BOTH, rules_file=Path(__file__).with_name("second_rules.md"))
CLOCKED = replace(FIRST, limits={"move_ms": 20_000})
