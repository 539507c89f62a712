"""Learns each species' favourite attack from its fights, and hunts those that it knows."""

from collections import Counter, defaultdict

from tiltyard import Turn

BEATS = {"scratch": "roar", "pounce": "scratch", "roar": "pounce"}
SIDES = ("north", "south", "east", "west")

# One process steers the whole species, so what one critter learns, all know.
attacks_seen: dict[int, Counter[str]] = defaultdict(Counter)


def on_tell(turn: Turn) -> None:
    opponent = turn.view["opponent"]
    attacks_seen[opponent["species"]][opponent["attack"]] += 1


def act(turn: Turn) -> object:
    view = turn.view
    if view["call"] == "fight":
        favourite = attacks_seen[view["opponent"]["species"]].most_common(1)
        return BEATS[favourite[0][0]] if favourite else turn.rng.choice(turn.legal)
    if view["call"] == "look":
        return "show"
    neighbors = view["neighbors"]
    prey = [side for side in SIDES if side in neighbors and neighbors[side]["species"] != turn.seat]
    free = [side for side in SIDES if side not in neighbors]
    return turn.rng.choice(prey or free or ["center"])
