"""``python -m tiltyard`` is the command, and runs bots with this interpreter."""

import os
import signal
import sys

from ._command import Error, environment, executable


def main() -> None:
    """Become the command, or on Windows, which cannot, wait for it."""
    try:
        words = [executable(), *sys.argv[1:]]
        if sys.platform == "win32":
            import subprocess

            # Ctrl-C reaches the command too, which decides what it means.
            signal.signal(signal.SIGINT, lambda *_: None)
            status = subprocess.call(words, env=environment())
            # Windows' statuses are unsigned, and `exit` takes only signed ones.
            sys.exit(status - 2**32 if status >= 2**31 else status)
        os.execve(words[0], words, environment())
    except (Error, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
