"""What users may get wrong."""

from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from conftest import Command
from gymnasium.utils.env_checker import data_equivalence
from tiltyard import envs


@pytest.mark.parametrize(
    ("make", "game", "arguments", "message"),
    [
        (envs.aec, "chekers", {}, 'did you mean "checkers"'),
        (envs.aec, "a\0b", {}, "there is no game"),
        (envs.aec, "critters", {}, "critters has no environment; these have: checkers, pokemon, torch, boss"),
        (envs.aec, "checkers", {"rule": "ece141"}, 'did you mean "rules"'),
        (envs.aec, "checkers", {"fen": "B:W1:B"}, "over before a learner's first turn .blue has no pieces"),
        (envs.aec, "checkers", {"render_mode": "rgb_array"}, 'render_mode is "ansi"'),
        (envs.aec, "pokemon", {"changes": 9}, "from 0 to 3"),
        (envs.aec, "pacman", {"maze": Path("absent.txt")}, "cannot read absent.txt"),
        (envs.aec, "torch", {"terrain": __file__}, "PNG"),
        (envs.parallel, "checkers", {}, "take turns: use envs.aec"),
        (envs.parallel, "torch", {}, "take turns: use envs.aec"),
        (envs.gym, "checkers", {"opponent": "mybot.py"}, "must be a stock bot"),
        (envs.gym, "checkers", {"opponent": "stock:gready"}, 'did you mean "greedy"'),
        (envs.gym, "checkers", {"opponent": "stock:alphabeta,depth=0"}, "from 1 to 20"),
        (envs.gym, "checkers", {"seat": 2}, "no seat.*blue, gold"),
        (envs.gym, "boss", {"opponent": "stock:evader", "seat": "boss"}, "plays only as boss"),
    ],
)
def test_bad_arguments_name_the_remedy(make: Any, game: str, arguments: dict[str, Any], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        make(game, **arguments)


@pytest.mark.parametrize("make", [envs.aec, envs.parallel, envs.gym])
@pytest.mark.parametrize("seed", [-1, 2**64, 1.5, "1"])
def test_a_bad_seed_is_refused(make: Any, seed: Any) -> None:
    with pytest.raises(ValueError, match="a seed is an integer"):
        make("pokemon").reset(seed=seed)


@pytest.mark.parametrize("game", ["checkers", "torch"])
@pytest.mark.parametrize(
    "action",
    [None, -1, 160, 2**70, 1.0, "9-13", "sixsix", [0], [0] * 7, [0, 5] * 3, [-1] * 6, np.zeros(6), {}],
)
def test_an_action_outside_the_space_raises_and_changes_nothing(game: str, action: Any) -> None:
    env = envs.aec(game)
    before = env.last()
    with pytest.raises(ValueError, match="not in the action space: an action is"):
        env.step(action)
    assert data_equivalence(env.last(), before, exact=True)


@pytest.mark.parametrize(
    "actions", [{"red": 0}, {"red": 0, "blue": 11}, {"red": 0, "blue": 0, "x": 0}, [0, 0]]
)
def test_one_bad_action_stops_a_whole_parallel_step(actions: Any) -> None:
    env = envs.parallel("pokemon")
    with pytest.raises(ValueError, match="action"):
        env.step(actions)
    seen = env.step({"red": 2, "blue": 1})[0]
    assert [seen[agent]["observation"][:3].argmax() for agent in env.agents] == [2, 1]


def test_an_illegal_move_forfeits_checkers(command: Command, tmp_path: Path) -> None:
    env = envs.gym("checkers", seat="gold")
    env.reset(seed=1)
    with pytest.warns(UserWarning, match="heed the action mask"):
        _, reward, over, _, info = env.step(0)
    assert (reward, over, info["illegal"], info["reason"]) == (-1, True, True, "gold forfeited")
    env.save_replay(tmp_path / "replay")
    command("replay", tmp_path / "replay", "--verify")


def test_an_illegal_choice_is_a_fault_in_pokemon() -> None:
    env = envs.parallel("pokemon")
    with pytest.warns(UserWarning, match="heed the action mask"):
        seen, _, over, _, infos = env.step({"red": 10, "blue": 1})
    assert infos == {"red": {"illegal": True}, "blue": {}} and not over["red"]
    assert seen["red"]["observation"][:3].tolist() == [1, 0, 0]


def test_calls_out_of_order_say_what_is_due(tmp_path: Path) -> None:
    gym, aec = envs.gym("pokemon"), envs.aec("pokemon")
    with pytest.raises(gymnasium.error.ResetNeeded):
        gym.step(0)
    for env in gym, aec:
        with pytest.raises(RuntimeError, match="only an episode that has ended"):
            env.save_replay(tmp_path / "replay")
    assert not (tmp_path / "replay").exists()
    for agent in aec.agent_iter():
        aec.step(None if aec.terminations[agent] else aec.observe(agent)["action_mask"].argmax())
    with pytest.raises(RuntimeError, match="call reset"):
        aec.step(0)


def test_a_missing_package_names_the_extra() -> None:
    words = [os.environ["TILTYARD_PYTHON"], "-c", "import tiltyard.envs"]
    complaint = subprocess.run(words, capture_output=True, text=True).stderr
    assert complaint.endswith('tiltyard.envs needs gymnasium: pip install "tiltyard[learn]"\n')


def test_an_unusable_cache_names_the_remedy() -> None:
    words = [sys.executable, "-c", "from tiltyard import envs; envs.aec('boss')"]
    done = subprocess.run(
        words, capture_output=True, text=True, env={**os.environ, "TILTYARD_CACHE": __file__}
    )
    assert "RuntimeError" in done.stderr and "set TILTYARD_CACHE" in done.stderr
