"""Plays many games at once on the real rules, so that the network judges whole batches."""

import random
from array import array
from collections import defaultdict

import numpy as np

from tuning.course import Course
from tuning.network import Array, Decisions, Network

TRACE = 0.85
"""How far a decision's credit reaches into the rest of the game (λ in advantage estimation)."""


class PracticeGame:
    def __init__(self, course: Course, rng: random.Random) -> None:
        players, options = course.table(rng)
        self.state = course.game.start(players, options, rng.randbytes(16))
        self.lineup = course.lineup(players, rng)
        self.observer = course.observer(self.state.view(0))
        self.lead_scale = course.lead_scale(self.state.options)
        self.rows: defaultdict[int, list[int]] = defaultdict(list)
        """For each of the network's seats, the rows of its decisions."""

    def advance(self) -> tuple[list[float], dict[int, str]] | None:
        """Play on until the network has a decision, or the game ends."""
        state = self.state
        while not state.is_over:
            view = state.view(state.seat)
            if len(view.legal_actions) == 1:
                state.step(view.legal_actions[0])
            elif act := self.lineup[state.seat]:
                state.apply(act(view))
            else:
                return self.observer.consider(view)
        return None

    def win(self, seat: int) -> float:
        ranks = self.state.ranks()
        return (ranks[seat] == 1) / ranks.count(1)

    def reward(self, seat: int, lead_weight: float) -> float:
        """Winning, plus the share of rivals beaten (which is what Elo counts), plus the lead.

        The lead is not the aim, but it is less noisy, and so it speeds up early learning.
        """
        state = self.state
        scores = [-score if state.lower_is_better else score for score in state.scores()]
        mine = scores.pop(seat)
        beaten = sum((mine > score) + (mine == score) / 2 for score in scores) / len(scores)
        lead = (mine - sum(scores) / len(scores)) / self.lead_scale
        return self.win(seat) + beaten - 1 + lead_weight * max(-2.0, min(2.0, lead))


def practise(
    course: Course, network: Network, games: int, lead_weight: float, rng: random.Random
) -> tuple[Decisions, float]:
    """The network's decisions, and its wins as a multiple of its fair share when it sat alone."""
    tables = [PracticeGame(course, rng) for _ in range(games)]
    lots = np.random.default_rng(rng.getrandbits(64))
    steps = []
    row, playing = 0, tables
    while waiting := [(table, asked) for table in playing if (asked := table.advance())]:
        flat, allowed = array("f"), np.zeros((len(waiting), course.slots), bool)
        offered = []
        for index, (_, (inputs, choices)) in enumerate(waiting):
            flat.fromlist(inputs)
            offered += [index * course.slots + slot for slot in choices]
        allowed.flat[offered] = True
        features = np.frombuffer(flat, np.float32).reshape(len(waiting), -1)
        chances, values = network.judge(features, allowed)
        slots = (chances / lots.exponential(size=chances.shape)).argmax(axis=1)
        steps.append((features, allowed, slots, chances[np.arange(len(slots)), slots], values))
        for (table, (_, choices)), slot in zip(waiting, slots.tolist(), strict=True):
            table.rows[table.state.seat].append(row)
            table.state.step(choices[slot])
            row += 1
        playing = [table for table, _ in waiting]

    features, allowed, slots, chances, values = map(np.concatenate, zip(*steps, strict=True))
    advantages = _advantages(tables, values.tolist(), lead_weight)
    scaled = (advantages - advantages.mean()) / advantages.std()
    alone = [table for table in tables if table.lineup.count(None) == 1]
    wins = sum(table.win(table.lineup.index(None)) * table.state.players for table in alone)
    decisions = Decisions(features, allowed, slots, chances, scaled, advantages + values)
    return decisions, wins / max(1, len(alone))


def _advantages(tables: list[PracticeGame], values: list[float], lead_weight: float) -> Array:
    advantages = [0.0] * len(values)
    for table in tables:
        for seat, rows in table.rows.items():
            following, advantage = table.reward(seat, lead_weight), 0.0
            for row in reversed(rows):
                advantages[row] = advantage = following - values[row] + TRACE * advantage
                following = values[row]
    return np.array(advantages, np.float32)
