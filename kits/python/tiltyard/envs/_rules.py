"""The rules' library, which the ``tiltyard`` command carries."""

from __future__ import annotations

import ctypes
import functools
import os
import subprocess

from .._command import environment, executable


class Stepped(ctypes.Structure):
    """``Stepped`` in crates/sim/src/learning.rs."""

    _fields_ = (
        ("first_reward", ctypes.c_double),
        ("second_reward", ctypes.c_double),
        ("seat", ctypes.c_int32),
        ("illegal", ctypes.c_bool),
        ("pending", ctypes.c_bool),
    )


@functools.cache
def rules() -> ctypes.PyDLL:
    """Have the command put the library in its cache, and load it."""
    found = subprocess.run([executable(), "library"], env=environment(), capture_output=True)
    if found.returncode:
        raise RuntimeError(
            f"tiltyard cannot provide its rules: {found.stderr.decode(errors='replace').strip()}"
        )
    # Keeping the interpreter's lock is quicker than releasing it, and keeps threads apart.
    library = ctypes.PyDLL(os.fsdecode(found.stdout.rstrip(b"\r\n")))
    library.tiltyard_env_new.restype = ctypes.c_void_p
    library.tiltyard_env_ask.restype = ctypes.c_char_p
    library.tiltyard_env_step.restype = Stepped
    library.tiltyard_env_observe.restype = library.tiltyard_env_free.restype = None
    return library
