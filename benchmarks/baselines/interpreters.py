"""A new interpreter for each bot and game, with lines of JSON between them, and no sandbox."""

import contextlib
import json
import subprocess
import sys

from benchmarks.baselines.observations import observe
from games import State

_LOOP = """
import json, sys, types
for line in sys.stdin:
    print(act(types.SimpleNamespace(**json.loads(line))), flush=True)
"""


def play(state: State, sources: list[str]) -> None:
    with contextlib.ExitStack() as cleanup:
        bots = [
            cleanup.enter_context(
                subprocess.Popen(
                    [sys.executable, "-c", source + _LOOP],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                )
            )
            for source in sources
        ]
        while (view := observe(state))["legal_actions"]:
            bot = bots[state.seat]
            assert bot.stdin is not None and bot.stdout is not None
            print(json.dumps(view), file=bot.stdin, flush=True)
            state.apply(bot.stdout.readline().strip())
