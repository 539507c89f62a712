"""A game to make your own. After each change, run `tiltyard check-game` on this file."""

from __future__ import annotations

from typing import Any

from tiltyard import Turn
from tiltyard.game import Drawing, Game, option, stock


# The class's name is the game's, and the first line of its docstring describes it.
class Pig(Game):
    """Roll a die as often as you dare: a 1 loses all that you have rolled this turn."""

    # Two names, or a number of seats, such as range(2, 7). In the methods, seats are 0, 1, ...
    seats = ("first", "second")
    # An option: `--set goal=100` changes it. Bots find it in turn.setup.
    goal = option(50, "The points that win", least=1, most=200)

    def start(self, seats: int) -> None:
        """Set up a match. Keep all its state on self."""
        self.banked = [0] * seats
        self.at_stake = 0
        self.die = 0
        self.mover = 0
        self.actions_left = 1000  # A match must end whatever the bots do, and they may never hold.

    def asked(self) -> list[int]:
        """Who chooses now: one seat for turns, several to choose at once, none when the match is over."""
        return [self.mover] if max(self.banked) < self.goal and self.actions_left else []

    def view(self, seat: int) -> Any:
        """What the seat's bot gets as turn.view. Leave out what it must not know."""
        return {"mine": self.banked[seat], "theirs": self.banked[1 - seat], "at_stake": self.at_stake}

    def legal(self, seat: int) -> list[str]:
        """What it may choose from, as turn.legal. Any other answer loses the match."""
        return ["roll", "hold"] if self.at_stake else ["roll"]

    def apply(self, actions: dict[int, Any]) -> None:
        """Move on, given the action of each seat that was asked. Draw all chance from self.rng."""
        self.actions_left -= 1
        if actions[self.mover] == "roll":
            self.die = self.rng.randint(1, 6)
            self.at_stake = self.at_stake + self.die if self.die > 1 else 0
        else:
            self.banked[self.mover] += self.at_stake
            self.at_stake = self.die = 0
        if not self.at_stake:
            self.mover = 1 - self.mover

    def scores(self) -> list[float]:
        """Each seat's score as things stand. At the end, the highest wins."""
        return [*self.banked]

    def picture(self) -> str:
        """The state as text, for `--show`."""
        return (
            f"{self.banked[0]} to {self.banked[1]}, and {self.seats[self.mover]} has {self.at_stake} at stake"
        )

    # The two methods that follow may be left out.

    def draw(self) -> Drawing:
        """The state as shapes, for the viewer. A seat's number stands for its colour."""
        drawing = Drawing(120, 70)
        for seat, banked in enumerate(self.banked):
            y, hoped = 36 + 16 * seat, banked + (self.at_stake if seat == self.mover else 0)
            for points, color in [(self.goal, "#2c3350"), (hoped, "gold")]:
                drawing.rect(15, y, 100 * min(1, points / self.goal), 10, color)
            drawing.rect(15, y, 100 * min(1, banked / self.goal), 10, seat)
            drawing.text(8, y + 5, banked, 6)
        drawing.rect(50, 8, 20, 20, "ivory", radius=3)
        drawing.text(60, 18.5, self.die or "", 14, "black")
        return drawing

    def imagine(self, seat: int, view: Any) -> None:
        """Make a fresh match look like this view, so that bots can look ahead with turn.fork()."""
        self.banked[seat], self.banked[1 - seat] = view["mine"], view["theirs"]
        self.at_stake, self.mover = view["at_stake"], seat


# This is stock:steady. There is always a stock:random too.
@stock
def steady(turn: Turn) -> str:
    """Holds at 10."""
    return "hold" if turn.view["at_stake"] >= 10 else "roll"
