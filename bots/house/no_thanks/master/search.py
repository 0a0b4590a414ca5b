"""How hard the No Thanks! master looks ahead."""

HORIZON = 7  # Cards.
FUTURES = 80
LEAST_CHANCE = 0.00001
WORK = 75_000
