"""A species of critter. It roams, and hunts the species that it knows how to beat."""

import tiltyard
from view import DIRECTIONS, View, with_look

# Roar beats scratch, scratch beats pounce, and pounce beats roar. A Stone roars, and a Mouse scratches.
BEST_ATTACK = {"Stone": "pounce", "Mouse": "roar"}

# One bot steers the whole species, so it remembers each critter's heading by that critter's number.
headings: dict[int, str] = {}


def act(turn: tiltyard.Turn) -> object:
    """Called whenever one of your critters has to move, to fight, or to show itself to an attacker."""
    view = View(turn.view, turn.setup)
    if view.call == "move":
        return move(turn, view)
    if view.opponent is not None:  # the call is "fight"
        return BEST_ATTACK.get(view.opponent.species) or turn.rng.choice(turn.legal)
    return with_look("show", "!", (255, 0, 0))  # the call is "look"


def move(turn: tiltyard.Turn, view: View) -> str:
    """Where one critter goes. Moving onto another critter starts a fight, even with one of your own."""
    for direction in DIRECTIONS:
        other = view.neighbors.get(direction)
        if other is None or other.seat == turn.seat:
            continue
        if other.species in BEST_ATTACK or turn.rng.random() < turn.params["boldness"]:  # see bot.toml
            turn.note(f"attacking {other.species}")  # these two show in the viewer
            turn.draw_point(view.x, view.y, "red")
            return direction

    if view.critter not in headings or turn.rng.random() < turn.params["turning"]:
        headings[view.critter] = turn.rng.choice(DIRECTIONS)
    heading = headings[view.critter]
    return "center" if heading in view.neighbors else heading  # wait until the way is clear


# Ideas to try next:
# - Watch how a Tiger and an Elephant fight, and add them to BEST_ATTACK.
# - Learn as you go: define on_tell(turn), whose view has the attack that each opponent used.
# - An Elephant chooses its attack by your character. Fool it with a disguise.


if __name__ == "__main__":
    # Run this file from your editor to watch a match. A breakpoint in `act` stops there.
    tiltyard.play("critters", against="stock:random")
