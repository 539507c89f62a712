"""Use a wheel as a student would: in a new environment, away from the source, with no Rust.

Usage: python try_wheel.py WHEEL. It runs on every system, and the release runs it on each.
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def run(*words: str | Path) -> str:
    """Return what a command prints. It must succeed."""
    print("$", *words, flush=True)
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def try_game(tiltyard: Path, game: Path, flags: list[str]) -> None:
    """Go from a game in Python to its grades. The browser's tests go on from its page."""
    bot, out = min(game.glob("class/*.py"), default=game / "bot.py"), game / "results"
    config: list[str | Path] = ["--config", game / "tournament.toml", "--seed", "1", "--json", *flags]
    assert json.loads(run(tiltyard, "check-game", game, "--games", "2", "--json"))["passed"]
    played = json.loads(run(tiltyard, "match", *config, bot, "stock:random", "--replay", game / "a.replay"))
    assert not any(seat["forfeit"] for seat in played["seats"]), played
    run(tiltyard, "replay", game / "a.replay", "--html", game / "a.html")
    compared = run(tiltyard, "compare", *config, bot, "stock:random", "--games", "4")
    assert json.loads(compared)["games"] == 4, compared
    run(tiltyard, "tournament", *config, bot, "--games", "2", "--out", out)
    [student] = json.loads(run(tiltyard, "grade", out, "--json"))["marks"]
    assert student["mark"] >= 60, student


def main(wheel: Path, tests: Path) -> None:
    """Go from nothing to a tournament in the current folder, and then run the package's tests."""
    path = [folder for folder in os.get_exec_path() if not shutil.which("cargo", path=folder)]
    for name in [name for name in os.environ if name.startswith(("TILTYARD_", "PYTHON"))]:
        del os.environ[name]
    os.environ.update(PATH=os.pathsep.join(path), TILTYARD_CACHE=os.path.abspath("cache"))
    scripts = Path("my env", "Scripts" if sys.platform == "win32" else "bin").absolute()
    python, tiltyard = scripts / "python", scripts / "tiltyard"

    start = time.monotonic()
    run(sys.executable, "-m", "venv", scripts.parent)
    run(python, "-m", "pip", "install", "--no-index", wheel)
    run(tiltyard, "new", "checkers", "mybot", "--lang", "python")
    played = json.loads(run(tiltyard, "match", "checkers", "mybot", "stock:random", "--json"))
    assert played["turns"] > 0 and not any(seat["forfeit"] for seat in played["seats"]), played
    entrants = ["mybot", "stock:random", "stock:greedy", *([] if played["protections"] else ["--no-sandbox"])]
    table = json.loads(run(tiltyard, "tournament", "checkers", *entrants, "--out", "results", "--json"))
    assert table["matches"] == 6 and not any(row["forfeits"] for row in table["standings"]), table
    print(f"From nothing to a tournament in {time.monotonic() - start:.1f} s", flush=True)

    shutil.copytree(tests.parents[3] / "examples" / "own-games", "own-games")
    run(tiltyard, "new-game", "own-games/new")
    for game in Path("own-games").iterdir():
        try_game(tiltyard, game, entrants[3:])

    run(python, shutil.copy(tests, "."))


if __name__ == "__main__":
    home, wheel, tests = (
        Path.cwd(),
        Path(sys.argv[1]).resolve(),
        Path(__file__).resolve().with_name("installed.py"),
    )
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            main(wheel, tests)
        finally:
            os.chdir(home)
