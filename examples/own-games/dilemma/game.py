"""Simultaneous choices, and scores that need not add up to a constant."""

from __future__ import annotations

from typing import Any

from tiltyard import Turn
from tiltyard.game import Game, option, stock

# For its own move, and then the other's.
PAYOFF = {"DC": 5, "CC": 3, "DD": 1, "CD": 0}
OTHER = {"C": "D", "D": "C"}


class Dilemma(Game):
    """The iterated prisoner's dilemma: cooperate (C) or defect (D), and gather what you can."""

    ranked_by_score = True
    rounds = option(200, "Rounds in a match", least=1, most=1000)
    noise = option(0.0, "The chance that a move comes out as the other one", least=0, most=0.5)

    def start(self, seats: int) -> None:
        self.moves = ["", ""]

    def asked(self) -> list[int]:
        return [0, 1] if len(self.moves[0]) < self.rounds else []

    def view(self, seat: int) -> Any:
        """Both sides' moves so far, a letter a round."""
        return {"mine": self.moves[seat], "theirs": self.moves[1 - seat]}

    def legal(self, seat: int) -> list[str]:
        return ["C", "D"]

    def apply(self, actions: dict[int, Any]) -> None:
        for seat, move in actions.items():
            self.moves[seat] += OTHER[move] if self.noise and self.rng.random() < self.noise else move

    def scores(self) -> list[float]:
        return [sum(PAYOFF[a + b] for a, b in zip(self.moves[seat], self.moves[1 - seat])) for seat in (0, 1)]

    def ending(self) -> str:
        return f"{self.rounds} rounds are played"

    def picture(self) -> str:
        rows = zip(self.seats, self.scores(), self.moves)
        lines = [f"{name:6} {score:4}  {moves[-30:]:30}" for name, score, moves in rows]
        return "\n".join([f"Round {len(self.moves[0])} of {self.rounds}", *lines])

    def imagine(self, seat: int, view: Any) -> None:
        self.moves[seat], self.moves[1 - seat] = view["mine"], view["theirs"]


@stock
def always_cooperate(turn: Turn) -> str:
    """Never defects."""
    return "C"


@stock
def always_defect(turn: Turn) -> str:
    """Never cooperates."""
    return "D"


@stock
def tit_for_tat(turn: Turn) -> str:
    """Cooperates first, and then does as the other last did."""
    return turn.view["theirs"][-1:] or "C"


@stock
def tit_for_two_tats(turn: Turn) -> str:
    """Defects only after two defections in a row."""
    return "D" if turn.view["theirs"].endswith("DD") else "C"


@stock
def grudger(turn: Turn) -> str:
    """Cooperates until the other defects once."""
    return "D" if "D" in turn.view["theirs"] else "C"


@stock
def pavlov(turn: Turn) -> str:
    """Cooperates if both last did the same."""
    return "C" if turn.view["mine"][-1:] == turn.view["theirs"][-1:] else "D"
