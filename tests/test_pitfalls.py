"""What has gone wrong at other arenas. `./run test -m pitfall` runs the tests against it."""

import re
from pathlib import Path

PITFALLS = {
    "print read as a move",
    "log blocked on a full pipe",
    "endless output held up the queue",
    "zip of the enclosing folder",
    "failed to start",
    "busy host timed out a bot",
    "processes left behind",
    "game that never started",
    "bot read secrets",
    "bots were given the seed",
    "helper bots fed a leader",
    "killed worker",
    "result sent twice",
    "late result of an old upload",
    "same code, different rank",
    "better seat",
    "leader starved",
    "mixed table sizes",
    "broken bot took most games",
    "quota missed pending requests",
    "which upload played",
    "local games in the viewer",
    "site-wide freeze",
    "logs grew without bound",
    "privileged container",
}


def test_each_pitfall_has_a_test_and_each_mark_names_a_pitfall():
    sources = [path.read_text() for path in Path(__file__).parent.rglob("test_*.py")]
    marked = {name for text in sources for name in re.findall(r'mark\.pitfall\("(.+?)"\)', text)}
    assert marked == PITFALLS
