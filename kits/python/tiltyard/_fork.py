"""A private copy of the game, on tiltyard's own rules."""

from __future__ import annotations

import ctypes

from . import TYPE_CHECKING
from ._run import to_json
from ._wire import parse, quote, scan

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ._arrays import Arrays


class Fork:
    """A private copy of the game, from ``turn.fork()``. It is stepped one choice at a time.

    Seats that choose at once take turns here, yours first, and see nothing of each other's choices.
    """

    __slots__ = ("_handle", "legal", "seat")

    _handle: ctypes.c_void_p
    seat: int | None
    """The seat that chooses next, or ``None`` once the game is over."""
    legal: Any
    """That seat's legal actions, or ``None`` where actions are free-form."""

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self.seat is None

    @property
    def view(self) -> Any:
        """What the seat that chooses next sees; once the game is over, what you see."""
        return scan(_ask(self._handle, b"view").decode(), 0)[0]

    @property
    def scores(self) -> list[float]:
        """Each seat's score, were the game to end now."""
        scores: list[float] = scan(_ask(self._handle, b"scores").decode(), 0)[0]
        return scores

    def step(self, action: Any) -> None:
        """Make the next seat's choice. An illegal one raises ``ValueError``, and changes nothing."""
        reply = _ask(self._handle, (quote(action) if type(action) is str else _as_json(action)).encode())
        try:
            self.seat, self.legal = scan(reply.decode(), 0)[0]
        except StopIteration:
            raise ValueError(reply[1:].decode()) from None

    def play_out(self) -> list[float]:
        """Play to the end at random, far faster than a loop can, and return the scores."""
        self.seat, self.legal = scan(_ask(self._handle, b"play_out").decode(), 0)[0]
        return self.scores

    def observe(self) -> dict[str, Any]:
        """Return ``view`` as the environments give it: NumPy's ``observation`` and ``action_mask``."""
        arrays = self._arrays()
        _observe(self._handle, arrays.pointer)
        return arrays.read()

    def decode(self, choice: Any) -> Any:
        """Turn an environment's action into the next seat's. An illegal one raises ``ValueError``."""
        arrays = self._arrays()
        arrays.choose(choice)
        action = scan(_ask(self._handle, b"decode%a" % arrays.choice[:]).decode(), 0)[0]
        if action is None:
            raise ValueError(f"the choice {choice!r} is not legal here: heed the action mask")
        return action

    def _arrays(self) -> Arrays:
        if self.seat not in _ARRAYS:
            from ._arrays import Arrays

            spaces = parse(_ask(self._handle, b"spaces"))
            if spaces is None:
                raise RuntimeError("this game has no environment, and so no observations")
            _ARRAYS[self.seat] = Arrays(**spaces)
        return _ARRAYS[self.seat]

    def clone(self) -> Fork:
        """Return a copy, with chance of its own."""
        copy = Fork.__new__(Fork)
        copy._handle, copy.seat, copy.legal = (
            _Handle(_clone(self._handle)),
            self.seat,
            self.legal and self.legal[:],
        )
        return copy

    __copy__ = clone

    def __deepcopy__(self, memo: object) -> Fork:
        return self.clone()

    def __init__(self, snapshot: bytes) -> None:
        self._handle = _Handle(_fork(snapshot))
        if not self._handle:
            raise RuntimeError("the forward model cannot read this turn's snapshot")
        self.seat, self.legal = scan(_ask(self._handle, b"choice").decode(), 0)[0]


class _Handle(ctypes.c_void_p):
    def __del__(self) -> None:
        _free(self)


def open_model(library: str, start: bytes) -> None:
    """Load the rules, and tell them which match this is."""
    global _fork, _clone, _ask, _observe, _free
    # Keeping the interpreter's lock is quicker than releasing it, and keeps threads apart.
    rules = ctypes.PyDLL(library)
    _fork, _clone, _ask, _free = (
        rules.tiltyard_fork,
        rules.tiltyard_clone,
        rules.tiltyard_ask,
        rules.tiltyard_free,
    )
    rules.tiltyard_fork.restype = rules.tiltyard_clone.restype = ctypes.c_void_p
    rules.tiltyard_ask.restype, rules.tiltyard_free.restype = ctypes.c_char_p, None
    _observe, rules.tiltyard_observe.restype = rules.tiltyard_observe, None
    rules.tiltyard_open(start)


def _as_json(action: Any) -> str:
    try:
        return to_json(action)
    except ValueError:
        raise ValueError(f"{action!r} is not an action: its numbers must be finite") from None


_fork: Callable[[bytes], int]
_clone: Callable[[ctypes.c_void_p], int]
_ask: Callable[[ctypes.c_void_p, bytes], bytes]
_observe: Callable[[ctypes.c_void_p, object], None]
_free: Callable[[ctypes.c_void_p], None]

# A process plays one match, in which the sizes of a seat's arrays never change.
_ARRAYS: dict[int | None, Arrays] = {}
