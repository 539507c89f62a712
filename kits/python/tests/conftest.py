"""What the tests share: a cache of their own, and the real command."""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from tiltyard._command import executable

Command = Callable[..., list[Any]]


@pytest.fixture(scope="session", autouse=True)
def surroundings(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    """Bots get an interpreter that has NumPy and nothing else."""
    venv = tmp_path_factory.mktemp("numpy-only")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    (packages,) = venv.glob("lib/*/site-packages")
    for folder in Path(np.__file__).parents[1].glob("numpy*"):
        # The sandbox would not follow a link.
        shutil.copytree(folder, packages / folder.name, ignore=shutil.ignore_patterns("tests"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TILTYARD_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("TILTYARD_PYTHON", str(venv / "bin/python"))
        yield


@pytest.fixture
def command() -> Command:
    """Run ``tiltyard`` with these words and ``--json``, and return its lines."""

    def run(*words: object) -> list[Any]:
        done = subprocess.run([executable(), *map(str, words), "--json"], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run
