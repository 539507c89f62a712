"""Runs the sparring engine, PyPI's `samuel`, which is under the GPL and so has a process of its own.

Reads lines of a FEN and a depth. Answers each with "=", the next FEN, and the CPU seconds of the search.
"""

import sys
import time
from importlib import import_module

CUSTOM_LEVEL = 3
# Its limit on time is in whole seconds, so the depth is what holds it back.
MOST_SECONDS = 1


def main() -> None:
    engine = import_module("samuel.engine")
    files = ("opening.gbk", "2pc.cdb", "3pc.cdb", "4pc.cdb")
    engine.init(*(f"{sys.prefix}/share/samuel/data/{name}" for name in files))
    for line in sys.stdin:
        fen, depth = line.split()
        colour = 1 if fen.startswith("B") else 2
        engine.setlevel(CUSTOM_LEVEL, int(depth), MOST_SECONDS)
        engine.setposfromFEN(fen + ".")
        engine.setcomputercolour(colour)
        start = time.process_time()
        engine.cmove(str(colour))
        seconds = time.process_time() - start
        print(f"\n= {engine.getFEN()} {seconds}", flush=True)


if __name__ == "__main__":
    main()
