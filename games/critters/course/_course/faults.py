"""Telling a student what went wrong, and where in their own file."""

from __future__ import annotations

import os
import reprlib

from tiltyard._run import log_error

from . import attack, direction

_LAYER = os.path.dirname(os.path.dirname(__file__))
FOLDER = os.path.dirname(_LAYER)
"""Where the student's files are."""

_CONSTANTS = {
    value: name for module in (attack, direction) for name, value in vars(module).items() if name.isupper()
}


class Faults:
    """The faults of one species."""

    def __init__(self, species: type, file: str) -> None:
        self.species, self.file = species, file
        self.unsent: list[str] = []
        # A trace takes longer to write than a turn lasts, so each line of code gets only one.
        self._traces: dict[object, str] = {}

    def raised(self, method: str, error: BaseException) -> None:
        """Keep the exception from a call of this method."""
        if isinstance(error, MemoryError):
            raise error
        frames, line = error.__traceback__, None
        while frames:
            if not frames.tb_frame.f_code.co_filename.startswith(_LAYER):
                line = frames.tb_frame.f_code, frames.tb_lineno
            frames = frames.tb_next
        kind = method, type(error), line
        if kind not in self._traces:
            # With the wrong parameters a method never starts, and so is not in the trace.
            heading = "" if line else f"{self.place_of(method)}: {method} cannot be called\n"
            self._traces[kind] = log_error(error, FOLDER, heading)
        self.unsent.append(self._traces[kind])

    def returned(self, method: str, value: object, legal: dict[int, str]) -> None:
        """Keep an answer that is not among the legal ones."""
        *others, last = (word.upper() for word in legal.values())
        if self._line_of(method):
            shown = type(value) is int and _CONSTANTS.get(value) or reprlib.repr(value)
            problem = f"{method} returned {shown}"
        else:
            problem = f"{self.species.__name__} has no method {method}"
        wanted = f"one of the constants {', '.join(others)} and {last}"
        self.unsent.append(f"{self.place_of(method)}: {problem}; it must return {wanted}")

    def place_of(self, method: str) -> str:
        """Where the student wrote this method, or should have."""
        return self._line_of(method) or self.file

    def _line_of(self, method: str) -> str | None:
        code = getattr(getattr(self.species, method, None), "__code__", None)
        if code is None or code.co_filename.startswith(_LAYER):
            return None
        return f"{code.co_filename.replace(FOLDER + os.sep, '')}, line {code.co_firstlineno}"
