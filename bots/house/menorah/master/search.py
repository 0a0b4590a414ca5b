"""How hard the Menorah master looks ahead."""

HORIZON = 3  # Turns.
FUTURES = 88
LEAST_CHANCE = 0.01
WORK = 55_000
