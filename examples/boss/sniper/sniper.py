"""A boss only, as its bot.toml says. It follows the rocket, and saves its shots until it is above it."""

from tiltyard import Turn


def act(turn: Turn) -> object:
    gap = turn.view["rocket"]["x"] - turn.view["boss"]["x"]
    return {"dx": gap, "fire": abs(gap) < 15}
