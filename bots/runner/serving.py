"""The runner's loop."""

import random
import sys
from collections.abc import Callable
from typing import Any

import msgspec
import numpy.random

import games
from bots import protocol
from bots.runner import loading, problems, surroundings
from games.wire import view_decoder
from sandbox.contracts import Channel


def serve(channel: Channel) -> None:
    setup = msgspec.msgpack.decode(channel.receive(), type=protocol.Setup)
    decode = view_decoder(games.get(setup.game))
    flush = surroundings.prepare()
    reporter = problems.Reporter()
    seed = int.from_bytes(setup.seed)
    _seed_everything(seed - 1 - setup.first_game)
    channel.send(protocol.PREPARED)
    channel.receive()
    try:
        act, game_over = loading.load(setup.entry)
    except BaseException as error:
        reply: protocol.Ready | protocol.Problem = reporter.describe(error)
    else:
        reply = protocol.Ready(wants_game_over=game_over is not None)
    flush()
    channel.send(protocol.reply_line(reply))
    if isinstance(reply, protocol.Problem):
        # The referee ends this process.
        channel.receive()
        sys.exit()

    receive, send = channel.receive, channel.send
    ticket, number = 0, -1
    history: list[Any] = []
    while True:
        request = receive()
        ticket += protocol.TICKET_STEP
        try:
            view = decode(request)
            if view.game_number != number:
                number, history = view.game_number, []
                # Afresh for each game, so that one game's luck does not depend on the last's.
                random.seed(seed + number)
            history += view.history
            view.history = history.copy()
            if legal := view.legal_actions.copy():
                answer = act(view)
                known = type(answer) is str and answer in legal
                line = b"%d\n" % (ticket + (legal.index(answer) if known else _find(answer, legal)))
            else:
                _call(game_over, view)
                line = b"%d\n" % ticket
        except BaseException as error:
            line = protocol.reply_line(reporter.describe(error))
        flush()
        send(line)


def _call(game_over: Callable[[Any], object] | None, view: games.View) -> None:
    if game_over is not None:
        game_over(view)


def _find(answer: object, legal: list[str]) -> int:
    if isinstance(answer, str) and games.normalise(answer) in legal:
        return legal.index(games.normalise(answer))
    raise problems.Mistake("answer", answer=repr(answer))


def _seed_everything(seed: int) -> None:
    random.seed(seed)
    entropy = random.Random(random.getrandbits(256))
    numpy.random.seed(entropy.getrandbits(32))
    # This is where default_rng() turns when it is given no seed.
    vars(numpy.random.bit_generator)["randbits"] = entropy.getrandbits
