"""One match of a game, as the referee drives it. All that the game returns is checked here.

Every move pays for ``apply`` and what it calls, where a loop is quicker than a comprehension.
"""

from __future__ import annotations

from .. import TYPE_CHECKING, Turn
from .._wire import scan
from . import Drawing
from ._chance import Chance
from ._rules import Breach, Rules, to_json

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

PLAIN = "use only dicts, lists, strings, finite numbers, booleans and None"


class Match:
    """Each public method answers the request of its name, in JSON."""

    def __init__(self, rules: Rules, seats: int, seed: str, options: dict[str, Any]) -> None:
        self.rules, self.seats, self.options = rules, seats, options
        self.game = rules.game.begin(seats, seed, **options)
        self.asks: list[tuple[int, Any, list[Any] | None]] = []
        # By a bot's seed. Each has modules of its own, as it would in a process of its own.
        self._players: dict[int, tuple[Rules, Chance]] = {}

    def ask(self) -> str:
        """Each seat that is asked, with its view and its legal actions."""
        game = self.game
        self.asks = asks = []
        for seat in self._asked():
            asks.append((seat, game.view(seat), self._legal(seat)))
        try:
            return to_json(asks)
        except (TypeError, ValueError, RecursionError):
            for _, view, legal in asks:
                _encode(view, game.view)
                _encode(legal, game.legal)
            raise

    def apply(self, answers: list[Any]) -> str:
        """Move on, given for each seat that is asked its action's place in the list, or else the action."""
        self.game.apply(self.actions(answers))
        return self.ask()

    def vet(self, seat: int, action: Any) -> str:
        why = self.game.vet(seat, action)
        if why is not None and not (isinstance(why, str) and why):
            raise _unusable(
                self.game.vet, why, "None for a legal action, and otherwise what is wrong, in words"
            )
        return to_json(why)

    def result(self) -> str:
        scores = self.game.scores()
        try:
            numbers = [score + 0.0 for score in scores] if not isinstance(scores, (dict, set)) else []
            is_fit = len(numbers) == self.seats and all(abs(number) < 1e15 for number in numbers)
        except (TypeError, OverflowError):
            is_fit = False
        if not is_fit:
            raise _unusable(
                self.game.scores, scores, f"a list of {self.seats} numbers within ±1e15, one for each seat"
            )
        reason = "" if self.asks else _text(self.game.ending)
        least = self.game.least_score
        if not (isinstance(least, (int, float)) and abs(least) < 1e15):
            raise Breach("output", self.game.start, f"least_score is a number within ±1e15, not {least!r}")
        return to_json({"scores": [float(number) for number in numbers], "least": least, "reason": reason})

    def show(self, watcher: int | None) -> str:
        """The result stands without a picture, so a failure here is shown in its place."""
        try:
            return self._show(watcher)
        except Exception as error:
            from ._host import explain

            why = str(error) if isinstance(error, Breach) else explain(error)
            return to_json(
                {"picture": f"The game cannot show this:\n{why}".encode(errors="replace").decode()}
            )

    def _show(self, watcher: int | None) -> str:
        game = self.game
        game.watcher = watcher
        try:
            picture, drawing = _text(game.picture), game.draw()
        finally:
            del game.watcher
        if drawing is None and not self.rules.has("draw"):
            return to_json({"picture": picture})
        if not isinstance(drawing, Drawing):
            raise _unusable(game.draw, drawing, "a Drawing")
        return to_json({"picture": picture, "drawing": drawing._plain()})

    def consult(self, name: str, head: dict[str, Any]) -> str:
        """A stock bot's action. It gets what any bot would."""
        view, legal = next((view, legal) for seat, view, legal in self.asks if seat == head["seat"])
        start = {
            "seats": self.seats,
            "setup": self.options,
            "params": {},
            "turn_ms": self.game.turn_ms,
            **head,
        }
        turn, line = Turn(), to_json({"view": view, "legal": legal})
        if head["seed"] not in self._players:
            self._players[head["seed"]] = self.rules.again(), Chance(head["seed"])
        rules, rng = self._players[head["seed"]]

        def fork(line: bytes) -> Any:
            from ._fork import Forks

            return Forks(rules, {**start, "seed": rng.getrandbits(64)})(line)

        vars(turn).update(start, **scan(line, 0)[0], clock_ms=self.game.bank_ms, rng=rng)
        vars(turn).update(setup=dict(self.options), _snapshot=line.encode(), _forks=fork)
        bot = rules.stock[name]
        return _encode(bot(turn), bot)

    def actions(self, answers: list[Any]) -> dict[int, Any]:
        """The game gets back the very objects that it listed."""
        actions = {}
        for (seat, _, legal), answer in zip(self.asks, answers):
            actions[seat] = answer if legal is None else legal[answer]
        return actions

    def _asked(self) -> list[int]:
        asked = self.game.asked()
        if type(asked) is list and len(asked) == 1 and type(asked[0]) is int and 0 <= asked[0] < self.seats:
            return asked[:]
        if isinstance(asked, (list, tuple, range, set)):
            seats = sorted({+seat for seat in asked if isinstance(seat, int) and 0 <= seat < self.seats})
            if len(seats) == len(asked):
                return seats
        wanted = (
            f"a list of different seats from 0 to {self.seats - 1}, which is empty once the match is over"
        )
        raise _unusable(self.game.asked, asked, wanted)

    def _legal(self, seat: int) -> list[Any] | None:
        legal = self.game.legal(seat)
        if legal is None and self.rules.has("vet"):
            if "random" not in self.rules.stock:
                why = "no actions are listed, so it needs a `@stock def random(turn)` to make a legal one"
                raise Breach("output", self.game.vet, why)
            return None
        if not isinstance(legal, (list, tuple, range)) or None in legal:
            raise _unusable(self.game.legal, legal, "a list of actions, none of which is None")
        if not legal:
            why = f"seat {seat} is asked, and has no legal action: end the match, or let it pass"
            raise Breach("output", self.game.legal, why)
        return list(legal)


def _text(method: Callable[[], str]) -> str:
    text = method()
    if not isinstance(text, str):
        raise _unusable(method, text, "a string")
    return text.encode(errors="replace").decode()


def _encode(value: Any, function: object) -> str:
    try:
        return to_json(value)
    except (TypeError, ValueError, RecursionError) as error:
        raise Breach("output", function, f"what it returned cannot be sent ({error}): {PLAIN}") from None


def _unusable(method: object, value: object, wanted: str) -> Breach:
    import reprlib

    return Breach("output", method, f"it returned {reprlib.repr(value)}, and must return {wanted}")
