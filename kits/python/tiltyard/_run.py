"""Speak the protocol for a bot that defines ``act``."""

from __future__ import annotations

import os
import random
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader

from . import TYPE_CHECKING, Turn
from ._wire import encoder, parse, scan

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import ModuleType
    from typing import Any, BinaryIO

ADVICE: dict[type, str] = {
    EOFError: "A bot has no keyboard: remove any call of input().\n",
    ModuleNotFoundError: (
        "For a bot of several files, name their folder. A package must be installed for the Python that\n"
        "runs bots, or in the --venv; ask your course whether its tournament has it.\n"
    ),
    PermissionError: "A bot may not start processes, use the network, chmod, or leave its own folder.\n",
}
LAYER = ".course"
# A line of so many bytes is written whole at once, on every system.
SHORT_ANSWER = 512

# The two ends of the protocol.
requests: BinaryIO
write: Callable[[bytes], int]


class Answer(bytes):
    """A whole line of the protocol, which a course's layer may return from ``act`` to save time."""


def main(folder: str, entry: str, rules: str = "") -> None:
    """Play one match as the bot in ``folder`` whose ``act`` is in the file ``entry``.

    ``rules`` is the forward model's library, if the bot may fork.
    """
    take_streams()
    serve(lambda: _load(os.path.join(folder, entry), folder), folder, rules, BaseException)
    sys.stderr.flush()
    # Tearing down the interpreter, and waiting for the bot's threads, would only cost time.
    os._exit(0)


def take_streams() -> None:
    """Keep standard input and output for the protocol. Other code gets no input, and prints to the log."""
    global requests, write
    requests, write = open(os.dup(0), "rb"), open(os.dup(1), "wb", buffering=0).write
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr


def serve(load: Callable[[], Any], folder: str, rules: str, faults: type[BaseException]) -> None:
    """Play one match as the module that ``load`` gives. Exceptions of this kind are the bot's faults."""
    try:
        _meet(requests.readline(), rules)
        bot = load()
        if not callable(getattr(bot, "act", None)):
            raise NameError("`act` must be a function at the top level, outside any `if __name__ ...`")
        if hasattr(bot, "on_start"):
            bot.on_start(Turn())
    except faults as error:
        return send(_fault(error, folder))
    send(b'{"ready":true,"fork":true}\n' if rules else b'{"ready":true}\n')
    keep_snapshots = _keep_lines if Turn._forks else _cut_snapshots
    while True:
        try:
            return _play(bot, keep_snapshots(requests) if rules else requests, write)
        except faults as error:
            if faults is Exception and type(error).__name__ == "BdbQuit":
                raise  # Its author has quit the editor's debugger.
            send(_fault(error, folder))


def _meet(line: bytes, rules: str) -> None:
    start = parse(line)
    Turn._forks = None
    if rules and "source" in start:
        from .game._fork import forks_of

        Turn._forks = staticmethod(forks_of(start))  # type: ignore[assignment, unused-ignore]
    elif rules:
        from ._fork import open_model

        open_model(rules, line)
    random.seed(start["seed"] + 1)
    Turn.rng = random.Random(start["seed"])
    for key in ("game", "seat", "seats", "setup", "params", "turn_ms"):
        setattr(Turn, key, start[key])


def _load(path: str, folder: str) -> ModuleType:
    name = os.path.splitext(os.path.basename(path))[0]
    if name in sys.modules or not name.isidentifier():
        name = "__bot__"
    loader = SourceFileLoader(name, path)
    bot = sys.modules[name] = type(sys)(name)
    bot.__file__, bot.__spec__ = path, ModuleSpec(name, loader, origin=path)
    sys.argv = [path]
    sys.path[:0] = dict.fromkeys([os.path.dirname(path), folder])
    loader.exec_module(bot)
    return bot


def _cut_snapshots(requests: Iterator[bytes]) -> Iterator[bytes]:
    """Keep each turn's snapshot, which ends its line, as text: only the rules need to read it."""
    for line in requests:
        head, found, snapshot = line.partition(b',"snapshot":')
        Turn._snapshot = snapshot[:-2]
        yield head + b"}" if found else line


def _keep_lines(requests: Iterator[bytes]) -> Iterator[bytes]:
    """A game that is written in Python is forked from the view, which the bot may meanwhile have changed."""
    for line in requests:
        Turn._snapshot = line if line.startswith(b'{"type":"turn"') else None
        yield line


