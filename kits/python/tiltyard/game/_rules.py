"""Load a game from its source, in its own process or in that of a bot that forks."""

from __future__ import annotations

import builtins
import os
import sys

from .. import TYPE_CHECKING
from .._wire import encoder, scan
from . import Game

if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, ModuleType
    from typing import Any

FOLDER = ".game"
NEEDED = ("asked", "view", "apply", "scores", "picture")
METHODS = (*NEEDED, "start", "legal", "vet", "draw", "ending", "imagine")


class Breach(Exception):
    """The game has broken one of the loop's rules, which ``rule`` names, in this function."""

    def __init__(self, rule: str, function: object, why: str) -> None:
        super().__init__(f"{place(function)}: {why}")
        self.rule = rule


class Rules:
    """A game's class and its stock bots. Its files are laid out in the current folder."""

    def __init__(self, source: dict[str, Any]) -> None:
        self._entry, self._files, self._folder = source["entry"], source["files"], os.path.abspath(FOLDER)
        self._codes: dict[str, CodeType] = {}
        for name, text in self._files.items():
            path = os.path.join(self._folder, name)
            os.makedirs(os.path.dirname(path), exist_ok=True)
            with open(path, "w", encoding="utf-8") as file:
                file.write(text)
        self._run()

    def again(self) -> Rules:
        """The same game, from modules that are run anew and so share no global."""
        twin = Rules.__new__(Rules)
        vars(twin).update(vars(self))
        twin._run()
        return twin

    def _run(self) -> None:
        self._modules: dict[str, ModuleType] = {}
        before = os.getcwd()
        os.chdir(self._folder)
        try:
            entry = self._load(self._entry)
        finally:
            os.chdir(before)

        self.game = _find_game(entry, self._entry)
        everything = [value for module in self._modules.values() for value in vars(module).values()]
        bots = [one for one in everything if type(one) is type(place) and hasattr(one, "_is_stock")]
        self.stock: dict[str, Callable[[Any], Any]] = {hyphenate(bot.__name__): bot for bot in bots}
        for bot in bots:
            _check_parameters(bot, bot.__name__, ("turn",), self._entry)

    def has(self, method: str) -> bool:
        """Whether the game has its own."""
        return getattr(self.game, method) is not getattr(Game, method)

    def _load(self, file: str) -> ModuleType:
        """Its modules get names and imports of their own, since a bot may have files of the same names."""
        if file not in self._modules:
            name, path = f"_game_{len(sys.modules)}", os.path.join(self._folder, file)
            module = self._modules[file] = sys.modules[name] = type(sys)(name)
            vars(module).update(__file__=path, __builtins__={**vars(builtins), "__import__": self._import})
            if file not in self._codes:
                # As bytes, it would be read by a `coding` line that no longer holds.
                self._codes[file] = compile(self._files[file], path, "exec", dont_inherit=True)
            exec(self._codes[file], vars(module))
        return self._modules[file]

    def _import(self, name: str, *more: Any, **named: Any) -> ModuleType:
        return self._load(f"{name}.py") if f"{name}.py" in self._files else __import__(name, *more, **named)


def _find_game(module: ModuleType, file: str) -> type[Game]:
    found = {one for one in vars(module).values() if isinstance(one, type) and issubclass(one, Game)}
    games = [one for one in found if one is not Game and not any(one in other.__mro__[1:] for other in found)]
    if not games:
        raise Breach("output", file, "there is no game here, which is a subclass of tiltyard.game.Game")
    if len(games) > 1:
        names = " and ".join(sorted(game.__name__ for game in games))
        raise Breach("output", file, f"{names} are each a game: keep one in this file")
    [game] = games
    lacking = [method for method in NEEDED if getattr(game, method) is getattr(Game, method)]
    if game.legal is Game.legal and game.vet is Game.vet:
        lacking.append("legal")
    if lacking:
        raise Breach("output", file, f"{game.__name__} needs a method `{'` and `'.join(lacking)}`")
    for method in METHODS:
        model = getattr(Game, method).__code__
        _check_parameters(getattr(game, method), method, model.co_varnames[: model.co_argcount], file)
    _check_parameters(game.__init__, "__init__", ("self",), file)
    for name, value in vars(game).items():
        if hasattr(getattr(value, "__func__", value), "_is_stock"):
            raise Breach("output", file, f"`{name}` is in the class: a stock bot is a function outside it")
    for name in game._options:
        if name in ("seed", "rng") or name != "least_score" and hasattr(Game, name):
            raise Breach("output", file, f"an option cannot be called `{name}`: give it another name")
    return game


def _check_parameters(own: Any, name: str, wanted: tuple[str, ...], file: str) -> None:
    advice = f"write it as `def {name}({', '.join(wanted)})`"
    if not callable(own):
        raise Breach("output", file, f"`{name}` is a method: {advice}")
    code, takes_any = getattr(own, "__code__", None), 0x04
    if code and not code.co_flags & takes_any:
        least = code.co_argcount - len(own.__defaults__ or ())
        if not least <= len(wanted) <= code.co_argcount:
            raise Breach("output", own, advice)


def hyphenate(name: str) -> str:
    """``connect-four`` for ``ConnectFour`` or ``connect_four``."""
    pairs = zip(" " + name, name)
    words = "".join(f" {now}" if now.isupper() and before.islower() else now for before, now in pairs)
    return "-".join(words.lower().replace("_", " ").split())


def place(function: Any) -> str:
    """Where a function is, as in ``game.py, line 12, in view``. A file's name stands for itself."""
    code = getattr(function, "__code__", None)
    if code is None:
        return str(function)
    return f"{os.path.basename(code.co_filename)}, line {code.co_firstlineno}, in {code.co_name}"


def is_games(path: str) -> bool:
    """Whether a file of code is one of the game's own."""
    return os.path.basename(os.path.dirname(path)) == FOLDER


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"it holds a {type(value).__name__}")


to_json = encoder(_plain)


def as_sent(value: Any) -> Any:
    """A copy as a bot would get it, with lists for tuples."""
    return scan(to_json(value), 0)[0]
