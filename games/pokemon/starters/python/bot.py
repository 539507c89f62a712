"""A Pokémon bot. It gets out of a bad match-up, and otherwise hits as hard as it needs to."""

import tiltyard
from view import View, change, pick


def act(turn: tiltyard.Turn) -> str:
    """Called in each round. Returns one of the actions in turn.legal, such as "move-2"."""
    view = View(turn.view, turn.setup)
    if view.round == 0:
        return pick(view.you.named(turn.params["first"]))  # the parameters are in bot.toml

    mine, theirs = view.you.active, view.rival.active
    # A Pokémon that leaves is still hit in this round, so only a healthy one tries.
    if mine.weak_to == theirs.type and mine.hp >= turn.params["retreat_hp"]:
        for other in view.you.pokemon:
            if other.type == theirs.weak_to and change(other) in turn.legal:
                turn.note(f"{other.name} will do better")  # shown beside this turn in the viewer
                return change(other)

    def worth(action: str) -> int:
        # Damage beyond the rival's last HP is wasted.
        damage = min(view.damage(mine, theirs, action), theirs.hp)
        # Each Pokémon can use move-3 only once, so it is kept for when it makes a difference.
        cost: int = turn.params["thrift"] if action == "move-3" else 0
        return damage - cost

    actions: list[str] = turn.legal
    return max(actions, key=worth)


# Ideas to try next:
# - Defend, with "move-4", when the rival is likely to use its one move-3.
# - Compare speeds: a Pokémon that faints first never attacks.
# - Play random battles after each action in turn.fork(), and choose the action that wins most.


if __name__ == "__main__":
    # Run this file from your editor to watch a match. A breakpoint in `act` stops there.
    tiltyard.play("pokemon", against="stock:random")
