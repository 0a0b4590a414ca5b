"""What lies in a bot's address space, and what it can carry from one process to the next."""

import hashlib
import os
from unittest import mock

import pytest

from bots import seating
from bots.referee import Referee
from bots.referee.referee import RUNNER
from games import get
from sandbox import host
from sandbox.forks import ForkServer
from tests.bots.referee.matches import STEADY, bot, faults, printed, spec

# It knows only the first half of each secret and a hash of the whole, or it would find its own.
SCANNER = """
import ctypes, hashlib, re
def game_over(view):
    found = set()
    for line in open("/proc/self/maps").readlines():
        span, rights = line.split()[:2]
        start, end = (int(part, 16) for part in span.split("-"))
        if rights == "rw-s":
            found.add("shared memory")
        for name, (half, digest) in WANTED.items() if rights.startswith("rw") else ():
            at = start
            while at := memmem(at, end - at, half, len(half)):
                if hashlib.blake2s(ctypes.string_at(at, min(32, end - at))).digest() == digest:
                    found.add(name)
                at += 1
    print(*sorted(found), sep=",")
memmem = ctypes.CDLL(None).memmem
memmem.restype = ctypes.c_void_p
memmem.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_char_p, ctypes.c_size_t]
"""


@pytest.mark.pitfall("bot read secrets")
@pytest.mark.pitfall("bots were given the seed")
@pytest.mark.skipif(host.best_mode() != "landlock", reason="the scanner needs to open /proc")
@pytest.mark.parametrize(
    ("without", "expected"), [([], "own source"), (["environment"], "environment,own source")]
)
def test_a_bots_memory_holds_no_secret_but_its_own(without, expected):
    names = "own source", "rival", "earlier bot", "environment", "seed"
    secrets = {name: os.urandom(16).hex().encode() for name in names}
    secrets["deal"] = seating.deal(secrets["seed"], get("no-thanks"), 3, {}, 0)
    secrets["dealer's key"] = hashlib.sha256(secrets["deal"]).digest()
    secrets["rival's seed"] = seating.bot_seed(secrets["seed"], 1)
    wanted = {name: (text[:16], hashlib.blake2s(text).digest()) for name, text in secrets.items()}

    def holding(name, *more):
        return (f"SECRET = {secrets[name]!r}", STEADY, *more)

    scanner = holding("own source", f"WANTED = {wanted!r}", SCANNER)
    # Landlock is off only so that the scanner can read its own map.
    launcher = ForkServer(RUNNER, without=["landlock", *without])
    with (
        mock.patch.dict(os.environ, CANARY_SECRET=secrets["environment"].decode()),
        Referee(launcher=launcher) as referee,
    ):
        referee.play(spec(holding("earlier bot")))
        result = referee.play(spec(scanner, holding("rival"), seed=secrets["seed"], time_ms=20_000))
    assert printed(result.players[0]).strip() == expected


@pytest.mark.pitfall("bots were given the seed")
def test_a_bots_own_seed_is_no_other_secret_and_does_not_give_the_deal(referee):
    teller = """
        import sys
        frame = sys._getframe()
        while "setup" not in frame.f_locals:
            frame = frame.f_back
        print(frame.f_locals["setup"].seed.hex())
    """
    seed, game = bytes(range(32)), get("no-thanks")
    result = referee.play(spec(*[(teller, STEADY)] * 3, games=3, seed=seed))
    given = {bytes.fromhex(printed(report)) for report in result.players}
    assert [len(own) for own in given] == [32] * 3

    def deals_of(match_seed):
        return [seating.deal(match_seed, game, 3, {}, number) for number in range(3)]

    def deck(deal):
        return game.start(3, {}, deal).shuffles[0]

    decks = [played.record.shuffles[0] for played in result.games]
    assert list(map(deck, deals_of(seed))) == decks
    secrets = [seed, *deals_of(seed)]
    keys = [hashlib.sha256(secret).digest() for secret in secrets]
    assert given.isdisjoint(secrets + keys)
    assert not any(deck(guess) in decks for own in given for guess in [own, *deals_of(own)])


def test_nothing_that_a_bot_changes_reaches_a_rival_or_the_next_match(confined):
    vandal = """
        import builtins, games.no_thanks, os, random
        print(hasattr(builtins, "LEFT"), "LEFT" in os.environ, sorted(os.listdir()))
        builtins.LEFT = os.environ["LEFT"] = "here"
        games.no_thanks.State.scores = lambda self: [0, 0, 0]
        def act(view):
            view.chips[view.seat] = 1000
            view.history.clear()
            return "take"
    """
    for _ in range(2):
        result = confined.play(spec(vandal, vandal, bot(STEADY, {"other.txt": ""})))
        assert [printed(report) for report in result.players[:2]] == [
            "False False ['bot.py']\n"
        ] * 2
        assert faults(result) == [{}] * 3
        assert sorted(result.games[0].record.scores)[:2] == [-11, -11]


@pytest.mark.pitfall("bot read secrets")
def test_no_process_meets_a_deal_twice(referee):
    witness = """
        import random
        seen = []
        def act(view): return view.legal_actions[0]
        def game_over(view):
            seen.append(view.game_number // 3)
            print(len(seen) == len(set(seen)))
    """
    result = referee.play(spec(witness, game="menorah", games=7))
    assert printed(result.players[0]).split() == ["True"] * 7
    decks = [tuple(game.record.shuffles[0]) for game in result.games]
    assert [decks.index(deck) for deck in decks] == [0, 0, 0, 3, 3, 3, 6]
