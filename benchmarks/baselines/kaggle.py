"""The same rules as a Kaggle environment, with bots in the same process and no sandbox."""

import importlib
import importlib.util
from collections.abc import Callable
from typing import Any

from benchmarks.baselines.observations import observe
from games import State

INSTALL = (
    "pip install --no-deps kaggle-environments==1.33.2 && "
    "pip install jsonschema requests termcolor pydantic flask"
)


def is_installed() -> bool:
    return importlib.util.find_spec("kaggle_environments") is not None


def play(state: State, sources: list[str]) -> None:
    kaggle = importlib.import_module("kaggle_environments")

    def interpreter(seats: list[Any], environment: Any) -> list[Any]:
        if not environment.done:
            state.apply(seats[state.seat].action)
        view = observe(state)
        for number, seat in enumerate(seats):
            is_next = number == state.seat
            seat.observation.view = view if is_next else {}
            seat.status = "DONE" if state.is_over else "ACTIVE" if is_next else "INACTIVE"
            seat.reward = state.scores()[number] if state.is_over else 0
        return seats

    specification = {
        "name": "arena",
        "agents": [len(sources)],
        "configuration": {"episodeSteps": 10_000},
        "observation": {"view": {"type": "object", "default": {}}},
        "action": {"type": "string", "default": ""},
        "reward": {"type": "integer", "default": 0},
    }
    parts = {"interpreter": interpreter, "renderer": repr, "html_renderer": str}
    environment = kaggle.make({"specification": specification, **parts})
    environment.run([_agent(source) for source in sources])
    if not state.is_over:
        raise RuntimeError(f"Kaggle did not finish the game: {environment.logs[-1]}")


def _agent(source: str) -> Callable[[Any], Any]:
    names: dict[str, Any] = {}
    exec(source, names)
    return lambda observation: names["act"](observation.view)
