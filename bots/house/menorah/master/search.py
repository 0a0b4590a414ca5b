"""How hard the Menorah master looks ahead."""

HORIZON = 3  # Turns.
FUTURES = 72
LEAST_CHANCE = 0.01
WORK = 50_000
