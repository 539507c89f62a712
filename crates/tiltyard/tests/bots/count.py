"""A small game, for tests to change: the seats in turn add 1 or 2, and whoever reaches 6 wins."""

from tiltyard.game import Game


class Count(Game):
    def start(self, seats):
        self.total, self.mover, self.count = 0, 0, seats

    def asked(self):
        return [self.mover] if self.total < 6 else []

    def view(self, seat):
        return self.total

    def legal(self, seat):
        return [1, 2]

    def apply(self, actions):
        self.total += actions[self.mover]
        self.mover = (self.mover + 1) % self.count

    def scores(self):
        return [int((seat + 1) % self.count == self.mover) for seat in range(self.count)]

    def picture(self):
        return f"total {self.total}"
