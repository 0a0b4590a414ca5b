"""The PettingZoo environment."""

from collections.abc import Mapping
from typing import Any

from gymnasium import spaces
from gymnasium.utils.seeding import np_random
from pettingzoo import AECEnv

import games
from arena.lab.episodes import Episodes, Observation
from games.records import Record


class AllSeatsEnv(AECEnv):  # type: ignore[misc]  # PettingZoo does not publish its types.
    def __init__(self, game: games.Game, players: int, options: Mapping[str, Any] | None) -> None:
        self._episodes = episodes = Episodes(game, players, options)
        self._rng, _ = np_random()
        self.encoding = episodes.encoding
        self.metadata = {"name": game.name, "render_modes": [], "is_parallelizable": False}
        self.render_mode = None
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.observation_spaces = {agent: episodes.observation_space() for agent in self._seats}
        self.action_spaces = {agent: episodes.action_space() for agent in self._seats}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng, _ = np_random(int(seed))
        for _ in self._episodes.tries():
            self._episodes.start(self._rng)
            if not self._episodes.has_ended:
                break
        self.agents = self.possible_agents.copy()
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._report()

    def step(self, action: Any) -> None:
        if self._episodes.has_ended and self.agents:
            self._was_dead_step(action)
        else:
            self._episodes.play_number(action)
            self._report()
            # Only the last step has rewards, so there are no earlier ones to clear.
            self._accumulate_rewards()

    def observe(self, agent: str) -> Observation:
        return self._episodes.observation(self._seats[agent])

    def view(self, agent: str | None = None) -> games.View:
        """What a bot would be shown in that agent's seat. By default, the selected agent's."""
        return self._episodes.state.view(self._seats[agent or self.agent_selection])

    def record(self) -> Record:
        """The game so far."""
        return self._episodes.record(self.possible_agents)

    def _report(self) -> None:
        episodes, seats = self._episodes, self._seats.items()
        self.rewards = {agent: episodes.reward(seat) for agent, seat in seats}
        self.infos = {agent: episodes.info(seat) for agent, seat in seats}
        self.terminations = dict.fromkeys(self.agents, episodes.has_ended)
        self.agent_selection = self.agents[0 if episodes.has_ended else episodes.state.seat]
