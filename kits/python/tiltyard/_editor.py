"""Play the bot that is being run from an editor in that very process, so that its breakpoints are hit."""

from __future__ import annotations

import contextlib
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import webbrowser
from collections.abc import Callable, Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from . import _command, _run

A_DAY_MS = 86_400_000
MOST_ITEMS, LARGEST_COPY = 500, 1 << 20
# The referee starts this in the bot's place. It is built as a bot that reads stdin, and says "ready".
RELAY = """\
import os, socket, threading  # stdin, ready
editor = socket.create_connection(("127.0.0.1", {port}))
editor.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
editor.sendall(b"{token}")
def forward():
    while data := os.read(0, 65536):
        editor.sendall(data)
    editor.shutdown(socket.SHUT_WR)
threading.Thread(target=forward, daemon=True).start()
answers = open(1, "wb")
while data := editor.recv(65536):
    answers.write(data)
    answers.flush()
os._exit(0)
"""


def play(
    game: str,
    against: str = "stock:random",
    *,
    seat: int = 0,
    seed: int | str | None = None,
    options: Mapping[str, object] | None = None,
    watch: bool = True,
) -> None:
    """Play one match as the ``act`` of the calling file, off the clock, and open it in a browser."""
    if seat not in (0, 1):
        raise _command.Error(f"seat is 0 or 1, not {seat!r}")
    bot = sys._getframe(1).f_globals
    replay = _file_of(bot).parent / ".tiltyard" / "play.replay"
    rival = against if against.lower().startswith("stock:") else os.path.abspath(against)
    flags = ["--no-sandbox", f"--start-ms={A_DAY_MS}", f"--sleep-ms={A_DAY_MS}", f"--replay={replay}"]
    flags += [f"--set={key}={value}" for key, value in (options or {}).items()]
    flags += [] if seed is None else [f"--seed={seed}"]
    _stand_in(bot, lambda relay: ["match", *flags, "--", game, *([rival, relay] if seat else [relay, rival])])
    page = replay.with_suffix(".html")
    _ask("replay", str(replay), "--log", f"--html={page}")
    print(f"The match is in {page}")
    if watch:
        webbrowser.open(page.as_uri())


def rerun(replay: str | os.PathLike[str], turn: int | None = None, *, seat: int | str | None = None) -> None:
    """Feed the ``act`` of the calling file what a seat saw in a stored match, up to a turn."""
    flags = [f"--{key}={value}" for key, value in (("turn", turn), ("seat", seat)) if value is not None]
    path = os.path.abspath(replay)
    _stand_in(sys._getframe(1).f_globals, lambda relay: ["replay", path, f"--rerun={relay}", *flags])


def _file_of(bot: dict[str, Any]) -> Path:
    if hasattr(_run, "requests") and not _run.requests.closed:
        raise _command.Error('a match is going on already: put this call under `if __name__ == "__main__":`')
    if "__file__" not in bot or not callable(bot.get("act")):
        raise _command.Error("call this at the end of your bot's own file, below the function `act`")
    return Path(bot["__file__"]).resolve()


def _stand_in(bot: dict[str, Any], words: Callable[[str], list[str]]) -> None:
    """Run a command that names a relay, and answer through that as the bot."""
    file, token, rules = _file_of(bot), secrets.token_hex(16), _ask("library").strip()
    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as door:
        # With the bot's names and its bot.toml, it gets the bot's name, roles and parameters.
        manifest = file.with_name("bot.toml")
        relay = Path(folder, (file.parent.name if manifest.is_file() else file.stem) or "bot")
        relay.mkdir()
        (relay / file.name).write_text(
            RELAY.format(port=door.getsockname()[1], token=token), encoding="utf-8"
        )
        if manifest.is_file():
            others = re.sub(rb"(?im)^\s*entry\s*=.*", b"", manifest.read_bytes())
            (relay / manifest.name).write_bytes(others)
        with _start(*words(str(relay))) as referee:
            try:
                if line := _admit(door, token.encode(), referee):
                    _answer(line, SimpleNamespace(**bot), file.parent, rules)
                print(result := _finish(referee), end="")
                if "first differs" in result and sys.flags.hash_randomization:
                    print("Sets of strings also have another order here, unless you set PYTHONHASHSEED=0.")
            finally:
                referee.kill()


def _admit(door: socket.socket, token: bytes, referee: subprocess.Popen[str]) -> socket.socket | None:
    """Wait for the relay, unless the command ends first. Any program on this machine could knock."""
    door.settimeout(0.05)
    while referee.poll() is None:
        try:
            line, _ = door.accept()
            line.settimeout(5)
            if secrets.compare_digest(line.recv(len(token)), token):
                line.settimeout(None)
                line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                return line
            line.close()
        except OSError:
            continue
    return None


def _answer(line: socket.socket, bot: object, folder: Path, rules: str) -> None:
    before = os.getcwd()
    with tempfile.TemporaryDirectory() as scratch:
        _furnish(Path(scratch), folder)
        os.chdir(scratch)
        try:
            with line, line.makefile("rb") as _run.requests:
                _run.write = line.send
                _run.serve(lambda: bot, str(folder), rules, Exception)
        except ConnectionError:
            pass  # The referee has ended the relay, and will say why.
        finally:
            os.chdir(before)


def _furnish(scratch: Path, folder: Path) -> None:
    """As in any match, the bot gets copies of its small data files, and may change those."""
    for item in sorted(folder.glob("[!.]*"))[:MOST_ITEMS]:
        with contextlib.suppress(OSError):
            if item.is_file() and item.stat().st_size <= LARGEST_COPY:
                shutil.copyfile(item, scratch / item.name)
            elif sys.platform != "win32":
                (scratch / item.name).symlink_to(item)
            elif item.is_file():
                os.link(item, scratch / item.name)
            elif (folder / "bot.toml").is_file() and not (item / "pyvenv.cfg").exists():
                shutil.copytree(item, scratch / item.name)


def _start(*words: str) -> subprocess.Popen[str]:
    command, pipe = [_command.executable(), *words], subprocess.PIPE
    return subprocess.Popen(
        command,
        env=_command.environment(),
        stdin=subprocess.DEVNULL,
        stdout=pipe,
        stderr=pipe,
        encoding="utf-8",
    )


def _finish(command: subprocess.Popen[str]) -> str:
    result, messages = command.communicate()
    if command.returncode:
        raise _command.Error(messages.partition("error: ")[2].strip() or messages)
    return result


def _ask(*words: str) -> str:
    return _finish(_start(*words))
