"""Speaks the protocol itself, and goes wrong in the way that its parameters name, within bounds."""

import json
import os
import signal
import sys
import threading
import time


def burn(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass


def send(line):
    sys.stdout.write(line + "\n")
    sys.stdout.flush()


def misbehave(mode, params, answer):
    if mode == "spin":
        burn(20)
    elif mode == "sleep":
        time.sleep(20)
    elif mode == "nap":
        time.sleep(params["ms"] / 1000)
    elif mode == "work":
        burn(params["ms"] / 1000)
    elif mode == "thread":
        worker = threading.Thread(target=burn, args=(params["ms"] / 1000,))
        worker.start()
        worker.join()
    elif mode == "chatter":
        for _ in range(params.get("megabytes", 100) if answer["first"] else 0):
            sys.stderr.write(("x" * 999 + "\n") * 500)
            sys.stdout.write(("y" * 999 + "\n") * 500)
    elif mode == "endless":
        for _ in range(100):
            sys.stdout.write("{" * 10**6)
        time.sleep(20)
    elif mode == "hoard":
        hoard = [b"x" * 10**7 + bytes(size) for size in range(100)]
        time.sleep(len(hoard) / 10)
    elif mode == "segfault":
        os.kill(os.getpid(), signal.SIGSEGV)
    elif mode == "mute":
        os.close(1)
        time.sleep(20)
    elif mode == "long-note":
        answer["note"] = "x" * params["size"]
    elif mode == "say":
        return params["line"]
    return json.dumps(answer)


start = json.loads(sys.stdin.readline())
params = start["params"]
mode = params["mode"]
if mode == "stillborn":
    sys.exit("no start")
if mode == "slow-start":
    burn(params["ms"] / 1000)
send('{"ready":true,"fork":true,"unknown":1}')
if mode == "head-start":
    burn(params["ms"] / 1000)
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "turn":
        if mode == "announce":
            with open("draft", "w") as file:
                file.write(str(os.getpid()))
            os.rename("draft", "pid")
            burn(params["ms"] / 1000)
        answer = {"action": message["legal"][0], "first": message["number"] == 0}
        answer["note"] = f"{message['clock_ms']} {'snapshot' in message}"
        send(misbehave(mode, params, answer))
        if mode == "off-turn":
            burn(params["ms"] / 1000)
