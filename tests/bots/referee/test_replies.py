"""Fuzzes the referee's reader of replies, alone and behind a real pipe."""

import json

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from bots import protocol
from bots.match import Limits
from bots.referee import failures
from games.records import replay
from tests.bots.referee.matches import STEADY, bot, faults, spec

TEXT = st.text(st.characters(exclude_categories=()) | st.sampled_from("\0\x1b\ud800\n"))
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner),
    max_leaves=6,
)
PROBLEMS = st.fixed_dictionaries(
    {
        "type": st.just("problem"),
        "cause": st.sampled_from(["exception", "answer", "memory", "cpu"]),
    },
    optional={
        **dict.fromkeys(["message", "exception", "traceback", "module", "answer"], TEXT),
        "file": st.just("bot.py") | TEXT,
        "line": st.integers() | st.just(10**30),
    },
)
WELL_FORMED = (PROBLEMS | JSON | st.integers(65530, 65540)).map(lambda v: json.dumps(v).encode())


@st.composite
def damaged(draw):
    line = draw(WELL_FORMED)
    at = draw(st.integers(0, len(line)))
    return line[:at] + draw(st.binary(max_size=3)) + line[at + draw(st.integers(0, 3)) :]


LINES = WELL_FORMED | damaged() | st.binary()


@settings(max_examples=300)
@given(LINES)
def test_any_line_gives_a_failure_that_is_safe_to_store(line):
    failure = failures.describe(protocol.read_reply(line), "act", 0, bot(STEADY), Limits())
    stored = msgspec.msgpack.encode(failure)
    texts = [value for value in msgspec.msgpack.decode(stored).values() if isinstance(value, str)]
    assert not {"\0", "\x1b"} & set("".join(texts))
    assert failure.kind != "timeout"
    assert failure.file in (None, "bot.py")
    assert 0 <= (failure.line or 0) < 2**31


@settings(max_examples=25)
@given(st.lists(LINES, min_size=1, max_size=3), st.sampled_from(["load", "act", "game_over"]))
def test_any_lines_on_the_pipe_cost_only_their_sender(referee, lines, stage):
    sent = b"\n".join([*lines, b""])
    write = f"import os\ndef write(*_): os.write(4, {sent!r})"
    hook = "write()" if stage == "load" else f"{stage} = write"
    result = referee.play(spec((STEADY, write, hook), games=2))
    assert faults(result)[1:] == [{}, {}]
    assert all(replay(game.record).is_over for game in result.games)
