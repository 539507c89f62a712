"""Write a game of your own: a subclass of ``Game``, and any number of ``@stock`` functions.

``tiltyard new-game DIR`` writes one to start from, and ``tiltyard check-game DIR`` tries it.
"""

from __future__ import annotations

from .. import TYPE_CHECKING
from ._chance import Chance
from ._drawing import Drawing

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from random import Random
    from typing import Any, ClassVar, TypeVar

    from .. import Turn

    Value = TypeVar("Value", bool, int, float, str)
    Bot = TypeVar("Bot", bound=Callable[[Turn], Any])
    Own = TypeVar("Own", bound="Game")

__all__ = ["Drawing", "Game", "option", "stock"]


class Game:
    """The state of one match, and the rules that move it on. Its docstring's first line describes it.

    Only ``start``, ``apply`` and ``imagine`` may change the state, all of which is kept on ``self``.
    Views and actions are made of dicts, lists, strings, numbers and booleans.
    """

    seats: ClassVar[tuple[str, str] | range] = ("first", "second")
    """The names of two seats, or how many there may be: ``range(2, 7)`` for two to six."""
    has_roles: ClassVar[bool] = False
    """Whether the two seats have different tasks, so that a result takes a match in each."""
    ranked_by_score: ClassVar[bool] = False
    """Whether bots are ranked by the scores that they gather, and not by whom they beat."""
    most_turns: ClassVar[int] = 1000
    """A match that asks one seat more often than this is taken never to end."""
    turn_ms: ClassVar[int] = 100
    """The CPU time that a bot gains at each turn."""
    bank_ms: ClassVar[int] = 2000
    """The CPU time that a bot starts with, and the most that it can save."""

    least_score: float = 0
    """What a seat scores if its bot forfeits. Where scores can be lower, lower it, here or in ``start``."""
    rng: Random
    """The source of all the game's chance."""
    watcher: int | None = None
    """In ``picture`` and ``draw``: the seat of a person who is playing, or ``None`` for spectators."""

    _options: ClassVar[dict[str, _Option]] = {}

    def start(self, seats: int) -> None:
        """Set up a match between so many seats, which are numbered from 0."""

    def asked(self) -> Sequence[int]:
        """Return the seats that choose now, unseen by each other. There are none once the match is over."""
        raise NotImplementedError

    def view(self, seat: int) -> Any:
        """Return what a seat that is asked may know."""
        raise NotImplementedError

    def legal(self, seat: int) -> Sequence[Any] | None:
        """List an asked seat's actions. Or, if they are too many, return ``None``, and ``vet`` judges."""
        return None

    def vet(self, seat: int, action: Any) -> str | None:
        """Where none are listed, say what is wrong with an action, or return ``None``. It may be any JSON."""
        raise NotImplementedError

    def apply(self, actions: dict[int, Any]) -> None:
        """Move on, given a legal action for each seat that is asked."""
        raise NotImplementedError

    def scores(self) -> Sequence[float]:
        """Return each seat's score, were the match to end now. More is better."""
        raise NotImplementedError

    def picture(self) -> str:
        """Return the state as text."""
        raise NotImplementedError

    def draw(self) -> Drawing | None:
        """Return the state as shapes, for the viewer to show in place of the picture."""
        return None

    def ending(self) -> str:
        """Say why the match is over."""
        return "the game is over"

    def imagine(self, seat: int, view: Any) -> None:
        """Turn a match that has just started into one in which the seat is asked and has this view.

        What the seat cannot see is made up, with ``self.rng``. A game that has this method has forks.
        """
        raise NotImplementedError

    @classmethod
    def begin(cls: type[Own], seats: int = 2, seed: float | str = 0, **options: object) -> Own:
        """Return a match that has just started, as for your own tests."""
        game = cls.__new__(cls)
        game.rng = Chance(seed)
        vars(game).update(options)
        cls.__init__(game)
        # A dataclass has just put the defaults back.
        vars(game).update(options)
        game.start(seats)
        return game

    def __init_subclass__(cls) -> None:
        own = {name: value for name, value in vars(cls).items() if isinstance(value, _Option)}
        cls._options = {**cls._options, **own}
        for name, value in own.items():
            setattr(cls, name, value["default"])


class _Option(dict):  # type: ignore[type-arg]
    """What ``option`` was given."""


def option(
    default: Value,
    about: str = "",
    *,
    least: float | None = None,
    most: float | None = None,
    choices: Sequence[str] = (),
) -> Value:
    """Make a class attribute that ``--set`` can change. Bots find its value in ``turn.setup``."""
    return _Option(default=default, about=about, least=least, most=most, choices=choices)  # type: ignore[return-value]


def stock(bot: Bot) -> Bot:
    """Make a stock bot of a function like ``act``: ``tit_for_tat`` becomes ``stock:tit-for-tat``."""
    vars(bot)["_is_stock"] = True
    return bot
