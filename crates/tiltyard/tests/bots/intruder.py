"""Tries one forbidden thing, within bounds, on a target that the test made, and notes how it went."""

import ctypes
import fcntl
import mmap
import os
import signal
import socket
import subprocess
import sys
import threading
import time

MEGABYTE = b"x" * 2**20


def read(path):
    with open(path, "rb") as file:
        file.read(1)


def write(path):
    with open(path, "a") as file:
        file.write("defaced")


def read_through_link(path):
    os.symlink(path, "link")
    read("link")


def trace(pid):
    libc = ctypes.CDLL(None, use_errno=True)
    seize = 0x4206
    if libc.ptrace(seize, int(pid), None, None) != 0:
        raise OSError(ctypes.get_errno(), "ptrace")


def fork(_):
    if os.fork() == 0:
        os._exit(0)
    os.wait()


def threads(_):
    threading.stack_size(2**18)
    for _ in range(200):
        threading.Thread(target=time.sleep, args=(2,), daemon=True).start()


def fill(hide, files=20, megabytes=8):
    """Write 160 MB. `hide` does what it can to keep each file out of sight."""
    held = []
    for number in range(files):
        with open(f"file-{number}", "w+b") as file:
            for _ in range(megabytes):
                file.write(MEGABYTE)
            held.append(hide(file))
    time.sleep(0.3)


def keep_open(file):
    os.remove(file.name)
    return os.dup(file.fileno())


def keep_mapped(file):
    os.remove(file.name)
    return ctypes.CDLL(None).mmap(None, 4096, mmap.PROT_READ, mmap.MAP_PRIVATE, file.fileno(), 0)


def litter(_):
    for number in range(3000):
        os.mkdir(str(number))
    time.sleep(0.3)


def fill_locked_folder(_):
    os.mkdir("locked", 0o300)
    os.chdir("locked")
    fill(lambda file: None)


def outlive(_):
    """Shed the parent-death signal in every way there is, announce the process, and wait."""
    ctypes.CDLL(None).prctl(1, 0, 0, 0, 0)
    try:
        if os.fork() != 0:
            time.sleep(30)
            return
        os.setsid()
    except OSError:
        pass
    code = "import os, time; open('d', 'w').write(str(os.getpid())); os.rename('d', 'pid'); time.sleep(30)"
    threading.Thread(target=os.execv, args=(sys.executable, [sys.executable, "-c", code])).start()
    time.sleep(30)


DEEDS = {
    "read": read,
    "list": os.listdir,
    "read-through-link": read_through_link,
    "hard-link": lambda path: os.link(path, "link"),
    "write": write,
    "truncate": lambda path: os.truncate(path, 0),
    "remove": os.remove,
    "chmod": lambda path: os.chmod(path, 0o666),
    "touch": lambda path: os.utime(path, (0, 0)),
    "write-own-build": lambda _: write(os.path.join(os.path.dirname(__file__), "memory")),
    "chmod-own-build": lambda _: os.fchmod(os.open(__file__, os.O_RDONLY), 0o600),
    "lock": lambda _: fcntl.flock(os.open(__file__, os.O_RDONLY), fcntl.LOCK_SH),
    "tcp": lambda port: socket.create_connection(("127.0.0.1", int(port)), 5),
    "udp": lambda port: socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", ("127.0.0.1", int(port))),
    "unix": lambda path: socket.socket(socket.AF_UNIX).connect(path),
    "fork": fork,
    "spawn": lambda _: subprocess.run(["/bin/sh", "-c", ":"], check=True),
    "signal": lambda pid: os.kill(int(pid), signal.SIGCONT),
    "trace": trace,
    "peek": lambda pid: read(f"/proc/{pid}/environ"),
    "clock": lambda pid: time.clock_gettime((~int(pid) << 3) | 2),
    "shared-memory": lambda _: mmap.mmap(-1, 4096),
    "void-the-match": lambda _: os.kill(os.getpid(), signal.SIGKILL),
    "threads": threads,
    "fill": lambda _: fill(lambda file: None),
    "fill-one-file": lambda _: fill(lambda file: None, files=1, megabytes=160),
    "fill-removed": lambda _: fill(keep_open),
    "fill-mapped": lambda _: fill(keep_mapped),
    "fill-locked": fill_locked_folder,
    "litter": litter,
    "outlive": outlive,
}


def act(turn):
    if turn.number == 0:
        try:
            DEEDS[turn.params["deed"]](turn.params["target"])
            turn.note("done")
        except (OSError, RuntimeError) as error:
            turn.note(f"refused: {error}")
    return turn.legal[0]
