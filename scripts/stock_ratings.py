"""Prints the table of stock bots' ratings: `python3 scripts/stock_ratings.py TILTYARD [GAME...]`."""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
from typing import Any

# For each pair of bots. Fewer where a match is dear, and more where chance decides much.
GAMES = {"checkers": 40, "pokemon": 400, "torch": 20, "critters": 20, "boss": 40, "pacman": 40}
SPARRING = {"checkers": ["champion,level=1", "champion,level=4", "champion,level=7"]}


def ask(*command: str) -> Any:
    return json.loads(subprocess.run([*command, "--json"], check=True, stdout=subprocess.PIPE).stdout)


def rows(tiltyard: str, game: dict[str, Any]) -> list[str]:
    """One for the game; or, where it has roles, one for each and one for the bots that play both."""
    name = game["name"]
    names = sorted({bot["name"] for bot in game["stock"]}) + SPARRING.get(name, [])
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--games", str(GAMES.get(name, 20)), "--seed", "2024", "--out", f"{folder}/results"]
        standings = ask(tiltyard, "tournament", name, *(f"stock:{bot}" for bot in names), *flags)["standings"]
    by_role: dict[str | None, list[str]] = {}
    for row in sorted(standings, key=lambda row: -row["rating"]):
        margin = (row["high"] - row["low"]) / 2
        by_role.setdefault(row["role"], []).append(f"`{row['name']}` {row['rating']:+.0f} ± {margin:.0f}")
    labels: dict[str | None, str] = {None: f"{name}, both roles" if game["roles"] else name}
    labels |= {role: f"{name}, as {role}" for role in game["roles"]}
    return [f"| {label} | {', '.join(by_role[role])} |" for role, label in labels.items() if role in by_role]


def main(tiltyard: str, *chosen: str) -> None:
    print("| Game | Stock bots, the strongest first |\n|---|---|")
    for game in ask(tiltyard, "games"):
        if not chosen or game["name"] in chosen:
            print(*rows(tiltyard, game), sep="\n", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:] or sys.exit(__doc__))
