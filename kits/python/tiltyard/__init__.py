"""The tiltyard kit for Python.

A bot is a file with one function::

    def act(turn):
        return turn.rng.choice(turn.legal)

It may also have ``on_start(turn)``, which runs on the start-up allowance before the first turn,
``on_tell(turn)``, for games that show a view without asking, and ``on_end(scores)``.

Outside a bot, the package plays matches and reads results::

    tiltyard.match("checkers", "mybot.py", "stock:greedy").scores
"""

from __future__ import annotations

# Importing `typing` would add milliseconds to every match.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from random import Random
    from typing import Any

    from ._calls import compare, frames, match, replay, replays, standings, tournament
    from ._command import Error
    from ._editor import play, rerun
    from ._fork import Fork
    from ._results import Comparison, Forfeit, Match, Seat, Standing, Tournament

__all__ = ["Comparison", "Error", "Forfeit", "Fork", "Match", "Seat", "Standing", "Tournament", "Turn"]
__all__ += ["compare", "frames", "match", "play", "replay", "replays", "rerun", "standings", "tournament"]

# Each module is imported when one of its names is first used, so that no bot pays for it at start-up.
_LAZY = {
    "_calls": ("compare", "frames", "match", "replay", "replays", "standings", "tournament"),
    "_command": ("Error",),
    "_editor": ("play", "rerun"),
    "_fork": ("Fork",),
    "_results": ("Comparison", "Forfeit", "Match", "Seat", "Standing", "Tournament"),
}

# A type checker that saw this would accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                return getattr(__import__(module, globals(), level=1), name)
        raise AttributeError(f"module 'tiltyard' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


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
    _drawing: list[list[Any]] | None = None
    _snapshot: bytes | None = None
    # Makes a fork from the snapshot, in a game that is written in Python.
    _forks: Callable[[bytes], Fork] | None = None

    def fork(self) -> Fork:
        """Return a private copy of the game as it stands, with chance of its own."""
        if not self._snapshot:
            raise RuntimeError("there is no fork here: only act has one, and not in every game")
        if self._forks:
            return self._forks(self._snapshot)
        from ._fork import Fork

        return Fork(self._snapshot)

    def note(self, text: object) -> None:
        """Keep a short remark beside this turn in the replay."""
        self._note = str(text) if self._note is None else f"{self._note}\n{text}"

    def draw_point(self, x: float, y: float, color: str | None = None) -> None:
        """Mark a point on the field, for this turn in the viewer."""
        self._draw(["point", x, y, color])

    def draw_line(self, x1: float, y1: float, x2: float, y2: float, color: str | None = None) -> None:
        """Draw a line on the field, for this turn in the viewer."""
        self._draw(["line", x1, y1, x2, y2, color])

    def draw_text(self, x: float, y: float, text: object, color: str | None = None) -> None:
        """Write on the field, for this turn in the viewer."""
        self._draw(["text", x, y, str(text)[:200], color])

    def _draw(self, shape: list[Any]) -> None:
        if self._drawing is None:
            self._drawing = []
        # Far more would make the answer too long to be read.
        if len(self._drawing) < 1000:
            self._drawing.append(shape)
