"""An episode is the match that the referee would play, and a bot sees in it what a learner does."""

from __future__ import annotations

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from conftest import Command
from tiltyard import envs

EXAMPLE = Path(__file__).parents[3] / "examples/learning"

# It chooses by a checksum of all that it has seen, which it prints at the end.
BOT = """
import importlib.util, zlib
import numpy as np

checksum = 0

def choose(observation, mask):
    global checksum
    parts = mask if isinstance(mask, tuple) else [mask]
    for array in observation, *parts:
        checksum = zlib.crc32(repr(array.shape).encode() + array.tobytes(), checksum)
    choice = [part.nonzero()[0][(checksum >> 3 * at) % part.sum()] for at, part in enumerate(parts)]
    return choice if parts is mask else choice[0]

def on_start(turn):
    assert not importlib.util.find_spec("gymnasium") and not importlib.util.find_spec("pettingzoo")

def act(turn):
    game = turn.fork()
    seen = game.observe()
    return game.decode(choose(seen["observation"], seen["action_mask"]))

def on_end(scores):
    print("checksum", checksum)
"""


def read(replay: Path) -> Any:
    return json.loads(gzip.decompress(replay.read_bytes()))


@pytest.mark.parametrize(
    ("game", "seat", "opponent", "options"),
    [
        ("checkers", 0, "stock:alphabeta,depth=2", {}),
        ("checkers", 1, "stock:random", {"rules": "ece141", "opening": "ballot"}),
        ("pokemon", 0, "stock:random", {"changes": 1}),
        ("pokemon", 1, "stock:counter", {}),
        ("torch", 0, "stock:blitz", {}),
        ("torch", 1, "stock:blitz", {}),
        ("boss", 0, "stock:evader", {}),
        ("boss", 1, "stock:dodger", {"mode": "free"}),
        ("pacman", 0, "stock:classic", {}),
        ("pacman", 1, "stock:nearest", {}),
        ("pacman", 1, "stock:nearest", {"ghost": "pink"}),
    ],
)
def test_a_sandboxed_bot_plays_the_episode(
    game: str, seat: int, opponent: str, options: dict[str, Any], command: Command, tmp_path: Path
) -> None:
    policy: dict[str, Any] = {}
    exec(BOT, policy)
    env = envs.gym(game, opponent, seat=seat, **options)
    observation, info = env.reset(seed=7)
    earned, over = 0.0, False
    while not over:
        observation, reward, over, _, info = env.step(policy["choose"](observation, info["action_mask"]))
        earned += reward
    env.save_replay(tmp_path / "episode.replay")
    command("replay", tmp_path / "episode.replay", "--verify")

    (tmp_path / "learner.py").write_text(BOT)
    bots = [tmp_path / "learner.py", opponent][:: -1 if seat else 1]
    settings = [f"--set={key}={value}" for key, value in options.items()]
    command(
        "match", game, *bots, *settings, "--seed=7", "--turn-ms=1000", "--replay", tmp_path / "match.replay"
    )
    match, episode = read(tmp_path / "match.replay"), read(tmp_path / "episode.replay")

    assert match["protections"], "the bot was not confined"
    assert "".join(part["text"] for part in match["seats"][seat]["log"]) == f"checksum {policy['checksum']}\n"
    for key in "name", "actions", "result", "turns", "fault_count", "forfeit":
        assert [one[key] for one in episode["seats"]] == [one[key] for one in match["seats"]], key
    score, rivals = (match["seats"][one]["result"]["score"] for one in (seat, 1 - seat))
    assert (info["score"], info["reason"]) == (score, match["reason"])
    lead_at_start = (-1, 1)[seat] if game == "pacman" else 0
    assert earned == pytest.approx(score - rivals - lead_at_start)


@pytest.mark.parametrize("game", ["pokemon", "boss", "pacman"])
def test_both_pettingzoo_forms_play_the_same_match(game: str, command: Command, tmp_path: Path) -> None:
    def choose(seen: Any) -> Any:
        policy["checksum"] = 0
        return policy["choose"](seen["observation"], seen["action_mask"])

    policy: dict[str, Any] = {}
    exec(BOT, policy)
    aec, parallel = envs.aec(game), envs.parallel(game)
    owed = dict.fromkeys(aec.possible_agents, 0.0)

    aec.reset(seed=3)
    for agent in aec.agent_iter():
        seen, reward, over, _, _ = aec.last()
        owed[agent] += reward
        aec.step(None if over else choose(seen))
    aec.save_replay(tmp_path / "aec.replay")

    all_seen, _ = parallel.reset(seed=3)
    while parallel.agents:
        all_seen, rewards, _, _, _ = parallel.step({agent: choose(seen) for agent, seen in all_seen.items()})
        owed = {agent: owed[agent] - rewards[agent] for agent in owed}
    parallel.save_replay(tmp_path / "parallel.replay")

    assert read(tmp_path / "aec.replay") == read(tmp_path / "parallel.replay")
    assert list(owed.values()) == pytest.approx([0, 0])
    command("replay", tmp_path / "aec.replay", "--verify")


def test_a_fork_refuses_bad_choices_and_observes_to_the_end(command: Command, tmp_path: Path) -> None:
    (tmp_path / "searcher.py").write_text("""
def act(turn):
    game = turn.fork()
    if turn.number == 0:
        for choice in 0, 160, "9-13":
            try:
                game.decode(choice)
            except ValueError as error:
                turn.note(error)
        while not game.over:
            game.step(game.decode(game.observe()["action_mask"].argmax()))
        turn.note(game.observe()["action_mask"].sum())
    return turn.legal[0]
""")
    command("match", "checkers", tmp_path / "searcher.py", "stock:random", "--replay", tmp_path / "replay")
    assert read(tmp_path / "replay")["seats"][0]["notes"][0]["text"].splitlines() == [
        "the choice 0 is not legal here: heed the action mask",
        "160 is not in the action space: an action is an integer from 0 to 159",
        "'9-13' is not in the action space: an action is an integer from 0 to 159",
        "0",
    ]


def train(folder: Path, seed: int, updates: int) -> list[bytes]:
    words = [sys.executable, str(EXAMPLE / "train.py"), str(folder), f"--seed={seed}", f"--updates={updates}"]
    subprocess.run(words, check=True, env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"})
    with np.load(folder / "weights.npz") as weights:
        return [array.tobytes() for array in weights.values()]


def test_the_examples_training_follows_from_its_seed(tmp_path: Path) -> None:
    first = train(tmp_path / "first", seed=1, updates=20)
    assert train(tmp_path / "again", seed=1, updates=20) == first
    assert train(tmp_path / "other", seed=2, updates=20) != first


def test_the_trained_example_beats_random_in_the_sandbox(command: Command, tmp_path: Path) -> None:
    train(tmp_path / "bot", seed=1, updates=500)
    seats = []
    for seat, bots in enumerate([(tmp_path / "bot", "stock:random"), ("stock:random", tmp_path / "bot")]):
        seats += [
            match["seats"][seat] for match in command("match", "checkers", *bots, "--games=15", "--seed=1")
        ]
    assert not any(seat["forfeit"] for seat in seats)
    # A bot as good as random scores this less than once in a thousand.
    assert sum(seat["score"] for seat in seats) >= 24
