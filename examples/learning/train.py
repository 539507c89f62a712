"""Train a checkers policy against stock:random by actor-critic, and write it out as a bot.

python train.py mybot
tiltyard match checkers mybot stock:random --games 100
"""

from __future__ import annotations

import argparse
import shutil
from pathlib import Path

import numpy as np
from bot import Array, think
from tiltyard import envs

GAMES = 64  # played side by side, so that the network sees their positions in one batch
STEPS = 8  # that each game takes between two updates
HIDDEN = 64
RATE = 0.003
TRACE = 0.8  # how far an advantage trusts later rewards over the critic


def train(seed: int, updates: int) -> dict[str, Array]:
    rng = np.random.default_rng(seed)
    games = [envs.gym("checkers", "stock:random", seat=number % 2) for number in range(GAMES)]
    starts = [game.reset(seed=int(rng.integers(2**63))) for game in games]
    boards = np.array([board.ravel() for board, _ in starts])
    masks = np.array([info["action_mask"] for _, info in starts])

    weights = {
        "hidden": rng.standard_normal((boards.shape[1], HIDDEN), np.float32) * np.float32(0.1),
        "policy": np.zeros((HIDDEN, masks.shape[1]), np.float32),
        "value": np.zeros(HIDDEN, np.float32),
    }
    squares = {name: np.zeros_like(array) for name, array in weights.items()}
    scores: list[float] = []

    for update in range(1, updates + 1):
        # Play, drawing each action from the policy.
        steps = []
        rewards, going = np.zeros((STEPS, GAMES), np.float32), np.ones((STEPS, GAMES), np.float32)
        for step in range(STEPS):
            hidden, logits = think(weights, boards, masks)
            chances = np.exp(logits - logits.max(1, keepdims=True))
            chances /= chances.sum(1, keepdims=True)
            totals = chances.cumsum(1)
            actions = (totals > rng.random((GAMES, 1)) * totals[:, -1:]).argmax(1)
            steps.append((boards.copy(), hidden, chances, actions))
            for number, game in enumerate(games):
                board, rewards[step, number], over, _, info = game.step(actions[number])
                if over:
                    going[step, number] = 0
                    scores.append(info["score"])
                    board, info = game.reset()
                boards[number], masks[number] = board.ravel(), info["action_mask"]
        seen, hidden, chances, actions = map(np.concatenate, zip(*steps))

        # How much better each action turned out than the critic expected.
        values = np.vstack([hidden, think(weights, boards, masks)[0]]) @ weights["value"]
        surprises = rewards + going * values[GAMES:].reshape(STEPS, -1) - values[:-GAMES].reshape(STEPS, -1)
        for step in reversed(range(STEPS - 1)):
            surprises[step] += TRACE * going[step] * surprises[step + 1]
        advantages = surprises.ravel()

        # Make such actions likelier and the critic less surprised, by back-propagation and RMSProp.
        chances[np.arange(len(actions)), actions] -= 1
        for_logits = -chances * advantages[:, None]
        for_hidden = for_logits @ weights["policy"].T + np.outer(advantages, weights["value"])
        slopes = {
            "hidden": seen.T @ (for_hidden * (hidden > 0)),
            "policy": hidden.T @ for_logits,
            "value": hidden.T @ advantages,
        }
        for name, slope in slopes.items():
            squares[name] += max(0.01, 1 / update) * (slope**2 - squares[name])
            weights[name] += RATE * slope / np.sqrt(squares[name] + 1e-4)

        if update % 200 == 0:
            print(f"update {update}: scored {np.mean(scores):.0%} in {len(scores)} games")
            scores.clear()
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description="Train a checkers bot.")
    parser.add_argument("folder", type=Path, help="where the bot goes")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--updates", type=int, default=3000)
    arguments = parser.parse_args()

    arguments.folder.mkdir(parents=True, exist_ok=True)
    if not (arguments.folder / "bot.py").exists():
        shutil.copy(Path(__file__).with_name("bot.py"), arguments.folder)
    weights = train(arguments.seed, arguments.updates)
    np.savez(arguments.folder / "weights.npz", hidden=weights["hidden"], policy=weights["policy"])


if __name__ == "__main__":
    main()
