"""Takes the attack that does most damage."""

from tiltyard import Turn


def act(turn: Turn) -> object:
    if turn.view["round"] == 0:
        return turn.rng.choice(turn.legal)
    damage = turn.setup["damage"][turn.view["you"]["active"]][turn.view["rival"]["active"]]
    return max(turn.legal, key=lambda action: damage.get(action, 0))
