"""How hard the No Thanks! master looks ahead."""

HORIZON = 7  # Cards.
FUTURES = 64
LEAST_CHANCE = 0.0001
WORK = 80_000
