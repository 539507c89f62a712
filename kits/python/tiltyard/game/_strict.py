"""A match for ``check-game``, which at every step tries what a real one would not."""

from __future__ import annotations

import copy
import io
import json
import pickle
import random
import reprlib
from collections.abc import Callable, Iterator
from typing import Any

from . import Game
from ._fork import duplicate
from ._host import explain
from ._match import Match
from ._rules import Breach, as_sent, to_json

TRIED_AT_A_STEP = 10
ODD_VALUES = [True, -1, 0, 0.5, 10**18, 1e300, "", "odd", [], [[]], [None], {}, {"odd": None}]


class StrictMatch(Match):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._rng = random.Random(0)

    def show(self, watcher: int | None) -> str:
        return self._show(watcher)

    def ask(self) -> str:
        game = self.game
        self._read(game.asked)
        for seat in self._asked():
            self._read(game.view, seat)
            self._read(game.legal, seat)
        for method in (game.scores, game.picture, game.draw):
            self._read(method)
        asks = super().ask()
        self._check_least(json.loads(self.result()))
        self.show(self._rng.randrange(self.seats))
        if self.rules.has("imagine"):
            for seat, view, legal in self.asks:
                self._check_fork(seat, view, legal)
        return asks

    def apply(self, answers: list[Any]) -> str:
        actions, before = self.actions(answers), self._sight()
        for seat, _, legal in self.asks:
            for action in self._candidates(seat, legal, actions[seat]):
                self._try({**actions, seat: action}, seat, follows=legal is None)
                if self._sight() != before:
                    why = "a move in a copy of the match changed the match itself"
                    remedy = "Keep all state on `self`, and make it in `start`, not in the class or the file"
                    raise Breach("pure", self.game.apply, f"{why}. {remedy}")
        return super().apply(answers)

    def _check_least(self, result: dict[str, Any]) -> None:
        """Elsewhere only who is ahead counts."""
        lowest, game = min(result["scores"]), self.game
        if not self.asks and (game.ranked_by_score or game.has_roles) and lowest < result["least"]:
            why = f"it gave {lowest:g}, and a bot that forfeits would get {result['least']:g}"
            raise Breach("output", game.scores, f"{why}: set `least_score` to the lowest that there can be")

    def _read(self, method: Callable[..., Any], *arguments: Any) -> Any:
        """Call a method that must leave the state alone."""
        before = _state(self.game)
        result = method(*arguments)
        after = _state(self.game)
        for name in sorted({*before, *after}):
            if not _is_same(before.get(name), after.get(name)):
                what = "drew from `self.rng`" if name == "rng" else f"changed `self.{name}`"
                why = "Only `start` and `apply` may, as the others are called more often in some matches"
                raise Breach("pure", method, f"it {what}. {why}")
        return result

    def _sight(self) -> tuple[str, str]:
        return Match.ask(self), self.game.picture()

    def _candidates(self, seat: int, legal: list[Any] | None, chosen: Any) -> Iterator[Any]:
        """The action that was chosen, and some others that the game allows."""
        yield chosen
        if legal is not None:
            yield from self._rng.sample(legal, min(len(legal), TRIED_AT_A_STEP))
            return
        for action in (self._mangle(chosen) for _ in range(TRIED_AT_A_STEP)):
            try:
                is_legal = self._read(self.game.vet, seat, as_sent(action)) is None
            except Breach:
                raise
            except Exception as error:
                why = f"it failed on {to_json(action)}. A bot can send anything, so test types first"
                raise Breach("legal", self.game.vet, f"{why}\n{explain(error)}") from None
            if is_legal:
                yield action

    def _mangle(self, value: Any) -> Any:
        """The value, with itself or some part of it replaced by one that is odd."""
        if not (isinstance(value, (list, dict)) and value and self._rng.random() < 0.7):
            return self._rng.choice(ODD_VALUES)
        value = value.copy()
        key = self._rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = self._mangle(value[key])
        return value

    def _try(self, actions: dict[int, Any], seat: int, follows: bool) -> None:
        """Apply the actions to a copy. An odd one may do its harm only in what ``follows``."""
        try:
            twin = duplicate(self.game)
        except Exception as error:
            raise Breach("pure", self.game.start, f"the state cannot be copied ({error})") from None
        try:
            twin.apply(pickle.loads(pickle.dumps(actions)))
            if follows:
                after = copy.copy(self)
                after.game = twin
                Match.ask(after)
                after.result()
                twin.picture()
        except Exception as error:
            if isinstance(error, Breach) and error.rule != "output":
                raise
            how = str(error) if isinstance(error, Breach) else explain(error)
            what = reprlib.repr(actions[seat] if len(actions) == 1 else actions)
            why = f"it failed on {what}, which is legal here:\n{self.game.picture()[:1000].rstrip()}"
            raise Breach("legal", self.game.apply, f"{why}\n{how}") from None

    def _check_fork(self, seat: int, view: Any, legal: list[Any] | None) -> None:
        fork = self.rules.game.begin(self.seats, self._rng.random(), **self.options)
        fork.imagine(seat, as_sent(view))
        if seat not in fork.asked():
            raise Breach("forks", fork.imagine, f"afterwards seat {seat} is not asked")
        found = fork.legal(seat)
        for what, real, imagined in [
            ("view", view, fork.view(seat)),
            ("legal actions", legal, None if found is None else list(found)),
        ]:
            if as_sent(real) != as_sent(imagined):
                pair = f"in the match  {to_json(real)[:300]}\nin the fork   {to_json(imagined)[:300]}"
                raise Breach(
                    "forks", fork.imagine, f"it does not give back the {what} of seat {seat}:\n{pair}"
                )


def _state(game: Game) -> dict[str, bytes]:
    """Each attribute that can be pickled, the class's lists and the like included."""
    shared = {name: one for name, one in vars(type(game)).items() if isinstance(one, (list, dict, set))}
    state = {}
    for name, value in {**shared, **vars(game)}.items():
        # Without its memo, a pickle does not depend on which equal objects are one, but cannot have cycles.
        for is_fast in (True, False):
            pickler = pickle.Pickler(file := io.BytesIO())
            pickler.fast = is_fast
            try:
                pickler.dump(value)
            except (pickle.PicklingError, AttributeError, TypeError, ValueError, RecursionError):
                continue
            state[name] = file.getvalue()
            break
    return state


def _is_same(before: bytes | None, after: bytes | None) -> bool:
    """A set or a dict may be the same in another order."""
    return before == after or bool(before and after and pickle.loads(before) == pickle.loads(after))
