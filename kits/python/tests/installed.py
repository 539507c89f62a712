"""The installed package and command. ``try_wheel.py`` runs this, in an environment that is not active."""

from __future__ import annotations

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
import unittest
import warnings
from pathlib import Path
from typing import Any

import tiltyard
from tiltyard._command import executable

MODULE = [sys.executable, "-m", "tiltyard"]
RANDOM = "def act(turn):\n    return turn.rng.choice(turn.legal)\n"
FORKING = """
def act(turn):
    fork = turn.fork()
    assert fork.legal == turn.legal and len(fork.play_out()) == 2
    return turn.legal[0]
"""
SPINS = "import time\ndef act(turn):\n    while time.process_time() < 20: pass"
HOARDS = "import time\ndef act(turn):\n    held = b'x' * 300_000_000\n    time.sleep(5)"
TELLS_PREFIX = "import sys\ndef act(turn):\n    turn.note(sys.prefix)\n    return turn.legal[0]\n"


class InFolder(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="Zoë's ")
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)
        warnings.filterwarnings("ignore", "bots run unconfined")

    def write(self, name: str, text: str) -> Path:
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
        return Path(name)

    def command(self, *words: str, **env: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(words, capture_output=True, encoding="utf-8", env={**os.environ, **env})


class Command(InFolder):
    def test_the_package_is_typed_and_has_its_own_command(self) -> None:
        self.assertTrue(Path(tiltyard.__file__).with_name("py.typed").exists())
        self.assertEqual(Path(executable()).parent, Path(sys.executable).parent)

    def test_bots_run_with_this_environments_python(self) -> None:
        self.write("bot.py", TELLS_PREFIX)
        for start in ([executable()], MODULE):
            ran = self.command(*start, "match", "pokemon", "bot.py", "stock:random", "--json", "--log")
            prefix = json.loads(ran.stdout)["seats"][0]["notes"][0]["text"]
            self.assertTrue(os.path.samefile(prefix, sys.prefix), prefix)

    def test_a_python_that_is_named_comes_first(self) -> None:
        self.write("bot.py", RANDOM)
        for start in ([executable()], MODULE):
            ran = self.command(*start, "match", "pokemon", "bot.py", "stock:random", TILTYARD_PYTHON="absent")
            self.assertIn("no working Python", ran.stderr)

    def test_the_module_passes_on_the_exit_status(self) -> None:
        lines = [["games"], ["replay", "absent.replay"], ["match", "chess"]]
        self.assertEqual([self.command(*MODULE, *words).returncode for words in lines], [0, 1, 2])

    def test_a_command_that_is_wrongly_named_is_one_line(self) -> None:
        ran = self.command(*MODULE, "games", TILTYARD_COMMAND="absent")
        self.assertEqual(ran.returncode, 1)
        self.assertRegex(ran.stderr, r"\Aerror: TILTYARD_COMMAND is 'absent'.*\n\Z")

    def test_importing_the_package_imports_nothing_that_a_bot_does_not_need(self) -> None:
        code = (
            "import sys; had = {*sys.modules}; import tiltyard; print(*{*sys.modules} - had - {'__future__'})"
        )
        self.assertEqual(self.command(sys.executable, "-c", code).stdout.split(), ["tiltyard"])

    @unittest.skipIf(sys.platform == "win32", "a Ctrl-C there would reach the tests too")
    def test_ctrl_c_ends_the_module_and_a_call_with_their_bots(self) -> None:
        slow = "import time\ndef act(turn):\n    open('started', 'w')\n    time.sleep(60)\n"
        self.write("bot.py", slow)
        call = "import tiltyard; tiltyard.match('pokemon', 'bot.py', 'stock:random', sleep_ms=60000)"
        module = [*MODULE, "match", "pokemon", "bot.py", "stock:random", "--sleep-ms=60000"]
        scratch = Path("tmp").absolute()
        scratch.mkdir()
        for words in (module, [sys.executable, "-c", call]):
            options: dict[str, Any] = {
                "env": {**os.environ, "TMPDIR": str(scratch)},
                # A shell that starts the tests in the background has them ignore it.
                "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            }
            with subprocess.Popen(words, stderr=subprocess.DEVNULL, **options) as process:
                self.await_files(scratch, "*/*/started", True)
                process.send_signal(signal.SIGINT)
                self.assertEqual(process.wait(), -signal.SIGINT)
            # The scratch folders go after the bots.
            self.await_files(scratch, "*", False)

    def await_files(self, folder: Path, pattern: str, present: bool) -> None:
        deadline = time.monotonic() + 50
        while any(folder.glob(pattern)) != present:
            self.assertLess(time.monotonic(), deadline, f"waited in vain on {pattern}")
            time.sleep(0.01)


class Calls(InFolder):
    def test_a_match_repeats_from_its_seed_and_its_replay(self) -> None:
        bot = self.write("-forker.py", FORKING)
        first = tiltyard.match("checkers", bot, "stock:greedy", replay="game.replay")
        self.assertEqual(
            [(seat.name, seat.forfeit) for seat in first.seats], [("-forker", None), ("greedy", None)]
        )
        again = tiltyard.match("checkers", bot, "stock:greedy", seed=first.seed)
        self.assertEqual((again.scores, again.turns, again.reason), (first.scores, first.turns, first.reason))
        self.assertEqual(tiltyard.replay("game.replay", verify=True), first)
        self.assertEqual(len([*tiltyard.frames("game.replay")]), first.turns + 1)

    def test_several_games_are_a_list_and_options_reach_the_game(self) -> None:
        options = {"fen": "B:W14:B9"}
        played = tiltyard.match("checkers", "stock:random", "stock:greedy", games=3, seed=7, options=options)
        self.assertEqual([(one.seed, one.turns) for one in played], [("7", 1), ("8", 1), ("9", 1)])
        self.assertEqual([one.winner for one in played], [one.seats[0] for one in played])

    def test_a_bots_failure_is_a_result(self) -> None:
        cases = [
            ("def act(turn):\n    return 1 / 0", "crash", 'File "bot.py", line 2'),
            (SPINS, "timeout", "used"),
            (HOARDS, "memory", "64 MB"),
        ]
        for source, kind, piece in cases:
            with self.subTest(kind):
                bot, bank_ms = self.write("bot.py", source), 100 if kind == "timeout" else 60_000
                played = tiltyard.match("checkers", bot, "stock:random", bank_ms=bank_ms, memory_mb=64)
                forfeit = played.seats[0].forfeit
                assert forfeit
                self.assertEqual((forfeit.kind, played.scores), (kind, [0, 1]))
                self.assertIn(piece, forfeit.message)

    def test_a_tournament_is_played_resumed_and_read(self) -> None:
        self.write("class/good.py", RANDOM)
        self.write("class/bad.py", "def act(turn)")

        def play(games: int) -> tiltyard.Tournament:
            return tiltyard.tournament(
                "checkers", "stock:greedy", from_folder="class", out="out", games=games, no_sandbox=True
            )

        with self.assertWarnsRegex(UserWarning, "unconfined"):
            self.assertEqual(play(2).played, 2)
        table = play(6)
        self.assertEqual((table.matches, table.played, table.finished), (6, 4, True))
        self.assertIn("SyntaxError", table.excluded["bad"])
        self.assertEqual(tiltyard.standings(table.folder).standings, table.standings)
        matches = tiltyard.replays("out", "good")
        points = sum(seat.score for one in matches for seat in one.seats if seat.name == "good")
        self.assertEqual([row.points for row in table.standings if row.name == "good"], [points])
        self.assertEqual(len([*tiltyard.frames("out", "good", number=2)]), matches[1].turns + 1)
        with self.assertRaisesRegex(tiltyard.Error, "holds 6 matches"):
            tiltyard.replay("out")

    def test_a_comparison_gives_its_verdict(self) -> None:
        found = tiltyard.compare("checkers", "stock:greedy", "stock:random", seed=1, margin=100, out="saved")
        self.assertEqual((found.verdict, found.json["margin"]), ("stronger", 100))
        self.assertTrue(0 < found.low < found.elo < found.high, found)
        self.assertTrue(any(Path("saved").iterdir()))
        found = tiltyard.compare("checkers", "stock:greedy", "stock:greedy", games=4, against="stock:random")
        self.assertEqual((found.verdict, found.games), ("undecided", 4))

    def test_what_the_command_refuses_is_an_error_in_its_words(self) -> None:
        with self.assertRaisesRegex(tiltyard.Error, "checkers"):
            tiltyard.match("chekers", "stock:random", "stock:random")
        with self.assertRaisesRegex(tiltyard.Error, r"(?s)\Abot does not build.*SyntaxError"):
            tiltyard.match("checkers", self.write("bot.py", "def act(turn)"), "stock:random")
        with self.assertRaisesRegex(tiltyard.Error, r"\Ainvalid value '0' for '--games <N>'.*\Z"):
            tiltyard.match("checkers", "stock:random", "stock:random", games=0)
        with self.assertRaisesRegex(TypeError, "by its name or path"):
            tiltyard.match("checkers", print, "stock:random")  # type: ignore[call-overload]

    def test_every_public_name_is_there_even_for_a_bot(self) -> None:
        bot = self.write("bot.py", f"from tiltyard import *\n{RANDOM}")
        self.assertIsNone(tiltyard.match("pokemon", bot, "stock:random").seats[0].forfeit)


if __name__ == "__main__":
    unittest.main()
