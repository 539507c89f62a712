"""Run matches and read results, by way of the command."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
import warnings
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypedDict, Union, overload

from ._command import Error, environment, executable
from ._results import Comparison, Match, Tournament, read_match, read_tournament

if TYPE_CHECKING:
    from typing_extensions import Unpack

Name = Union[str, "os.PathLike[str]"]
"""A path, or for a bot also ``stock:NAME``."""
Figure = Literal["points", "rating", "score"]


class Settings(TypedDict, total=False):
    """What everything that plays takes. Each is the flag of the same name, but for ``options``."""

    seed: int | str | None
    options: Mapping[str, object] | None
    """The game's options, as ``--set`` gives them."""
    config: Name | None
    turn_ms: int | None
    bank_ms: int | None
    start_ms: int | None
    sleep_ms: int | None
    memory_mb: int | None
    jobs: int | None
    no_sandbox: bool
    venv: Name | None


@overload
def match(game: str, *bots: Name, replay: Name | None = None, **settings: Unpack[Settings]) -> Match: ...
@overload
def match(
    game: str, *bots: Name, games: int, replay: Name | None = None, **settings: Unpack[Settings]
) -> list[Match]: ...
def match(
    game: str, *bots: Name, games: int | None = None, replay: Name | None = None, **settings: Unpack[Settings]
) -> Match | list[Match]:
    """Play a match, or with ``games`` a list of them on successive seeds. ``replay`` is a file to save to.

    A bot that crashes loses, and its seat has the ``forfeit``. One that does not build raises ``Error``.
    """
    played = [
        *map(read_match, _run("match", [game, *bots], json=True, games=games, replay=replay, **settings))
    ]
    return played[0] if games is None else played


def tournament(
    game: str,
    *entrants: Name,
    out: Name,
    from_folder: Name | None = None,
    format: Literal["round-robin", "knockout", "swiss", "gauntlet", "melee", "adaptive"] | None = None,
    games: int | None = None,
    rounds: int | None = None,
    budget: int | None = None,
    baselines: Sequence[Name] = (),
    rank_by: Figure | None = None,
    **settings: Unpack[Settings],
) -> Tournament:
    """Rank bots, and keep the results in the folder ``out``. The same call again plays only what is new."""
    flags: dict[str, Any] = {"from": from_folder, "baseline": baselines, "rank_by": rank_by, **settings}
    flags.update(format=format, games=games, rounds=rounds, budget=budget)
    [data] = _run("tournament", [game, *entrants], json=True, out=out, **flags)
    return _table(data, out)


def standings(folder: Name, *, rank_by: Figure | None = None, draw_points: float | None = None) -> Tournament:
    """Read a tournament's table, even while it runs."""
    [data] = _run("standings", [folder], json=True, rank_by=rank_by, draw_points=draw_points)
    return _table(data, folder)


def compare(
    game: str,
    a: Name,
    b: Name,
    *,
    games: int | None = None,
    margin: int | None = None,
    against: Name | Sequence[Name] = (),
    out: Name | None = None,
    **settings: Unpack[Settings],
) -> Comparison:
    """Play until it is known whether ``a`` is stronger than ``b``, or for at most ``games``.

    ``margin`` is the least difference in Elo that must not be missed. Telling replays are saved in ``out``.
    """
    flags = {"games": games, "margin": margin, "against": against, "out": out, **settings}
    [data] = _run("compare", [game, a, b], json=True, **flags)
    return Comparison._of(data)


def replay(file: Name, *, verify: bool = False, log: bool = False) -> Match:
    """Read a replay file's result. ``log`` adds logs, notes and drawings to each seat's ``json``."""
    found = _matches(file, [], verify, log)
    if len(found) != 1:
        raise Error(f"{os.fspath(file)} holds {len(found)} matches: read them with tiltyard.replays")
    return found[0]


def replays(folder: Name, *names: str, verify: bool = False, log: bool = False) -> list[Match]:
    """Read a tournament's matches: all, or one bot's, or those between two."""
    return _matches(folder, names, verify, log)


def frames(path: Name, *names: str, number: int | None = None) -> Iterator[Any]:
    """Yield a match's positions, the start first. In a tournament, ``number`` counts ``replays`` from 1."""
    return _run("replay", [path, *names], frames=True, game=number)


def _matches(path: Name, names: Sequence[str], verify: bool, log: bool) -> list[Match]:
    found = [*_run("replay", [path, *names], json=True, verify=verify, log=log)]
    if not all("seats" in data for data in found):
        raise Error(
            f"{os.fspath(path)} is a game's own notation, and has no results: read it with tiltyard.frames"
        )
    return [*map(read_match, found)]


def _table(data: dict[str, Any], folder: Name) -> Tournament:
    if "sections" in data:
        places = ", ".join(section["folder"] for section in data["sections"])
        raise Error(
            f"{os.fspath(folder)} has a table for each section: give tiltyard.standings one of {places}"
        )
    return read_tournament(data, Path(folder))


def _run(command: str, arguments: Sequence[Name], **flags: Any) -> Iterator[Any]:
    """Yield the lines that the command prints. It is ended if they are not all wanted, or by Ctrl-C."""
    for argument in arguments:
        if not isinstance(argument, (str, os.PathLike)):
            raise TypeError(f"a game, a bot or a file is given by its name or path, not as {argument!r}")
    words = [executable(), command, *_flags(flags), "--", *arguments]
    # A second pipe would fill while the first is being read.
    with tempfile.TemporaryFile() as errors:
        try:
            process = subprocess.Popen(
                words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=errors, env=environment()
            )
        except OSError as error:
            raise Error(f"cannot start {words[0]}: {error}") from error
        with process:
            try:
                yield from map(json.loads, process.stdout or ())
            except BaseException:
                # That is safe at any moment: the bots end with it, and what is stored stays.
                process.kill()
                raise
        errors.seek(0)
        told, _, message = ("\n" + errors.read().decode(errors="replace")).partition("\nerror: ")
    for line in told.splitlines():
        if line.startswith("warning: "):
            warnings.warn(line.removeprefix("warning: "), stacklevel=1)
    if process.returncode != 0:
        message = message.partition("\n\nUsage: ")[0].partition("\n\nFor more information")[0]
        raise Error(message.strip() or f"tiltyard ended with status {process.returncode}{told.rstrip()}")


def _flags(flags: dict[str, Any]) -> Iterator[str]:
    for option, value in (flags.pop("options", None) or {}).items():
        yield f"--set={option}={str(value).lower() if isinstance(value, bool) else _text(value)}"
    for name, given in flags.items():
        flag = "--" + name.replace("_", "-")
        for value in given if isinstance(given, (list, tuple)) else [given]:
            if value is not None and value is not False:
                yield flag if value is True else f"{flag}={_text(value)}"


def _text(value: object) -> str:
    return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)
