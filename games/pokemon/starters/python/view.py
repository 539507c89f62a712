"""What a Pokémon bot sees, and how it names its actions."""

from __future__ import annotations

from typing import Any


class Pokemon:
    """One member of a team."""

    def __init__(self, index: int, state: Any, species: Any) -> None:
        self.index = index  # its place in the team, 0 to 2
        self.name: str = species["name"]  # "Bulbasaur", "Charmander" or "Squirtle"
        self.type: str = species["type"]  # "grass", "fire" or "water"
        self.weak_to: str = species["weak_to"]  # the type that does it double damage
        self.speed: int = species["speed"]  # the faster Pokémon attacks first
        self.max_hp: int = species["hp"]  # its HP at the start
        self.hp: int = state["hp"]  # it has fainted at 0
        self.uses: list[int] = state["uses"]  # the uses left of "move-1" to "move-4"


class Team:
    """One player's side of the battle."""

    def __init__(self, team: Any, setup: Any) -> None:
        # All three, whether or not they have fainted.
        self.pokemon = [Pokemon(i, state, setup["pokemon"][i]) for i, state in enumerate(team["pokemon"])]
        self.active = self.pokemon[team["active"] or 0]  # the one on the field; in round 0, just the first
        self.changes_left: int = team["changes_left"]  # how many more times it may change Pokémon
        self.last: str | None = team["last"]  # its last action; None in round 0

    def named(self, name: str) -> Pokemon:
        """The Pokémon with this name."""
        return {pokemon.name: pokemon for pokemon in self.pokemon}[name]


class View:
    """The battle as it stands: View(turn.view, turn.setup)."""

    def __init__(self, view: Any, setup: Any) -> None:
        self.round: int = view["round"]  # in round 0 each player picks a first Pokémon
        self.you = Team(view["you"], setup)  # the side that is choosing
        self.rival = Team(view["rival"], setup)  # the other side
        self._setup = setup

    def damage(self, attacker: Pokemon, target: Pokemon, action: str, defended: bool = False) -> int:
        """The HP that an action would take from the target: 0 unless it is an attack."""
        table = self._setup["damage_defended" if defended else "damage"]
        return int(table[attacker.index][target.index].get(action, 0))


def pick(pokemon: Pokemon) -> str:
    """The action that starts the battle with this Pokémon."""
    return f"pick-{pokemon.index}"


def change(pokemon: Pokemon) -> str:
    """The action that brings this Pokémon onto the field."""
    return f"change-{pokemon.index}"
