"""A starter that is run as a file, as an editor runs it."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from tiltyard._command import executable


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Make a game's starter, with a browser that writes down what it is to open."""
    monkeypatch.chdir(tmp_path)
    Path("browser").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    Path("browser").chmod(0o700)
    monkeypatch.setenv("BROWSER", str(tmp_path / "browser"))

    def start(game, *edits):
        subprocess.run([executable(), "new", game, "my bot"], check=True, capture_output=True)
        bot = Path("my bot/bot.py")
        for old, new in zip(edits[::2], edits[1::2]):
            assert old in bot.read_text()
            bot.write_text(bot.read_text().replace(old, new))
        return bot

    return start


def python(*words, keys=""):
    return subprocess.run([sys.executable, *words], input=keys, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("game", ["checkers", "pokemon", "torch", "critters", "boss", "pacman"])
def test_it_plays_the_match_that_the_referee_would_and_opens_it(start, command, game):
    done = python(start(game, '"stock:random")', '"stock:random", seed=3)'))
    assert done.returncode == 0 and "my bot" in done.stdout, done.stderr
    assert Path("opened").read_text().strip() == Path("my bot/.tiltyard/play.html").resolve().as_uri()
    (rerun,) = command("replay", "my bot/.tiltyard/play.replay", "--rerun", "my bot")
    assert rerun["differences"] == 0 and rerun["turn"] > 0 and rerun["trouble"] is None


def test_a_breakpoint_in_act_is_hit(start):
    keys = "break act\nc\np 'turn', turn.number, turn.params['king']\nc\np 'turn', turn.number\nquit\n"
    done = python("-m", "pdb", start("checkers"), keys=keys)
    assert "('turn', 0, 1.2)" in done.stdout and "('turn', 1)" in done.stdout, done.stdout + done.stderr


def test_a_stored_match_can_be_run_again_in_the_editor(start, command):
    bot = start("checkers", 'tiltyard.play("checkers", against="stock:random")', 'tiltyard.rerun("lost", 4)')
    command("match", "checkers", "stock:greedy", "my bot", "--replay", "lost")
    assert "At turn 4 it plays" in python(bot).stdout and "as in the match" in python(bot).stdout


def test_it_changes_only_copies_of_its_data(start):
    bot = start(
        "checkers", "return best", "print(open('data').read()); open('data', 'w').write('new'); return best"
    )
    bot.with_name("data").write_text("old")
    assert python(bot).stdout.startswith("old\nnew\n") and bot.with_name("data").read_text() == "old"


def test_mistakes_are_explained(start):
    bot = start("checkers", "return best", "return turn.leagl")
    done = python(bot)
    assert "forfeited at its turn 0" in done.stdout and "no attribute 'leagl'" in done.stderr
    bot.write_text(bot.read_text().replace("stock:random", "stock:gredy"))
    assert 'did you mean "greedy"' in python(bot).stderr


def test_ctrl_c_leaves_no_process(start, tmp_path):
    bot = start("checkers", "return best", "print('here', flush=True); __import__('time').sleep(50)")
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    environment = {**os.environ, "TMPDIR": str(scratch)}
    # A shell that runs the tests in the background has them ignore the signal.
    heeding = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(
        [sys.executable, bot], stdout=subprocess.PIPE, env=environment, **heeding
    ) as editor:
        assert editor.stdout.readline() == b"here\n" and any(scratch.iterdir())
        editor.send_signal(signal.SIGINT)
        assert editor.wait(20) != 0
    # The referee's janitor removes the last folder once the processes are gone.
    deadline = time.monotonic() + 20
    while any(scratch.iterdir()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
