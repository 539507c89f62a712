"""The game's own process. Each request is a line of JSON, ``[VERB, ARGUMENTS...]``, and gets one in reply."""

from __future__ import annotations

import _thread
import os
import random
import sys
import time

from .. import TYPE_CHECKING, _run
from .._wire import encoder, scan
from ._match import Match
from ._rules import FOLDER, METHODS, Breach, Rules, hyphenate, is_games, place

if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

# On standard error, this begins a line that says where the game is.
WHEREABOUTS = "\x1e"
ADVICE: dict[type, str] = {
    EOFError: "A game has no keyboard: remove any call of input().",
    FileNotFoundError: (
        'A game has only the text files in its folder that it names in quotes, whole: "data/map.txt".\n'
        "Read them at the top level of its file, or by way of `__file__`."
    ),
    ImportError: "A game may import Python's own modules, and the .py files beside it by their bare names.",
    PermissionError: "A game may not start processes, use the network, or leave its own folder.",
}


def main() -> None:
    """Answer requests until there are no more, or the game fails."""
    _run.take_streams()
    _forbid_other_chance()
    _thread.start_new_thread(_report_whereabouts, (_thread.get_ident(),))
    send, as_json = _run.send, encoder(repr)
    kind: type[Match] = Match
    match = None
    try:
        for line in _run.requests:
            verb, *arguments = scan(line.decode(), 0)[0]
            if match:
                reply = getattr(match, verb)(*arguments)
            elif verb == "open":
                source, is_strict = arguments
                if is_strict:
                    from ._strict import StrictMatch

                    kind = StrictMatch
                rules = Rules(source)
                reply = as_json(_describe(rules))
            else:
                match = kind(rules, *arguments)
                reply = match.ask()
            send(b'{"ok":%s}\n' % reply.encode())
    except BaseException as error:
        rule, text = (error.rule, str(error)) if isinstance(error, Breach) else ("runs", explain(error))
        hidden = [method for method in METHODS if match and method in vars(match.game)]
        text += "".join(
            f"\n`self.{name}` hides the method `{name}`: give it another name." for name in hidden
        )
        text = text.encode(errors="replace").decode()
        send(as_json({"failed": {"rule": rule, "text": text}}).encode() + b"\n")
    os._exit(0)


def _forbid_other_chance() -> None:
    """Make the functions of ``random`` say where the game calls them. Only check-game finds other chance."""

    def guard(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def guarded(*arguments: Any, **named: Any) -> Any:
            caller = sys._getframe(1)
            if is_games(file := caller.f_code.co_filename):
                where = f"{os.path.basename(file)}, line {caller.f_lineno}, in {caller.f_code.co_name}"
                why = f"`random.{name}` does not follow the match's seed, so no replay would verify"
                remedy = f"write `self.rng.{name}`, or in a stock bot `turn.rng.{name}`"
                raise Breach("chance", where, f"{why}: {remedy}")
            return function(*arguments, **named)

        return guarded

    for name in random.__all__:
        if name.islower():
            setattr(random, name, guard(name, getattr(random, name)))


def _describe(rules: Rules) -> dict[str, Any]:
    """What the class declares, as it is: the referee judges that."""
    game = rules.game
    seats: Any = game.seats
    declared = ("has_roles", "ranked_by_score", "most_turns", "turn_ms", "bank_ms")
    return {
        "name": hyphenate(game.__name__),
        "about": _first_line(game.__doc__),
        "seats": {"least": seats[0], "most": seats[-1]} if _is_span(seats) else seats,
        **{name: getattr(game, name) for name in declared},
        "options": [{"name": name, **option} for name, option in game._options.items()],
        "stock": [
            {"name": name, "about": _first_line(bot.__doc__), "place": place(bot)}
            for name, bot in rules.stock.items()
        ],
        "lists_actions": rules.has("legal"),
        "has_forks": rules.has("imagine"),
        "place_of_asked": place(game.asked),
    }


def _is_span(seats: object) -> bool:
    return isinstance(seats, range) and seats.step == 1 and bool(seats)


def _first_line(docstring: str | None) -> str:
    return (docstring or "").strip().partition("\n")[0].rstrip(".")


def explain(error: BaseException) -> str:
    """The traceback, with only the game's own frames."""
    import traceback

    summary = traceback.TracebackException.from_exception(error)
    summary.stack[:] = [frame for frame in summary.stack if is_games(frame.filename)][-12:]
    text = "".join(summary.format(chain=False)).replace(os.path.join(os.path.abspath(FOLDER), ""), "")
    advice = [words for kind, words in ADVICE.items() if isinstance(error, kind)]
    if isinstance(error, AttributeError) and "'function' object" in str(error):
        advice.append(
            "A function hides a module of its name. In place of `random`, use `self.rng` or `turn.rng`."
        )
    return "\n".join([text.rstrip()[:4000], *advice])


def _report_whereabouts(thread: int) -> None:
    """Only the referee can tell a loop that never ends from a busy machine, and only this knows its line."""
    while True:
        time.sleep(0.5)
        frame: FrameType | None = sys._current_frames()[thread]
        while frame and not is_games(frame.f_code.co_filename):
            frame = frame.f_back
        if frame:
            file, line = (
                os.path.basename(frame.f_code.co_filename),
                frame.f_lineno or frame.f_code.co_firstlineno,
            )
            os.write(2, f"{WHEREABOUTS}{file}, line {line}, in {frame.f_code.co_name}\n".encode())
