"""Hidden hands, chance, and two to four seats."""

from __future__ import annotations

from typing import Any

from tiltyard import Turn
from tiltyard.game import Drawing, Game, option, stock

RANKS, SUITS = "23456789TJQKA", {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
DECK = [rank + suit for suit in SUITS for rank in RANKS]


class Whist(Game):
    """Follow suit if you can, and take the most tricks. Spades are trumps."""

    seats = range(2, 5)
    cards = option(9, "Cards in each hand", least=1, most=13)

    def start(self, seats: int) -> None:
        self.played: list[str] = []
        self.trick: list[str] = []
        self.tricks, self.leader, self.last_leader = [0] * seats, 0, 0
        self.deal([self.cards] * seats, DECK)

    def deal(self, sizes: list[int], cards: list[str]) -> None:
        deck = self.rng.sample(cards, len(cards))
        self.hands = [sorted((deck.pop() for _ in range(size)), key=DECK.index) for size in sizes]

    def asked(self) -> list[int]:
        return [(self.leader + len(self.trick)) % len(self.hands)] if any(self.hands) else []

    def view(self, seat: int) -> Any:
        """A card is its rank and its suit, as in "TH". Of the other hands, only the sizes are shown."""
        table = {"trick": self.trick, "played": self.played, "tricks": self.tricks, "leader": self.leader}
        return {"hand": self.hands[seat], "sizes": [len(hand) for hand in self.hands], **table}

    def legal(self, seat: int) -> list[str]:
        hand = self.hands[seat]
        return [card for card in hand if self.trick and card[1] == self.trick[0][1]] or hand

    def apply(self, actions: dict[int, Any]) -> None:
        [(seat, card)] = actions.items()
        self.hands[seat].remove(card)
        self.played.append(card)
        self.trick.append(card)
        if len(self.trick) == len(self.hands):
            self.last_leader = self.leader
            self.leader = (self.leader + self.trick.index(best(self.trick))) % len(self.hands)
            self.tricks[self.leader] += 1
            self.trick = []

    def scores(self) -> list[float]:
        return [*self.tricks]

    def shown(self) -> list[list[str]]:
        """Spectators see every hand, and a person who plays sees only their own."""
        hands = enumerate(self.hands)
        return [hand if self.watcher in (None, seat) else ["??"] * len(hand) for seat, hand in hands]

    def picture(self) -> str:
        rows = [f"seat {at}, {self.tricks[at]} won: {' '.join(hand)}" for at, hand in enumerate(self.shown())]
        return "\n".join([*rows, f"trick: {' '.join(self.trick)}"])

    def draw(self) -> Drawing:
        count, edge = len(self.hands), 24 + 11 * self.cards
        drawing = Drawing(edge + 16, 19 * count + 5, "#14532d")
        trick, leader = (self.trick, self.leader) if self.trick else (self.played[-count:], self.last_leader)
        places = [(edge, (leader + at) % count, card) for at, card in enumerate(trick)]
        for seat, hand in enumerate(self.shown()):
            drawing.circle(8, 12 + 19 * seat, 5, seat)
            drawing.text(8, 12.3 + 19 * seat, self.tricks[seat], 6)
            places += [(16 + 11 * at, seat, card) for at, card in enumerate(hand)]
        for x, seat, card in places:
            drawing.rect(x, 5 + 19 * seat, 10, 14, "#7f1d1d" if card == "??" else "ivory", radius=1.2)
            if card != "??":
                ink = "firebrick" if card[1] in "DH" else "black"
                drawing.text(x + 5, 12 + 19 * seat, card[0] + SUITS[card[1]], 5, ink)
        return drawing

    def imagine(self, seat: int, view: Any) -> None:
        self.played, self.leader, self.tricks = view["played"], view["leader"], view["tricks"]
        unseen = [card for card in DECK if card not in view["hand"] + self.played]
        self.deal([0 if at == seat else size for at, size in enumerate(view["sizes"])], unseen)
        self.hands[seat], self.trick = view["hand"], view["trick"]


def best(trick: list[str]) -> str:
    return max(trick, key=lambda card: (card[1] == "S", card[1] == trick[0][1], RANKS.index(card[0])))


@stock
def thrifty(turn: Turn) -> Any:
    """Plays its lowest card that is best so far, or else its lowest."""
    cards = sorted(turn.legal, key=lambda card: (card[1] == "S", RANKS.index(card[0])))
    return next((card for card in cards if best([*turn.view["trick"], card]) == card), cards[0])
