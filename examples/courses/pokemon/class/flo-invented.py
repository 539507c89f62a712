"""Never changes its Pokémon."""

from tiltyard import Turn


def act(turn: Turn) -> object:
    return turn.rng.choice([action for action in turn.legal if "change" not in action])
