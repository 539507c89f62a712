"""Turning the referee's calls into those that the original makes, no more and in the same order."""

from __future__ import annotations

from tiltyard import TYPE_CHECKING, Turn
from tiltyard._run import Answer, to_json

from . import attack, direction
from .color import Color
from .faults import Faults
from .loading import arguments, construct, load
from .looks import as_char, as_color
from .variants import April2013

if TYPE_CHECKING:
    from typing import Any

_MOVES = {getattr(direction, word.upper()): word for word in ("north", "south", "east", "west", "center")}
_ATTACKS = {getattr(attack, word.upper()): word for word in ("roar", "pounce", "scratch")}
_MOST_ANSWERS_KEPT = 4096


def _missing(*_: object) -> None:
    """Any method that a class lacks. It need not have the base class."""


class _Member:
    """One critter. Nothing is kept on the student's object."""

    __slots__ = ("critter", "given", "char", "color")

    def __init__(self, critter: object, given: tuple[Any, ...]) -> None:
        self.critter = critter
        self.given = given
        """Its constructor's argument, until that has been noted in the replay."""
        self.char: Any = None
        self.color: Any = None
        """The look that the referee has."""


class Herd:
    """A species: the kit's bot."""

    def __init__(self, file: str, name: str, variant: type[April2013]) -> None:
        species = load(file, name)
        names = [name if seat == Turn.seat else other for seat, other in enumerate(Turn.setup["species"])]
        self.variant = variant(Turn.setup, names)
        self.faults = Faults(species, file)
        self.members = []
        for _ in range(Turn.setup["population"]):
            given = arguments(species)
            self.members.append(_Member(construct(species, given, self.faults.place_of("__init__")), given))
        self.seat = Turn.seat
        self.defender: _Member | None = None
        self.answers: dict[object, Answer] = {}
        self.by_text = {b'"critter":%d' % number: member for number, member in enumerate(self.members)}
        self.xs = {b'"x":%d' % x: x for x in range(Turn.setup["width"])}
        self.ys = {b'"y":%d' % y: y for y in range(Turn.setup["height"])}

    def move_alone(self, line: bytes) -> Answer | None:
        """Answer the line if it is a move with no neighbour, as nineteen in twenty are.

        Parsing it as JSON would add half again to what this process spends on it.
        """
        parts = line.split(b",", 9)
        if len(parts) < 10 or parts[8] != b'"neighbors":{}}' or parts[3] != b'"view":{"call":"move"':
            return None
        return self._move(
            self.by_text[parts[5]], {"x": self.xs[parts[6]], "y": self.ys[parts[7]], "neighbors": {}}
        )

    def act(self, turn: Turn) -> Answer:
        """Answer ``move``, ``look`` or ``fight``."""
        view, variant = turn.view, self.variant
        member, call = self.members[view["critter"]], view["call"]
        if call == "move":
            return self._move(member, view)
        word: str | None
        if call == "look":
            self.defender = member
            word, (char, color) = "show", self._read_look(member)
        else:
            word = self._ask(member, "fight", variant.opponent(view["opponent"]), _ATTACKS)
            # The mover is looked at between its own attack and the defender's.
            char, color = (member.char, member.color) if member is self.defender else self._read_look(member)
        return self._answer(member, word, char, color)

    def _move(self, member: _Member, place: dict[str, Any]) -> Answer:
        variant, (char, color) = self.variant, self._read_look(member)
        word = self._ask(member, variant.get_move, variant.info(place, self.seat, char, color), _MOVES)
        return self._answer(member, word, char, color)

    def _answer(self, member: _Member, word: str | None, char: str, color: Color) -> Answer:
        if word is None:
            return self._with_remarks({"fault": self.faults.unsent.pop()}, member)
        news = word, None if char == member.char else char, None if color == member.color else color
        member.char, member.color = char, color
        if self.faults.unsent or member.given:
            return self._with_remarks({"action": _action(*news)}, member)
        return self.answers.get(news) or self._remember(news)

    def on_tell(self, turn: Turn) -> None:
        """Hear ``result``."""
        view, method, self.defender = turn.view, self.variant.fight_over, None
        opponent = view["opponent"]
        result = self.variant.result(view["won"], getattr(attack, opponent["attack"].upper()), opponent)
        try:
            getattr(self.members[view["critter"]].critter, method, _missing)(*result)
        except BaseException as error:
            self.faults.raised(method, error)

    def _read_look(self, member: _Member) -> tuple[str, Color]:
        variant = self.variant
        try:
            char = getattr(member.critter, variant.get_char, _missing)()
        except BaseException as error:
            char = None
            self.faults.raised(variant.get_char, error)
        try:
            color = getattr(member.critter, variant.get_color, _missing)()
        except BaseException as error:
            color = None
            self.faults.raised(variant.get_color, error)
        if char is not member.char or char is None:
            char = as_char(char)
        if color is not member.color or color is None:
            color = as_color(color)
        return char, color

    def _ask(self, member: _Member, method: str, argument: object, legal: dict[int, str]) -> str | None:
        """The referee's word for what the method returns, or ``None`` after a fault."""
        try:
            value = getattr(member.critter, method, _missing)(argument)
        except BaseException as error:
            self.faults.raised(method, error)
        else:
            try:
                return legal[value]  # type: ignore[index]
            except (KeyError, TypeError):
                self.faults.returned(method, value, legal)
        return None

    def _remember(self, news: tuple[str, str | None, Color | None]) -> Answer:
        if len(self.answers) >= _MOST_ANSWERS_KEPT:
            self.answers.clear()
        answer = self.answers[news] = _encode({"action": _action(*news)})
        return answer

    def _with_remarks(self, answer: dict[str, object], member: _Member) -> Answer:
        """Add the faults of calls that have no answer of their own, and what a new critter was given."""
        if self.faults.unsent:
            answer["tell_fault"] = "\n".join(dict.fromkeys(self.faults.unsent))
            self.faults.unsent.clear()
        if member.given:
            answer["note"], member.given = f"given {to_json(member.given[0])}", ()
        return _encode(answer)


def _action(word: str, char: str | None, color: Color | None) -> object:
    if char is None and color is None:
        return word
    # No one sees more than eight bytes, and half of a surrogate pair is not JSON.
    return {"do": word, "char": char and char[:8].encode(errors="replace").decode(), "color": color}


def _encode(answer: dict[str, object]) -> Answer:
    return Answer(to_json(answer).encode() + b"\n")
