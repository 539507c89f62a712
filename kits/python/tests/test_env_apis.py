"""Each library's own checks, on every environment."""

from __future__ import annotations

import copy
import pickle
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test
from tiltyard import envs

AT_ONCE = [
    ("pokemon", {}),
    ("boss", {}),
    ("boss", {"mode": "free"}),
    ("pacman", {}),
    ("pacman", {"ghost": "red"}),
]
ALL = [("checkers", {}), ("checkers", {"rules": "ece141", "opening": "ballot"}), ("torch", {}), *AT_ONCE]

# Any other warning fails. These are advice on style, but for the first: some checks ignore masks.
EXPECTED = [
    "an illegal action",
    "We recommend agents to be named",
    "Action space for each agent probably",
    "Action mask is not a NumPy array",
    "Action mask numpy array is all zeros",
    "Agents have different action space sizes",
    "Agents have different observation space sizes",
    "The class of action spaces is different",
]
pytestmark = pytest.mark.filterwarnings("error", *(f"ignore:{warning}" for warning in EXPECTED))


@pytest.mark.parametrize(("game", "options"), ALL)
def test_aec(game: str, options: dict[str, Any]) -> None:
    api_test(envs.aec(game, **options), num_cycles=300)
    seed_test(lambda: envs.aec(game, **options), num_cycles=100)


@pytest.mark.parametrize(("game", "options"), AT_ONCE)
def test_parallel(game: str, options: dict[str, Any]) -> None:
    parallel_api_test(envs.parallel(game, **options), num_cycles=300)
    parallel_seed_test(lambda: envs.parallel(game, **options), num_cycles=100)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(("game", "options"), ALL)
def test_gymnasium(game: str, options: dict[str, Any], seat: int) -> None:
    check_env(envs.gym(game, seat=seat, **options))


def test_a_seed_decides_later_episodes_and_they_differ() -> None:
    def starts(seed: int) -> list[bytes]:
        env = envs.parallel("boss")
        return [env.reset(seed=one)[0]["boss"]["observation"].tobytes() for one in (seed, None, None)]

    assert starts(1) == starts(1)
    assert len({*starts(1), *starts(2)}) == 6


@pytest.mark.parametrize("make", [envs.aec, envs.parallel, envs.gym])
def test_a_copy_has_the_same_options(make: Any) -> None:
    env = make("pacman", ghost="red", render_mode="ansi")
    for other in copy.deepcopy(env), pickle.loads(pickle.dumps(env)):
        assert data_equivalence(other.reset(seed=1), env.reset(seed=1))
        assert other.render() == env.render()
        assert getattr(other, "action_spaces", None) == getattr(env, "action_spaces", None)


def test_gymnasium_makes_vectors_of_them() -> None:
    vector = gymnasium.make_vec("tiltyard.envs:Tiltyard-v0", 3, game="pokemon", opponent="stock:counter")
    _, info = vector.reset(seed=1)
    ended = 0
    for _ in range(40):
        observations, _, over, _, info = vector.step(info["action_mask"].argmax(1))
        ended += over.sum()
    assert observations.shape == (3, 61) and ended >= 3


@pytest.mark.parametrize(("game", "size"), [("checkers", 160), ("torch", 51)])
def test_the_flat_mask_is_the_one_in_info(game: str, size: int) -> None:
    env = envs.gym(game)
    mask = env.reset(seed=1)[1]["action_mask"]
    assert env.action_masks().shape == (size,)
    assert env.action_masks().tolist() == np.array(np.hstack(mask), bool).tolist()
