"""Uses as much of one thing as its parameters say, at its first turn, and notes whether it could.

As a build's step, it takes them from its arguments.
"""

import os
import sys
import threading
import time

HELD = []


def write(count, size):
    for number in range(count):
        with open(str(number), "wb") as file:
            file.write(bytes(size))


def start_threads(count):
    for _ in range(count):
        threading.Thread(target=time.sleep, args=(5,), daemon=True).start()


DEEDS = {
    "memory": lambda mb: HELD.append(b"x" * (mb << 20)),
    "file": lambda mb: write(1, mb << 20),
    "scratch": lambda mb: write(mb, 1 << 20),
    "entries": lambda count: write(count, 0),
    "threads": start_threads,
    "open": lambda count: HELD.extend(open(__file__) for _ in range(count)),
    "sleep": time.sleep,
    "log": lambda kb: print("x" * (kb << 10)),
}


def act(turn):
    if turn.number == 0:
        try:
            DEEDS[turn.params["what"]](turn.params["amount"])
            turn.note("done")
        except (OSError, RuntimeError, MemoryError):
            turn.note("refused")
        # Long enough for the referee to look.
        until = time.process_time() + 0.03
        while time.process_time() < until:
            pass
    return turn.legal[0]


if __name__ == "__main__":
    try:
        DEEDS[sys.argv[1]](int(sys.argv[2]))
    except (OSError, RuntimeError, MemoryError):
        sys.exit("refused")
    # Long enough for the referee to look. What was written need not go into the cache.
    time.sleep(1.5)
    for name in filter(str.isdigit, os.listdir()):
        os.remove(name)
