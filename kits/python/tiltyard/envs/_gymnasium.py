"""Gymnasium's environment: one seat against a stock bot."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._table import METADATA, OVER, AtTable, Table, checked_seed, illegal


class SeatEnv(AtTable, gymnasium.Env[NDArray[np.float32], Any]):
    """One seat against a stock bot. Each ``info`` holds the ``action_mask``."""

    metadata = METADATA

    def __init__(
        self,
        game: str,
        opponent: str = "stock:random",
        *,
        seat: str | int | None = None,
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        super().__init__(game, opponent, seat=seat, render_mode=render_mode, **options)
        table = Table(game, options, str(opponent), seat)
        self._sit(table, render_mode)
        self.observation_space = table.observation_space(table.learner)
        self.action_space = table.action_space(table.learner)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Start a match. A seed is that match's, and decides those of later ones."""
        seed = checked_seed(seed)
        super().reset(seed=seed)
        self._table.reset(seed, self.np_random)
        return self._show()

    def step(self, action: Any) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        """Act, and play on to this seat's next turn."""
        table = self._table
        if table.seat == OVER:
            raise gymnasium.error.ResetNeeded("no episode is under way: call reset")
        table.arrays[table.learner].choose(action)
        stepped = table.step()
        observation, info = self._show()
        if stepped.illegal:
            info |= illegal()
        if table.seat == OVER:
            info |= table.result(table.learner)
        reward = stepped.second_reward if table.learner else stepped.first_reward
        return observation, reward, table.seat == OVER, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return the mask as one array, part after part, as sb3-contrib's ``MaskablePPO`` asks for it."""
        return np.hstack(self._table.observe(self._table.learner)["action_mask"]).astype(bool)

    def _show(self) -> tuple[NDArray[np.float32], dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        info = self._table.observe(self._table.learner)
        return info.pop("observation"), info
