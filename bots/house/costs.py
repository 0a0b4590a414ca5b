"""What a house bot costs to run, for as long as nobody has measured it. It has no check."""

_CPU_PER_GAME = {"master": 0.25}
_USUAL_CPU_PER_GAME = 0.01
# Seconds a game, above which a house bot costs many times what the rest of its table does.
SLOW_CPU_PER_GAME = 0.025


def guessed_cpu_per_game(name: str) -> float:
    """In seconds."""
    return _CPU_PER_GAME.get(name, _USUAL_CPU_PER_GAME)


def is_slow(name: str) -> bool:
    """Such a bot plays where someone has chosen it, and never by default."""
    return guessed_cpu_per_game(name) > SLOW_CPU_PER_GAME
