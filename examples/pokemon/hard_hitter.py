"""Hits as hard as it can, but keeps its one big move until that is needed for a knock-out."""

from tiltyard import Turn


def act(turn: Turn) -> object:
    if turn.view["round"] == 0:
        return turn.rng.choice(turn.legal)
    you, rival = turn.view["you"], turn.view["rival"]
    damage = turn.setup["damage"][you["active"]][rival["active"]]
    health = rival["pokemon"][rival["active"]]["hp"]
    attacks = sorted((action for action in turn.legal if action in damage), key=damage.get)
    knock_outs = [action for action in attacks if damage[action] >= health]
    if knock_outs:
        turn.note("going for the knock-out")
        return knock_outs[0]
    return ([action for action in attacks if action != "move-3"] or attacks)[-1]
