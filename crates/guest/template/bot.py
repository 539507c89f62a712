"""A bot for the game in game.py."""

import tiltyard


def act(turn: tiltyard.Turn) -> str:
    """Called on each of its turns, with the game's view. Returns one of the actions in turn.legal."""
    wanted = min(20, turn.setup["goal"] - turn.view["mine"])
    return "hold" if turn.view["at_stake"] >= wanted else "roll"
