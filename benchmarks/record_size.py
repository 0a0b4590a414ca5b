"""Bytes per stored game, for matches of several lengths between house bots."""

import games
from bots import house
from bots.match import MatchSpec, Player
from bots.referee import Referee
from games import records

LENGTHS = (1, 12, 60, 240)
TABLE = ("expert", "guide", "starter", "search")


def row(referee: Referee, game: games.Game) -> str:
    players = [
        Player(f"student{number:02}/{name}@12", house.submission(game, name))
        for number, name in enumerate(TABLE[: game.ladder_players], 1)
    ]
    spec = MatchSpec(game.name, game.ladder_options, players, max(LENGTHS), b"sizes", match=123456)
    played = [result.record for result in referee.play(spec).games]
    sizes = [len(records.to_lines(played))]
    for length in LENGTHS:
        matches = [played[start : start + length] for start in range(0, len(played), length)]
        sizes.append(sum(len(records.pack(match)) for match in matches))
    return f"| {game.title} | " + " | ".join(f"{size / len(played):,.0f}" for size in sizes) + " |"


def main() -> None:
    print("| Bytes a game | As JSON | " + " | ".join(f"Match of {n}" for n in LENGTHS) + " |")
    print("|---" * (2 + len(LENGTHS)) + "|")
    with Referee() as referee:
        for name in ("no-thanks", "menorah"):
            print(row(referee, games.get(name)))


if __name__ == "__main__":
    main()
