"""Uses every part of the kit. Probe.java and probe.cpp do the same."""

import json
import random
import sys

told = 0
print("loaded")


def on_start(turn):
    print("start", turn.game, turn.seat, turn.seats, turn.turn_ms)


def on_tell(turn):
    global told
    told += "call" in turn.view
    if turn.params["mode"] == "deaf" and told == 1:
        raise ValueError("planted")


def on_end(scores):
    print("end", len(scores), "told" if told else "untold")


def act(turn):
    mode = turn.params["mode"]
    if mode == "echo":
        print('{"action":"not an answer"}', end="")
        print(" é", file=sys.stderr)
        if turn.number < 2:
            turn.note(json.dumps([turn.number, turn.view, turn.legal, turn.params]))
    elif mode == "chance":
        return turn.rng.choice(turn.legal) if turn.number % 2 else random.choice(turn.legal)
    elif mode == "data":
        with open("book.txt") as book, open("own.txt", "w") as own:
            own.write(book.read())
        with open("own.txt") as own:
            turn.note(own.read())
            turn.note("input is empty" if sys.stdin.read() == "" else "input has text")
    elif mode == "shapes":
        return {"all": [1, -2.5, True, None, 'a"\n', float("nan")]}
    elif mode == "throw" and turn.number == 1:
        raise ValueError("planted")
    elif mode == "exit":
        print("last words")
        sys.exit(3)
    elif mode == "hoard":
        turn.note(len([b"x" * 10**7 + bytes(size) for size in range(100)]))
    elif mode == "gulp":
        turn.note(len(bytearray(2 * 10**9)))
    return turn.legal[0]
