"""The match that the referee's benchmarks play."""

from benchmarks.baselines.observations import BOTS
from bots.match import MatchSpec, Player
from bots.submission import Submission


def simple_match(game: str, games: int, seed: bytes, first_bot: str | None = None) -> MatchSpec:
    sources = [first_bot or BOTS[game][0], *BOTS[game][1:]]
    players = [
        Player(f"bot{index}", Submission({"bot.py": source.encode()}, "bot.py"))
        for index, source in enumerate(sources)
    ]
    return MatchSpec(game, {}, players, games, seed)
