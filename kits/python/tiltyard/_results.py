"""What the command's JSON says, with names that an editor can complete."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T", bound="Result")


@dataclass(frozen=True)
class Result:
    """One object of the command's JSON."""

    json: dict[str, Any] = field(repr=False, compare=False)
    """All of it as it was printed, with the keys that only some games or formats have."""

    @classmethod
    def _of(cls: type[T], data: dict[str, Any], **parts: Any) -> T:
        plain = {one.name: data.get(one.name) for one in fields(cls)}
        values: dict[str, Any] = {**plain, **parts, "json": data}
        return cls(**values)


@dataclass(frozen=True)
class Forfeit(Result):
    """Why a bot lost without finishing."""

    kind: str
    """``crash``, ``timeout``, ``memory``, ``illegal`` or ``protocol``."""
    message: str


@dataclass(frozen=True)
class Seat(Result):
    """How one bot did in a match."""

    name: str
    score: float
    """A win is 1 and a draw 0.5; in a melee it is the game's own figure."""
    cpu_ms: float
    faults: int
    """How many of its actions the rules had to replace."""
    skipped: int
    """How many turns it missed to pay for time."""
    forfeit: Forfeit | None


@dataclass(frozen=True)
class Match(Result):
    """A match that has been played."""

    game: str
    seed: str
    """Give this as ``seed`` to play it again."""
    turns: int
    """The actions asked of all seats."""
    reason: str
    """Why it ended."""
    seats: list[Seat]
    protections: list[str]
    """What confined the bots; empty if nothing did."""

    @property
    def scores(self) -> list[float]:
        """Each seat's score."""
        return [seat.score for seat in self.seats]

    @property
    def winner(self) -> Seat | None:
        """The seat with the highest score, or ``None`` if that is shared."""
        best = [seat for seat in self.seats if seat.score == max(self.scores)]
        return best[0] if len(best) == 1 else None


@dataclass(frozen=True)
class Standing(Result):
    """One row of a tournament's table."""

    rank: int | None
    """``None`` for a baseline that takes no place."""
    name: str
    points: float
    wins: int
    draws: int
    losses: int
    score: float
    """Its mean score in a match."""
    rating: float | None
    """In Elo, with ``low`` and ``high`` as its 95% interval."""
    low: float | None
    high: float | None
    faults: int
    forfeits: dict[str, int]
    """How many of each kind."""


@dataclass(frozen=True)
class Tournament(Result):
    """A tournament's table, as far as it has been played."""

    game: str
    format: str
    folder: Path
    finished: bool
    matches: int
    """How many are stored and count."""
    played: int
    """How many of those this call played."""
    standings: list[Standing]
    """Best first."""
    excluded: dict[str, str]
    """The bots that could not play, each with the reason."""


@dataclass(frozen=True)
class Comparison(Result):
    """Whether one bot is stronger than another."""

    verdict: str
    """``stronger``, ``weaker``, ``equal`` or ``undecided``, said of the first."""
    games: int
    score: float
    elo: float
    """The first bot's lead, with ``low`` and ``high`` as its interval."""
    low: float
    high: float


def read_match(data: dict[str, Any]) -> Match:
    """Read a line of ``match --json``."""
    seats = [Seat._of(one, forfeit=one["forfeit"] and Forfeit._of(one["forfeit"])) for one in data["seats"]]
    return Match._of(data, seats=seats)


def read_tournament(data: dict[str, Any], folder: Path) -> Tournament:
    """Read what ``standings --json`` prints."""
    standings = [Standing._of(row) for row in data["standings"]]
    excluded = {bot["name"]: bot["reason"] for bot in data["excluded"]}
    return Tournament._of(data, folder=folder, standings=standings, excluded=excluded)
