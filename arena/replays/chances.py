"""Each seat's chance of winning through a game, where the game's judge can tell."""

import games
from arena.replays.animation import Frame, Result
from bots.judges import judge_of
from games.records import Record, states


def chances_of(
    game: games.Game, record: Record, frames: list[Frame], result: Result | None
) -> list[list[float]]:
    """By frame and seat, or else empty. They rest on all that is hidden from the seats."""
    try:
        by_move = judge_of(game).chances(states(record, game))
    except games.SetupError:
        return []  # The game has no judge.
    if by_move is None:
        return []
    is_sound = all(len(row) == record.players and all(c >= 0 for c in row) for row in by_move)
    if not is_sound or len(by_move) != len(record.actions) + 1:
        raise ValueError(
            f"The judge of {game.title} must give a chance for each position and seat."
        )
    if result:
        by_move = [*by_move[:-1], [float(rank == 1) for rank in result.ranks]]
    return [_without_the_faulted(by_move[frame.move], frame.move, record) for frame in frames]


def _without_the_faulted(chances: list[float], move: int, record: Record) -> list[float]:
    """A judge knows nothing of faults, but a seat that has had one comes last."""
    out = {fault.seat for fault in record.faults if fault.action < move}
    is_in = [seat not in out or len(out) == record.players for seat in range(record.players)]
    left = [float(chance) * stays for chance, stays in zip(chances, is_in, strict=True)]
    shares = left if sum(left) else list(map(float, is_in))
    return [round(share / sum(shares), 3) for share in shares]
