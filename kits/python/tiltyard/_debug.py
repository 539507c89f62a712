"""Python's debugger, for ``replay --rerun``. The bot has no keyboard, so the referee reads the commands."""

from __future__ import annotations

import io
import json
import os
import pdb
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from . import Turn, _run


class _Keyboard(io.StringIO):
    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        _run.send(b'{"prompt":true}\n')
        line: str | None = json.loads(_run.requests.readline())["line"]
        # With no more commands to read, let the bot go on.
        return line or "continue\n"


class _Debugger(pdb.Pdb):
    def __init__(self) -> None:
        super().__init__(stdin=_Keyboard(), stdout=sys.stderr, nosigint=True, readrc=False)

    def set_quit(self) -> None:
        """End the bot, which has no answer to give."""
        _run.send(b'{"fault":"You quit the debugger."}\n')
        os._exit(0)

    def stop_here(self, frame: FrameType) -> bool:
        """Pass over the kit, and a course's layer."""
        file = frame.f_code.co_filename
        is_ours = file.startswith(os.path.dirname(__file__)) or _run.LAYER in file.split(os.sep)
        return not is_ours and super().stop_here(frame)


def stop_here() -> None:
    """Stand in for ``breakpoint()``."""
    _Debugger().set_trace(sys._getframe(1))


def stopping_in(act: Callable[[Turn], Any]) -> Callable[[Turn], Any]:
    """Return the function, made to stop at the first line of the student's own that it reaches."""
    return lambda turn: _Debugger().runcall(act, turn)
