"""Searches with the forward model: it tries each action in random battles to the end."""

from tiltyard import Turn

BATTLES = 100


def act(turn: Turn) -> object:
    now = turn.fork()

    def wins(action: str) -> float:
        total = 0.0
        for _ in range(BATTLES):
            future = now.clone()
            future.step(action)
            total += future.play_out()[turn.seat]
        return total

    tallies = {action: wins(action) for action in turn.legal}
    turn.note(f"wins in {BATTLES}: {tallies}")
    return max(tallies, key=lambda action: tallies[action])
