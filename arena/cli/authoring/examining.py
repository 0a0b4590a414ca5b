"""What a game must pass before it is installed: the conformance kit, its drawing and its bots."""

import random
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import games
from arena.cli.output import say
from arena.replays.frames import animation_json, animation_of
from bots import house
from bots.check import check_spec, verdict
from bots.match import limits_for
from bots.referee import Referee
from bots.submission import SubmissionError
from games import records
from games.conformance import ConformanceError, check_game, check_table
from games.drawing import drawing_of
from sandbox import SandboxError


class Failed(Exception):
    """The game is not fit to install. The message says why."""


def examine(name: str, root: Path, sandboxed: bool) -> games.Game:
    """The game, whose code lies in `root`. Raises `Failed`."""
    checking = partial(_checking, root)
    with checking(f"{name} loads"):
        game = games.get(name)
    with checking("Its rules conform"):
        check_game(game)
        if game.ladder_options:
            check_game(game, game.ladder_options, seeds=5)
        for options in _other_options(game):
            check_table(game, game.ladder_players, options, seed=0)
    for earlier in game.earlier_rules:
        with checking(f"Its rules {earlier.rules} still conform"):
            for players in earlier.players:
                check_table(earlier, players, None, seed=0)
    with checking("It can be drawn and played by hand"):
        for version in (game, *game.earlier_rules):
            for players in version.players:
                _check_drawing(version, players)
    with checking("Its house bots play without a fault"), Referee(sandboxed=sandboxed) as referee:
        _check_house_bots(game, referee)
    return game


def _other_options(game: games.Game) -> Iterator[games.Options]:
    """One at a time. Numbers stay near their defaults, since a large one can mean a long game."""
    for name, default in game.setup(game.ladder_players).items():
        values: Iterable[object] = ()
        match game.option(name):
            case games.Flag():
                values = [not default]
            case games.Choice(choices=choices):
                values = choices
            case games.Integer(low=low, high=high):
                values = [low, min(high, 2 * abs(default or low) + 1)]
        for value in values:
            with suppress(games.SetupError):
                game.start(game.ladder_players, {name: value}, b"")
                yield {name: value}


@contextmanager
def _checking(root: Path, claim: str) -> Iterator[None]:
    try:
        yield
    except SandboxError:
        raise
    except Exception as error:
        raise Failed(f"FAILED  {claim}\n\n{_explained(error, root)}\n") from None
    say(f"ok      {claim}")


def _explained(error: BaseException, root: Path) -> str:
    """With the lines of the game's own code that led to it."""
    if isinstance(error, games.SetupError) and error.__cause__:
        error = error.__cause__
    stack = traceback.extract_tb(error.__traceback__)
    frames = [frame for frame in stack if frame.filename.startswith(str(root))]
    is_worded = isinstance(error, Failed | ConformanceError | games.SetupError)
    last = [str(error)] if is_worded else traceback.format_exception_only(error)
    return "".join(traceback.format_list(frames) + last).rstrip()


def _check_drawing(game: games.Game, players: int) -> None:
    state, rng, drawing = game.start(players, None, b"drawing"), random.Random(0), drawing_of(game)
    while not state.is_over:
        legal = state.legal_actions()
        offered = [button.action for button in drawing.buttons(state.view(state.seat))]
        if sorted(offered) != sorted(legal):
            odd = ", ".join(sorted(set(offered) ^ set(legal))) or "one is there twice"
            raise Failed(f"buttons() must give one button for each legal action, but see: {odd}.")
        state.step(rng.choice(legal))
    record = records.record_of(game, state)
    animation_json(record)
    for seat in range(players):
        animation_of(record, seat)


def _check_house_bots(game: games.Game, referee: Referee) -> None:
    if game.house_folder and not game.house_folder.is_dir():
        raise Failed(f"Its house_folder, {game.house_folder}, is not there.")
    submissions = {}
    for name in house.names(game):
        try:
            submissions[name] = house.submission(game, name)
        except SubmissionError as error:
            raise Failed(f"The house bot {name} cannot be read: {error}") from None
    options = game.setup(game.ladder_players, game.ladder_options)
    for name, submission in submissions.items():
        spec = check_spec(game.name, game.ladder_players, options, limits_for(game), submission)
        if not (answer := verdict(referee.play(spec))).ok:
            raise Failed(f"The house bot {name}: {answer.message}")