def _play(bot: ModuleType, requests: Iterator[bytes], write: Callable[[bytes], int]) -> None:
    """Answer until the match ends or ``act`` raises. Every step here is paid for on every move."""
    act, flush = bot.act, sys.stderr.flush
    encoded: dict[str | int, bytes] = {}
    tell_fault = None
    # A course's layer may answer its commonest line without having it parsed.
    shortcut = getattr(bot, "__shortcut__", None)
    for line in requests:
        if shortcut and (answer := shortcut(line)):
            flush()
            write(answer)
            continue
        turn = Turn()
        turn.__dict__ = message = scan(line.decode(), 0)[0]
        if message["type"] != "turn":
            if message["type"] == "debug":
                from ._debug import stopping_in

                act, shortcut = stopping_in(act), None
            tell_fault = _hear(bot, turn, message) or tell_fault
            continue
        action = act(turn)
        flush()
        kind = type(action)
        if kind is Answer:
            write(action)
        elif turn._note is not None or turn._drawing or tell_fault:
            note = turn._note and turn._note[:1000]
            send(_encode({"action": action, "note": note, "draw": turn._drawing, "tell_fault": tell_fault}))
            tell_fault = None
        elif (kind is str or kind is int) and action in encoded:
            write(encoded[action])
        else:
            answer = _encode({"action": action})
            if len(answer) > SHORT_ANSWER:
                send(answer)
            elif kind is str or kind is int:
                write(encoded.setdefault(action, answer))
            else:
                write(answer)


def _hear(bot: ModuleType, turn: Turn, message: dict[str, Any]) -> str | None:
    """Pass on a message that needs no answer, and return the traceback if the bot raises."""
    try:
        if message["type"] == "tell" and hasattr(bot, "on_tell"):
            bot.on_tell(turn)
        elif message["type"] == "end" and hasattr(bot, "on_end"):
            bot.on_end(message["scores"])
    except BaseException as error:
        return log_error(error, os.path.dirname(bot.__file__ or ""))
    return None


def _plain(value: Any) -> Any:
    """NumPy's values become Python's; the referee is shown anything else as it would print."""
    return value.tolist() if hasattr(value, "tolist") else repr(value)


to_json = encoder(_plain)


def _encode(answer: dict[str, Any]) -> bytes:
    try:
        text = to_json(answer)
    except ValueError:
        import json

        # JSON has no NaN or Infinity. As text, they are an illegal action and not a broken line.
        text = to_json(json.loads(json.dumps(answer, default=_plain), parse_constant=str))
    return text.encode() + b"\n"


def send(line: bytes) -> None:
    """Write a line of the protocol, after all that the bot has printed."""
    sys.stderr.flush()
    while line:
        line = line[write(line) :]


def _fault(error: BaseException, folder: str) -> bytes:
    return _encode({"fault": log_error(error, folder), "memory": isinstance(error, MemoryError)})


def log_error(error: BaseException, folder: str, heading: str = "") -> str:
    """Log the traceback, without the frames of the kit or of a course's layer, and return it."""
    debugger = os.path.join(os.path.dirname(os.__file__), "bdb.py")
    ours = os.path.dirname(__file__), os.path.join(folder, LAYER, ""), "<frozen", debugger
    # A file of the bot's may be named like one of the modules that `traceback` needs.
    path, sys.path = sys.path, [place for place in sys.path if not place.startswith(folder)]
    try:
        import traceback

        chain = [traceback.TracebackException.from_exception(error)]
        for link in chain:
            link.stack[:] = [frame for frame in link.stack if not frame.filename.startswith(ours)]
            chain += filter(None, [link.__cause__, link.__context__])
        text = "".join(chain[0].format())
    except Exception:
        text = f"{type(error).__name__}\n"
    finally:
        sys.path = path
    text = heading + text.replace(folder + os.sep, "")
    if len(text) > 4000:
        text = f"{text[:2000]}\n...\n{text[-2000:]}"
    text += ADVICE.get(type(error), "")
    if isinstance(error, AttributeError) and "Did you mean" not in text:
        text += _members(str(error))
    if type(error).__name__ == "BdbQuit":
        text += "A bot has no keyboard for pdb. Write breakpoint(), which works with `replay --rerun`.\n"
    if "turn.legal" in text and "NoneType" in text:
        text += "This seat's actions are free-form, so there is no list of legal ones.\n"
    sys.stderr.write(text)
    return text


def _members(complaint: str) -> str:
    """What the kit's object does have, if the complaint is of a misspelt member of one."""
    kinds = [Turn, getattr(sys.modules.get("tiltyard._fork"), "Fork", Turn)]
    for kind in kinds:
        if complaint.startswith(f"'{kind.__name__}' object has no"):
            names = sorted({*vars(kind), *kind.__annotations__})
            return f"A {kind.__name__} has {', '.join(name for name in names if name[0] != '_')}.\n"
    return ""
