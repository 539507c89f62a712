"""Find the ``tiltyard`` command that belongs to this package."""

from __future__ import annotations

import csv
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

NAME = "tiltyard.exe" if sys.platform == "win32" else "tiltyard"


class Error(Exception):
    """The command could not do what was asked. The text is its own message."""

    __module__ = "tiltyard"


def executable() -> str:
    """Return the command's path: ``TILTYARD_COMMAND``, or the one installed here, or one on ``PATH``."""
    if chosen := os.environ.get("TILTYARD_COMMAND"):
        if found := shutil.which(chosen):
            return os.path.abspath(found)
        raise Error(f"TILTYARD_COMMAND is {chosen!r}, which is not a program: correct it, or unset it")
    if found := next((str(path) for path in _installed() if path.is_file()), None) or shutil.which(NAME):
        return os.path.abspath(found)
    raise Error(
        "the tiltyard command is neither installed with this package nor on PATH: "
        "install tiltyard's wheel with pip, or name the program in TILTYARD_COMMAND"
    )


def environment() -> dict[str, str]:
    """Return the command's environment, in which bots run with this Python unless another is named."""
    return {**os.environ, "TILTYARD_PYTHON": os.environ.get("TILTYARD_PYTHON") or sys.executable}


def _installed() -> Iterator[Path]:
    """Where the installer put it. Its record holds for every kind of environment, and for ``--user``."""
    packages = Path(__file__).parent.parent
    for record in packages.glob("tiltyard-*.dist-info/RECORD"):
        # With `--target`, pip moves it here after writing the record.
        yield from (packages / folder / NAME for folder in ("bin", "Scripts"))
        rows = csv.reader(record.read_text(encoding="utf-8").splitlines())
        yield from (packages / row[0] for row in rows if row and Path(row[0]).name == NAME)
