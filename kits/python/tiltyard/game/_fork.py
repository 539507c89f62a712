"""Forks of a game that is written in Python. They are made from a view, so they can hold no secret."""

from __future__ import annotations

import copy
import pickle
import random

from .. import TYPE_CHECKING, Turn
from .._fork import Fork
from .._wire import parse
from ._rules import Rules, as_sent, to_json

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from . import Game


def forks_of(start: dict[str, Any]) -> Callable[[bytes], Fork]:
    """What makes a bot's forks, given its start message."""
    source = start.pop("source")
    return Forks(Rules(source), start) if source else _refuse


def _refuse(line: bytes) -> Fork:
    raise RuntimeError("a fork would run the replay's game unconfined: name your copy of it with --trust")


class Forks:
    """What one seat's forks are made from."""

    def __init__(self, rules: Rules, start: dict[str, Any]) -> None:
        self.rules, self.start = rules, start
        self.rng = random.Random(f"forks {start['seed']}")

    def __call__(self, line: bytes) -> Fork:
        """Fork at the turn that this line of the protocol asks for."""
        if not self.rules.has("imagine"):
            raise RuntimeError("this game has no forks, as it has no method `imagine`")
        game = self.rules.game.begin(self.start["seats"], self.rng.getrandbits(64), **self.start["setup"])
        game.imagine(self.start["seat"], parse(line)["view"])
        return GameFork(self, game)


class GameFork(Fork):
    """See ``Fork``."""

    __slots__ = ("_chosen", "_forks", "_game", "_listed", "_sent")

    def __init__(self, forks: Forks, game: Game) -> None:
        self._forks, self._game = forks, game
        self._chosen: dict[int, Any] = {}
        self._find_next()

    @property
    def view(self) -> Any:
        return as_sent(self._game.view(self._forks.start["seat"] if self.seat is None else self.seat))

    @property
    def scores(self) -> list[float]:
        return [float(score) for score in self._game.scores()]

    def step(self, action: Any) -> None:
        if self.seat is None:
            raise ValueError("this fork's game is over")
        if type(action) not in (str, int):
            try:
                action = as_sent(action)
            except TypeError as error:
                raise ValueError(f"{action!r} is not an action: {error}") from None
        if self._listed is None:
            if why := "is not an action" if action is None else self._game.vet(self.seat, action):
                raise ValueError(f"{to_json(action)}: {why}")
        elif action in self._sent:
            action = self._listed[self._sent.index(action)]
        else:
            raise ValueError(f"{to_json(action)} is not legal here; the legal actions are {self._sent}")
        self._chosen = {**self._chosen, self.seat: action}
        self._find_next()

    def play_out(self) -> list[float]:
        forks = self._forks
        while self.seat is not None:
            if self._listed is None:
                turn = Turn()
                vars(turn).update(forks.start, seat=self.seat, view=self.view, rng=forks.rng, _snapshot=None)
                self.step(forks.rules.stock["random"](turn))
            else:
                self._chosen = {**self._chosen, self.seat: forks.rng.choice(self._listed)}
                self._find_next()
        return self.scores

    def clone(self) -> Fork:
        twin = GameFork.__new__(GameFork)
        twin._forks, twin._game, twin._chosen = self._forks, duplicate(self._game), self._chosen
        twin._listed, twin._sent = self._listed, self._sent
        twin.seat, twin.legal = self.seat, self.legal and self.legal[:]
        twin._game.rng.seed(self._forks.rng.getrandbits(64))
        return twin

    __copy__ = clone

    def _arrays(self) -> Any:
        raise RuntimeError("this game has no environment, and so no observations")

    def _find_next(self) -> None:
        game, owner = self._game, self._forks.start["seat"]
        asked = game.asked()
        if self._chosen and len(self._chosen) == len(asked):
            game.apply(dict(sorted(self._chosen.items())))
            asked, self._chosen = game.asked(), {}
        waiting = [seat for seat in asked if seat not in self._chosen]
        self.seat = owner if owner in waiting else min(waiting, default=None)
        legal = None if self.seat is None else game.legal(self.seat)
        self._listed: list[Any] | None = None if legal is None else list(legal)
        self._sent: list[Any] = self._listed or []
        if not {*map(type, self._sent)} <= {str, int}:
            self._sent = as_sent(self._sent)
        self.legal = None if legal is None else self._sent[:]


def duplicate(game: Game) -> Game:
    """A copy that shares nothing. Pickling is several times quicker, where the state allows it."""
    try:
        twin: Game = pickle.loads(pickle.dumps(game, pickle.HIGHEST_PROTOCOL))
    except (pickle.PicklingError, AttributeError, TypeError):
        twin = copy.deepcopy(game)
    return twin
