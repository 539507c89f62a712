"""What a critter sees. The world wraps round; east is x + 1, and south is y + 1."""

from __future__ import annotations

from typing import Any

DIRECTIONS = ("north", "east", "south", "west")  # a critter moves one of these ways, or stays with "center"


class Other:
    """Another critter, which may be one of your own."""

    def __init__(self, other: Any, setup: Any) -> None:
        self.seat: int = other["species"]  # the seat of its species; yours is turn.seat
        self.species: str = setup["species"][self.seat]  # the name of its species, such as "Tiger"
        self.char: str = other["char"]  # the character that it last showed, which may be a disguise
        self.attack: str | None = other.get("attack")  # what it used, in the "result" of a fight


class View:
    """One call to one of your critters: View(turn.view, turn.setup)."""

    def __init__(self, view: Any, setup: Any) -> None:
        self.call: str = view["call"]  # "move", "fight" or "look"; in on_tell, "result"
        self.round: int = view["round"]  # every living critter moves once in a round
        self.critter: int = view["critter"]  # which of yours it is; it keeps its number for life
        self.x: int = view["x"]  # its column, from the left
        self.y: int = view["y"]  # its row, from the top
        self.width: int = setup["width"]  # the world's columns
        self.height: int = setup["height"]  # the world's rows
        # Those in the eight cells round it, under "north", "northeast" and so on.
        self.neighbors = {way: Other(other, setup) for way, other in view["neighbors"].items()}
        # Whom it is fighting, in a "fight" or a "result".
        self.opponent = Other(view["opponent"], setup) if "opponent" in view else None
        self.won: bool = view.get("won", False)  # in a "result", whether it won


def with_look(action: str, char: str, color: tuple[int, int, int]) -> dict[str, object]:
    """An action that also changes the critter's character and its colour: red, green and blue, 0 to 255."""
    return {"do": action, "char": char, "color": color}
