"""Which judge values a game's positions, for reviews and for the chances in a replay."""

from functools import cache
from pkgutil import resolve_name

from games import Game
from games.judging import Judge

__all__ = ["judge_of"]

# By the module of a game's view, so that a plug-in with a built-in game's name is not mistaken.
_TRAINED = {
    "games.no_thanks.state": "bots.judges.no_thanks:NoThanksJudge",
    "games.menorah.view": "bots.judges.menorah:MenorahJudge",
}
_ANY_GAME = "bots.judges.playouts:PlayoutJudge"


@cache
def judge_of(game: Game) -> Judge:
    judge: Judge = resolve_name(game.judge or _TRAINED.get(game.view.__module__, _ANY_GAME))(game)
    return judge
