"""The arrays are as docs/learning.md describes them. Trained bots depend on that."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from tiltyard import envs


def opened(mask: Any) -> Any:
    return [opened(part) for part in mask] if isinstance(mask, tuple) else mask.nonzero()[0].tolist()


def test_checkers() -> None:
    env = envs.aec("checkers", fen="B:W22,K29:B11,K1")
    seen = env.observe("blue")
    assert np.argwhere(seen["observation"]).tolist() == [[0, 7, 3], [2, 5, 2], [5, 2, 0], [7, 6, 1]]
    assert opened(seen["action_mask"]) == [2, 3, 42, 43]
    env.step(2)
    assert opened(env.observe("blue")["action_mask"]) == []
    assert env.observe("blue")["observation"][6, 7] == pytest.approx([0, 1, 0, 0, 1 / 80])


def test_every_route_of_a_capture_has_a_number_that_is_the_same_for_both_sides() -> None:
    victims = [6, 7, 8, 14, 15, 16, 22, 23, 24]
    blue = envs.aec("checkers", fen=f"B:W{','.join(map(str, victims))}:BK10")
    gold = envs.aec("checkers", fen=f"W:WK23:B{','.join(str(33 - square) for square in victims)}")
    assert data_equivalence(blue.observe("blue"), gold.observe("gold"))
    choices, endings = opened(blue.observe("blue")["action_mask"]), set()
    assert choices == [36, 37, 38, 39, *range(128, 140)]
    for choice in choices:
        for env in blue, gold:
            env.reset()
            env.step(choice)
        assert data_equivalence(blue.observe("blue"), gold.observe("gold"))
        endings.add(blue.observe("blue")["observation"].tobytes())
    assert len(endings) > 4


def test_pokemon() -> None:
    env = envs.parallel("pokemon")
    assert opened(env.reset()[0]["red"]["action_mask"]) == [0, 1, 2]
    env.step({"red": 1, "blue": 2})
    seen = env.step({"red": 7, "blue": 8})[0]
    red, blue = seen["red"]["observation"], seen["blue"]["observation"]
    assert red[:19].tolist() == [0, 1, 0, 1] + [1] * 5 + [1, 1, 1, 1, 0] + [1] * 5
    assert blue[:4] == pytest.approx([1, 0, 0, 2 / 3])
    assert (opened(red[19:30]), red[30:60].tolist(), red[60]) == ([7], blue[:30].tolist(), np.float32(2 / 37))
    assert opened(seen["red"]["action_mask"]) == [3, 4, 5, 8, 10]


def test_boss() -> None:
    env = envs.parallel("boss")
    start = env.reset(seed=1)[0]["rocket"]["observation"]
    seen = env.step({"rocket": 17, "boss": 0})[0]
    own, rivals = start[2] + 4 / 400, start[6] - 2 / 400
    head = [1 / 2000, rivals - own, own, 1, 0, 0, rivals, 1, 1, 0]
    bullet = [1, start[2] - rivals, 470 / 600]
    assert seen["rocket"]["observation"] == pytest.approx(head + bullet + [0] * 45, abs=1e-6)
    assert seen["boss"]["observation"][40:43] == pytest.approx(bullet, abs=1e-6)
    assert [len(opened(seen[agent]["action_mask"])) for agent in env.agents] == [9, 10]
    assert envs.gym("boss", "stock:dodger", mode="free").observation_space.shape == (334,)


def test_pacman() -> None:
    env = envs.parallel("pacman")
    assert opened(env.reset()[0]["ghosts"]["action_mask"]) == [[1, 3, 4], [1, 3, 4], [1, 3, 4], [1, 2, 3, 4]]
    for _ in range(3):
        seen, rewards, *_ = env.step({"pacman": 3, "ghosts": [4, 4, 4, 4]})
    planes = seen["pacman"]["observation"]
    assert planes[15, 12] == pytest.approx([0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 1, 3 / 1000, 0])
    assert (planes[0, 0, 0], planes[..., 1].sum(), opened(planes[5, 0, :11])) == (1, 112, [4, 10])
    assert opened(seen["ghosts"]["action_mask"]) == [[4]] * 4
    assert rewards == pytest.approx({"pacman": 2 / 115, "ghosts": -2 / 115})


def test_a_maze_gives_the_observation_its_shape(tmp_path: Path) -> None:
    starts = "pacman 1 1\norange 5 1\npink 5 1\nblue 5 1\nred 5 1\n"
    (tmp_path / "maze.txt").write_text(f"#######\n#-...-#\n#.###.#\n#.....#\n#######\n\n{starts}")
    assert envs.gym("pacman", maze=tmp_path / "maze.txt").reset()[0].shape == (5, 7, 14)


def test_torch() -> None:
    env = envs.gym("torch", "stock:idle", seat="red", render_mode="ansi")
    numbers, info = env.reset(seed=1)
    assert numbers.shape == (114,) and "flag B 100%" in env.render()
    assert numbers[:8] == pytest.approx([0, 1, 1, 1 / 12, 1 / 6, 1, 1 / 12, 1 / 6], abs=1e-6)
    assert numbers[69:72] == pytest.approx([11 / 12, 5 / 6, 1], abs=1e-6)
    assert opened(info["action_mask"]) == [list(range(12)), [0]] * 3
    assert env.step([6, 0, 0, 0, 0, 0])[0][6:8] == pytest.approx([1 / 12, 2 / 6], abs=1e-6)

    rewards, over = [], False
    while not over:
        # Walk to the flag until it is well within range, then stop and shell it.
        way = (numbers[3:5] - [11 / 12, 1 / 4]) * [1200, 600]
        numbers, reward, over, _, info = env.step([*((1, 1) if np.hypot(*way) < 190 else (2, 0)), 0, 0, 0, 0])
        rewards += [reward] * bool(reward)
    assert rewards == pytest.approx([0.05] * 20, abs=1e-5) and info["score"] == 1
