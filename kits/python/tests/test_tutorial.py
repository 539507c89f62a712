"""Follow the manual's tutorial word for word."""

import os
import re
import shlex
import subprocess
import urllib.request
from pathlib import Path

from tiltyard._command import executable

TUTORIAL = Path(__file__).parents[3] / "docs/tutorial.md"


def run(line):
    name, command, *words = shlex.split(line)
    assert name == "tiltyard"
    with subprocess.Popen([executable(), command, *words], stdout=subprocess.PIPE, text=True) as process:
        try:
            if command == "view":
                page = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                assert b"<title>" in page.open(process.stdout.readline().strip()).read()
                process.terminate()
            printed = process.stdout.read()
            assert process.wait() == 0, printed
            return printed
        finally:
            process.kill()


def test_its_commands_print_what_it_says_and_end_with_a_stronger_bot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(os.environ, "BROWSER", "true")
    bot, printed = Path("mybot/bot.py"), ""
    for kind, block in re.findall(r"```(\w+)\n(.*?)```", TUTORIAL.read_text(), re.S):
        if kind == "sh":
            printed = "".join(map(run, block.splitlines()))
        elif kind == "python":
            edited, edits = re.subn(r"def judge.*?\n(?=\n\ndef )", block, bot.read_text(), flags=re.S)
            assert edits == 1
            bot.write_text(edited)
        else:
            assert block in printed
    assert printed.startswith("mybot is stronger than greedy.")
