"""The tiltyard kit for Python.

A bot is a file with one function::

    def act(turn):
        return turn.rng.choice(turn.legal)

It may also have ``on_start(turn)``, which runs on the start-up allowance before the first turn,
``on_tell(turn)``, for games that show a view without asking, and ``on_end(scores)``.
"""

from __future__ import annotations

# Importing `typing` would add milliseconds to every match.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random
    from typing import Any

__all__ = ["Turn"]


class Turn:
    """All that a bot knows. Views and actions are plain dicts, lists, strings and numbers."""

    game: str
    """The game's name."""
    seat: int
    """This bot's seat, from 0."""
    seats: int
    """How many seats there are."""
    setup: Any
    """What the game told this seat at the start."""
    params: dict[str, Any]
    """The ``[params]`` of ``bot.toml``."""
    rng: Random
    """A generator seeded for this match, so that the same seed gives the same match."""
    turn_ms: int
    """The CPU time that each turn adds to the bank."""
    number: int = 0
    """How many of this bot's turns have gone before."""
    clock_ms: int = 0
    """The CPU time in the bank."""
    view: Any = None
    """What this seat sees now."""
    legal: Any = None
    """The list of legal actions, or ``None`` where actions are free-form."""

    _note: str | None = None

    def note(self, text: object) -> None:
        """Keep a short remark beside this turn in the replay."""
        self._note = str(text) if self._note is None else f"{self._note}\n{text}"
