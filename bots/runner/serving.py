"""The runner's loop."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
import numpy.random

import games
from bots import protocol
from bots.runner import databases, imitation, loading, packages, problems, surroundings
from bots.runner.alarms import Alarms
from bots.runner.own_code import OwnCode
from games.wire import view_decoder
from sandbox.contracts import Channel

_SEED_GENERATOR = random.Random.seed
# Made once in the fork server, and not in each seat's process.
_decode_setup = msgspec.msgpack.Decoder(protocol.Setup).decode


def serve(channel: Channel, readable: Sequence[Path]) -> None:
    setup = _decode_setup(channel.receive())
    decode = view_decoder(games.get(setup.game, setup.rules))
    output = surroundings.prepare()
    reporter = problems.Reporter()
    own = OwnCode(setup.entry)
    _fit_to_mode(setup, own, readable)
    alarms = Alarms(own)
    late, is_check = alarms.late, setup.is_check
    seed = int.from_bytes(setup.seed)
    _seed_everything(seed - 1 - setup.first_game)
    receive, send = channel.receive, channel.send
    packages.ask_when_imported(setup.awaited, channel)
    send(protocol.PREPARED)

    receive()
    try:
        act, game_over = loading.load(own)
    except BaseException as error:
        problem = reporter.describe(error)
        output.finish()
        send(protocol.reply_line(problem))
        receive()  # The referee ends this process.
        return
    output.finish()
    send(protocol.reply_line(protocol.Ready(wants_game_over=game_over is not None)))

    ticket, step, number = 0, protocol.TICKET_STEP, -1
    history: list[Any] = []
    while True:
        request = receive()
        ticket += step
        try:
            if request[0] == protocol.TAKE_BACK:
                del history[-int.from_bytes(request[1:5]) :]
                request = request[5:]
            view = decode(request)
            if view.game_number != number:
                number, history = view.game_number, []
                # Afresh for each game, so that one game's luck does not depend on the last's.
                random.seed(seed + number)
            history += view.history
            # Copies, since the bot may change what it is given.
            view.history, legal = history[:], view.legal_actions[:]
            index = 0
            if late:
                raise late.pop()
            if legal:
                answer = act(view)
                if type(answer) is str and answer in legal:
                    index = legal.index(answer)
                else:
                    index = _find(answer, legal)
            elif game_over:
                game_over(view)
            line = b"%d\n" % (ticket + index)
        except BaseException as error:
            line = protocol.reply_line(reporter.describe(error))
        if output.is_used:
            output.finish()
        send(line)
        if is_check:
            alarms.let_ring()


def _fit_to_mode(setup: protocol.Setup, own: OwnCode, readable: Sequence[Path]) -> None:
    # In any other match without a sandbox, a bot keeps all of its user's rights.
    if setup.mode != "plain" or setup.is_check:
        databases.read_from_memory(own)
    if setup.mode == "plain" and setup.is_check:
        imitation.begin(own, readable)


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

    # Given no seed, random.Random() and random.seed() would turn to the system's entropy.
    def seed_generator(generator: random.Random, a: Any = None, version: int = 2) -> None:
        _SEED_GENERATOR(generator, entropy.getrandbits(256) if a is None else a, version)

    random.Random.seed = seed_generator  # type: ignore[method-assign, assignment]
    vars(random)["seed"] = vars(random)["_inst"].seed
