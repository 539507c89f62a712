"""Importing a student's class, and making its critters."""

from __future__ import annotations

import os
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader

from tiltyard import TYPE_CHECKING, Turn

from .color import Color
from .faults import FOLDER

if TYPE_CHECKING:
    from typing import Any

_WITH_ARGUMENT = ("Mouse", "Elephant", "OppositeElephant")


def stand_in(name: str, ours: str) -> None:
    """Make one of this package's modules the one that is being imported under this name."""
    __import__(f"{__package__}.{ours}")
    module = sys.modules[name] = sys.modules[f"{__package__}.{ours}"]
    public = name.rpartition(".")[2]

    def missing(attribute: str) -> None:
        why = f"tiltyard has its own {public}.py, so anything added to a copy is not there"
        raise AttributeError(f"module '{public}' has no attribute '{attribute}' ({why})")

    vars(module)["__getattr__"] = missing


def load(file: str, name: str) -> type:
    """The class of this name in this file, which may import from its folder and those above."""
    path = os.path.join(FOLDER, file)
    folder = os.path.dirname(path)
    while folder != FOLDER:
        sys.path.insert(sys.path.index(FOLDER), folder)
        folder = os.path.dirname(folder)

    stem = os.path.splitext(os.path.basename(file))[0]
    is_ours = os.path.exists(os.path.join(sys.path[0], f"{stem}.py"))
    if is_ours or stem in sys.modules or stem == "__main__" or not stem.isidentifier():
        stem = "__critter__"
    loader = SourceFileLoader(stem, path)
    module = sys.modules[stem] = type(sys)(stem)
    module.__file__, module.__spec__, sys.argv = path, ModuleSpec(stem, loader, origin=path), [path]
    loader.exec_module(module)
    species = getattr(module, name, None)
    if not isinstance(species, type):
        raise NameError(f"{file}: the class {name} must be at the top level, outside any `if __name__ ...`")
    return species


def arguments(species: type) -> tuple[Any, ...]:
    """What one critter's constructor is given. The original goes by the name of the class."""
    kind = species.__name__
    constructor = getattr(getattr(species, "__init__", None), "__code__", None)
    if kind not in _WITH_ARGUMENT and constructor and constructor.co_argcount > 1:
        # Under `check --like`, it is what it should be like.
        kind = str(Turn.params.get("like", kind)).title()
    if kind == "Mouse":
        return (Color(*(Turn.rng.randrange(256) for _ in Color._fields)),)
    if kind in _WITH_ARGUMENT:
        return (Turn.rng.randint(1, 15),)
    return ()


def construct(species: type, given: tuple[Any, ...], place: str) -> object:
    """One critter. ``place`` is where its constructor is."""
    try:
        return species(*given)
    except TypeError as error:
        if error.__traceback__ and error.__traceback__.tb_next:
            raise
        rule = "a class named Mouse is given its colour, one named Elephant its steps, and any other nothing"
        raise TypeError(f"{place}: {error}\nIn __init__, {rule}.") from None
