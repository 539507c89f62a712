"""PettingZoo's two kinds of environment. The agents are the game's seats, by name."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
import pettingzoo
from gymnasium import spaces

from ._table import METADATA, OVER, AtTable, Table, checked_seed, illegal

ByAgent = dict[str, dict[str, Any]]
"""Each agent's observation, or its info."""


class _BothSeats(AtTable):
    def __init__(self, game: str, *, render_mode: str | None = None, **options: object) -> None:
        super().__init__(game, render_mode=render_mode, **options)
        table = Table(game, options)
        self._sit(table, render_mode)
        self.metadata = {**METADATA, "name": f"tiltyard_{table.game}_v0", "is_parallelizable": False}
        self.possible_agents = table.names[:]
        self._seats = {agent: seat for seat, agent in enumerate(table.names)}
        self.action_spaces = {agent: table.action_space(seat) for agent, seat in self._seats.items()}
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict(observation=table.observation_space(seat), action_mask=table.mask_space(seat))
            for agent, seat in self._seats.items()
        }
        self._rng = np.random.default_rng()
        self._begin(None)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """Return the space of an agent's ``observation`` and ``action_mask``."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return the space of an agent's actions."""
        return self.action_spaces[agent]

    def _begin(self, seed: int | None) -> None:
        seed = checked_seed(seed)
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self._table.reset(seed, self._rng)
        self.agents = self._table.names[:]


class AECEnv(_BothSeats, pettingzoo.AECEnv[str, dict[str, Any], Any]):
    """Seats act one at a time. Where they choose at once, neither sees the other's choice."""

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a match. A seed is that match's, and decides those of later ones."""
        self._begin(seed)
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        """Return what an agent sees. Its mask is all zeros unless it is to act."""
        seat = self._seats[agent]
        return self._table.observe(seat, seat != self._table.seat)

    def step(self, action: Any) -> None:
        """Act for ``agent_selection``. Once the match is over, each agent leaves with ``None``."""
        table, agent = self._table, self.agent_selection
        if table.seat == OVER:
            if not self.agents:
                raise RuntimeError("the episode is over: call reset")
            return self._was_dead_step(action)
        table.arrays[table.seat].choose(action)
        stepped, (first, second), earned = table.step(), table.names, self._cumulative_rewards
        self.rewards = rewards = {first: stepped.first_reward, second: stepped.second_reward}
        earned[agent] = 0.0
        earned[first] += rewards[first]
        earned[second] += rewards[second]
        self.infos[agent] = illegal() if stepped.illegal else {}
        if table.seat == OVER:
            self.terminations = dict.fromkeys(table.names, True)
            self.infos = {name: self.infos[name] | table.result(seat) for name, seat in self._seats.items()}
            self.agent_selection = second if agent == first else first
        else:
            self.agent_selection = table.names[table.seat]
        if self.render_mode == "human" and not stepped.pending:
            self.render()

    def _begin(self, seed: int | None) -> None:
        super()._begin(seed)
        self.agent_selection = self.agents[self._table.seat]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}


class ParallelEnv(_BothSeats, pettingzoo.ParallelEnv[str, dict[str, Any], Any]):
    """Seats act together. The action of one that sits out a step is ignored."""

    def __init__(self, game: str, *, render_mode: str | None = None, **options: object) -> None:
        super().__init__(game, render_mode=render_mode, **options)
        if not self._table.at_once:
            raise ValueError(
                f'the seats of {self._table.game} take turns: use envs.aec("{self._table.game}")'
            )

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ByAgent, ByAgent]:
        """Start a match. A seed is that match's, and decides those of later ones."""
        self._begin(seed)
        return self._show(), {agent: {} for agent in self.agents}

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[ByAgent, dict[str, float], dict[str, bool], dict[str, bool], ByAgent]:
        """Take an action from each agent, and play the step."""
        table, names = self._table, self._table.names
        if table.seat == OVER:
            raise RuntimeError("the episode is over: call reset")
        if not isinstance(actions, Mapping) or actions.keys() != self._seats.keys():
            raise ValueError(f"step takes a dict with an action for each of {names}, not {actions!r}")
        # All are checked before any is made.
        for agent, arrays in zip(names, table.arrays):
            arrays.choose(actions[agent])
        infos: ByAgent = {agent: {} for agent in names}
        while True:
            agent, stepped = names[table.seat], table.step()
            if stepped.illegal:
                infos[agent] = illegal()
            if not stepped.pending:
                break
        over = table.seat == OVER
        if over:
            self.agents = []
            infos = {agent: infos[agent] | table.result(seat) for agent, seat in self._seats.items()}
        rewards = dict(zip(names, (stepped.first_reward, stepped.second_reward)))
        return self._show(), rewards, dict.fromkeys(names, over), dict.fromkeys(names, False), infos

    def _show(self) -> ByAgent:
        if self.render_mode == "human":
            self.render()
        return {agent: self._table.observe(seat) for agent, seat in self._seats.items()}
