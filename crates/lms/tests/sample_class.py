"""Writes a made-up class's checkers bots as a learning system exports them, with the usual troubles.

    python3 sample_class.py canvas|moodle|blackboard|gradescope FOLDER [--students N]

FOLDER gets submissions.zip, roster.csv (the system's gradebook or worksheet) and expected.json.
"""

from __future__ import annotations

import argparse
import csv
import gzip
import io
import json
import re
import stat
import tarfile
import unicodedata
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

TITLE = "Bot tournament"
Files = dict[str, bytes]

RANDOM = "def act(turn):\n    return turn.rng.choice(turn.legal)\n"
CRASH = "def act(turn):\n    return turn.legal[99]\n"
SYNTAX_ERROR = "def act(turn)\n    return turn.legal[0]\n"
SEARCH = """\
DEPTH = {depth}


def lead(board, color):
    worth = {{"b": 2, "B": 3, "g": -2, "G": -3, ".": 0}}
    blue = sum(worth[square] for row in board for square in row)
    return blue if color == "blue" else -blue


def value(game, turn, depth):
    if game.over:
        return 100 * (game.scores[turn.seat] - 0.5)
    if depth == 0:
        return lead(game.view["board"], turn.view["color"])
    best = max if game.seat == turn.seat else min
    return best(value(after(game, move), turn, depth - 1) for move in game.legal)


def after(game, move):
    game = game.clone()
    game.step(move)
    return game


def act(turn):
    if turn.rng.random() < {slips}:
        return turn.rng.choice(turn.legal)
    game = turn.fork()
    return {pick}(turn.legal, key=lambda move: value(after(game, move), turn, DEPTH - 1) + turn.rng.random())
"""
JAVA = """\
import tiltyard.*;

public class Hopper implements Bot {
    public Object act(Turn turn) {
        Json best = turn.rng.choice(turn.legal);
        for (Json move : turn.legal) {
            if (move.asString().length() > best.asString().length() + 2) {
                best = move;
            }
        }
        return best;
    }
}
"""
USES_HELPERS = """\
from tactics import choose

with open("weights.txt") as weights, open("level-1.txt") as level:
    GREED = float(weights.read()) * int(level.read())


def act(turn):
    return choose(turn, GREED)
"""
TACTICS = """\
def choose(turn, greed):
    return max(turn.legal, key=lambda move: greed * move.count("x") + turn.rng.random())
"""

FIRST = "Ada Bo Cy Dee Eli Fay Gus Hal Ida Jo Kit Lou Max Nia Oz Pia Quin Rae Sol Tam Uma Vic Wyn".split()
LAST = "Sample Madeup Fictive Pretend Notreal Example Invented Imaginary Placeholder Mockup".split()


@dataclass
class Student:
    number: int
    first: str
    last: str
    files: Files = field(default_factory=dict)
    outcome: str = "plays"
    trouble: str = ""
    late: bool = False
    in_roster: bool = True

    @property
    def name(self) -> str:
        return f"{self.first} {self.last}"

    @property
    def login(self) -> str:
        return f"{re.sub('[^a-z]', '', self.first.lower())}_{self.number}"

    @property
    def email(self) -> str:
        return f"{self.login}@example.edu"

    @property
    def sid(self) -> str:
        return f"00{71000 + self.number}"

    @property
    def section(self) -> str:
        return "Lab A" if self.number % 2 else "Lab B"

    def id(self, system: str) -> str | None:
        return {"canvas": str(4800 + self.number), "moodle": str(55100 + self.number)}.get(system)

    def time(self, form: str) -> str:
        return form.format(day=3 if self.late else 2, minute=self.number % 60)


def bot(number: int, depth: int = 2) -> bytes:
    """A bot of its own strength: the higher the number, up to 9, the more often it moves at random."""
    return f"# Bot {number}\n{SEARCH.format(depth=depth, slips=number % 10 / 10, pick='max')}".encode()


class LegacyName(zipfile.ZipInfo):
    """An entry whose name is in an encoding that the zip does not declare."""

    encoding = "cp437"

    def _encodeFilenameFlags(self) -> tuple[bytes, int]:
        return self.filename.encode(self.encoding), self.flag_bits


class UndeclaredName(LegacyName):
    encoding = "utf-8"


def zipped(files: Files, entry: type[zipfile.ZipInfo] = zipfile.ZipInfo, links: Files | None = None) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in {**files, **(links or {})}.items():
            info = entry(name, (2026, 3, 2, 12, 0, 0))
            info.external_attr = ((stat.S_IFREG if name in files else stat.S_IFLNK) | 0o644) << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def tarred(files: Files, links: dict[str, str]) -> bytes:
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w") as archive:
        for name, target in links.items():
            link = tarfile.TarInfo(name)
            link.type, link.linkname = tarfile.SYMTYPE, target
            archive.addfile(link)
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return gzip.compress(out.getvalue(), mtime=0)


def encrypted(archive: bytes) -> bytes:
    """The zip of one file, with the flags that say it needs a password."""
    marked = bytearray(archive)
    marked[6] |= 1
    marked[archive.rindex(b"PK\x01\x02") + 8] |= 1
    return bytes(marked)


def reading(data: str, number: int) -> bytes:
    """A bot that fails unless its data file has kept its name."""
    return f'open("{data}").close()\n'.encode() + bot(number)


def troubles(system: str) -> list[tuple[str, str, Files]]:
    """Each one's name, outcome and files."""
    again = "-1" if system == "canvas" else ""
    twin = {"bot.py": bot(4, depth=1)}
    project = {
        "my project/bot.toml": b'entry = "player.py"\n',
        "my project/player.py": bot(1, depth=3),
        "my project/old.py": RANDOM.encode(),
        "my project/.git/HEAD": b"ref: refs/heads/main\n",
        "__MACOSX/my project/._player.py": b"\0\5\26\7",
    }
    helpers = {
        f"bot{again}.py": USES_HELPERS.encode(),
        f"tactics{again}.py": TACTICS.encode(),
        f"weights{again}.txt": b"1.5\n",
        "level-1.txt": b"2\n",
    }
    escapes = {"bot.py": bot(7), "../../escaped.txt": b"out", "/tmp/tiltyard-escaped.txt": b"out"}
    windows = {"bot\\bot.py": reading("café.txt", 3), "bot\\café.txt": b"1"}
    mac = {"bot.py": reading("début.txt", 5), unicodedata.normalize("NFD", "début.txt"): b"1"}
    nested = zipped({"bot.py": bot(2)})
    for _ in range(4):
        nested = zipped({"inner.zip": nested})
    giveaway = SEARCH.format(depth=2, slips=0, pick="min")
    return [
        ("strongest", "plays", {"bot.py": bot(0, depth=3)}),
        ("weakest", "plays", {"bot.py": giveaway.encode()}),
        ("renamed Java", "plays", {"Hopper-1.java": JAVA.encode()}),
        ("crashes", "plays", {"bot.py": CRASH.encode()}),
        ("syntax error", "excluded", {"bot.py": SYNTAX_ERROR.encode()}),
        ("identical", "plays", twin),
        ("identical", "plays", twin),
        ("namesake", "plays", {"bot.py": bot(8)}),
        ("namesake", "plays", {"bot.py": RANDOM.encode()}),
        ("absent", "absent", {}),
        ("not in the roster", "plays", {"bot.py": bot(11)}),
        ("late, after an earlier attempt", "plays", {"bot.py": bot(12)}),
        ("formula for a name", "plays", {"bot.py": bot(13)}),
        ("decomposed accents", "plays", {"bot.zip": zipped(mac, UndeclaredName)}),
        ("CP437 and backslashes", "plays", {"bot.zip": zipped(windows, LegacyName)}),
        ("wrapped project", "plays", {f"project{again}.zip": zipped(project)}),
        ("tar.gz with a link", "plays", {f"bot{again}.tar.gz": tarred({"bot.py": bot(6)}, {"up": "../.."})}),
        ("renamed helpers", "plays", helpers),
        ("paths that lead out", "plays", {"bot.zip": zipped(escapes, links={"secret": b"../../roster.csv"})}),
        ("PDF", "excluded", {"my bot.pdf": b"%PDF-1.4\n%%EOF\n"}),
        ("Word", "excluded", {"bot.docx": zipped({"word/document.xml": b"<document/>"})}),
        ("RAR", "excluded", {"bot.rar": b"Rar!\x1a\x07\x01\x00"}),
        ("encrypted", "excluded", {"bot.zip": encrypted(zipped({"bot.py": bot(9)}))}),
        ("damaged", "excluded", {"bot.zip": zipped({"bot.py": bot(9)})[:200]}),
        ("zip bomb", "excluded", {"bot.zip": zipped({"bot.py": bot(9), "zeros.bin": bytes(33 << 20)})}),
        ("nested too deep", "excluded", {"bot.zip": nested}),
        ("text entry", "excluded", {}),
    ]


def make_class(system: str, size: int) -> list[Student]:
    special = troubles(system)
    students = []
    for index in range(size):
        first, last = FIRST[index % len(FIRST)], LAST[index % len(LAST)]
        series = index // (len(FIRST) * len(LAST))
        student = Student(index + 1, first, f"{last} {series}" if series else last, {"bot.py": bot(index)})
        if index < len(special):
            student.trouble, student.outcome, student.files = special[index]
        student.first, student.last = {
            "namesake": ("Sam", "Samename"),
            "formula for a name": ("=cmd", "Formula"),
            "decomposed accents": ("Zoë", "Fictício"),
        }.get(student.trouble, (student.first, student.last))
        student.late = student.trouble.startswith("late")
        student.in_roster = student.trouble != "not in the roster"
        students.append(student)
    return students


def canvas_download(students: list[Student]) -> Files:
    files = {}
    for student in students:
        name = re.sub(r"\W", "", f"{student.last}{student.first}".lower())
        owner = f"{name}{'_LATE' if student.late else ''}_{student.id('canvas')}"
        for index, (file, content) in enumerate(student.files.items()):
            files[f"{owner}_{990000 + 10 * student.number + index}_{file}"] = content
        if not student.files:
            files[f"{owner}_text.html"] = b"<p>My bot is on my laptop.</p>"
    return files


def moodle_download(students: list[Student]) -> Files:
    files = {}
    for student in students:
        owner = f"{unicodedata.normalize('NFD', student.name)}_{student.id('moodle')}_assignsubmission"
        for file, content in student.files.items():
            files[f"{owner}_file/{file}"] = content
        if not student.files:
            files[f"{owner}_onlinetext/onlinetext.html"] = b"<p>My bot is on my laptop.</p>"
    return files


def blackboard_download(students: list[Student]) -> Files:
    files = {}
    for student in students:
        attempts = {student.time("2026-03-0{day}-18-{minute:02}-11"): student.files}
        if student.late:
            attempts["2026-03-01-09-00-00"] = {"bot.py": SYNTAX_ERROR.encode()}
        for time, uploads in attempts.items():
            owner = f"Bot_tournament_{student.login}_attempt_{time}"
            receipt = f"Name: {student.name} ({student.login})\nAssignment: Bot_tournament\n"
            receipt += f"Date Submitted: {time}\n\nSubmission Field:\n\nComments:\n\nFiles:\n"
            for file, content in uploads.items():
                files[f"{owner}_{file}"] = content
                receipt += f"\tOriginal filename: {file}\n\tFilename: {owner}_{file}\n\n"
            files[f"{owner}.txt"] = receipt.encode()
    return files


def gradescope_download(students: list[Student]) -> Files:
    files = {}
    metadata = ["---"]
    for student in students:
        folder = f"submission_{31000 + student.number}"
        metadata += [
            f"{folder}:",
            "  :submitters:",
            f"  - :name: {json.dumps(student.name, ensure_ascii=False)}",
            f"    :sid: '{student.sid}'",
            f"    :email: {student.email}",
            student.time("  :created_at: 2026-03-0{day} 18:{minute:02}:11.000000000 Z"),
            "  :score: 0.0",
            "  :history:",
            "  - :created_at: 2026-03-01 09:00:00.000000000 Z",
            "    :submitters:",
            "    - :name: An Earlier Partner",
        ]
        for file, content in student.files.items():
            files[f"assignment_7731_export/{folder}/{file}"] = content
    files["assignment_7731_export/submission_metadata.yml"] = "\n".join([*metadata, ""]).encode()
    return files


def table(
    rows: list[list[str | None]], delimiter: str = ",", quote_all: bool = False, end: str = "\n"
) -> str:
    out = io.StringIO()
    writer = csv.writer(
        out,
        delimiter=delimiter,
        quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL,
        lineterminator=end,
    )
    writer.writerows(rows)
    return out.getvalue()


def canvas_roster(students: list[Student]) -> bytes:
    titles = (
        f"Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7730),{TITLE} (7731),Current Score,Final Score"
    )
    points = "    Points Possible,,,,,10.00,100.00,(read only),(read only)"
    rows = [
        [f"{s.last}, {s.first}", s.id("canvas"), s.sid, s.login, s.section, "7.50", "", "75.00", "6.82"]
        for s in students
    ]
    return f"{titles}\n{points}\n{table(rows)}".encode()


def moodle_roster(students: list[Student]) -> bytes:
    titles = (
        'Identifier,"Full name","Email address",Status,Group,Grade,"Maximum grade","Grade can be changed",'
        '"Last modified (submission)","Last modified (grade)","Feedback comments"'
    )
    rows: list[list[str | None]] = []
    for s in students:
        status, time = "Submitted for grading", s.time("{day} March 2026, 6:{minute:02} PM")
        if s.outcome == "absent":
            status, time = "No submission", "-"
        identifier = f"Participant {s.id('moodle')}"
        rows.append([identifier, s.name, s.email, status, s.section, "", "100.00", "Yes", time, "-", ""])
    return f"\ufeff{titles}\n{table(rows)}".encode()


def blackboard_roster(students: list[Student]) -> bytes:
    titles = "Last Name,First Name,Username,Student ID,Last Access,Availability,Section"
    rows: list[list[str | None]] = [[*titles.split(","), f"{TITLE} [Total Pts: 100 Score] |664617"]]
    for s in students:
        mark = "" if s.outcome == "absent" else "Needs Grading"
        rows.append([s.last, s.first, s.login, s.sid, "2026-03-02 18:00:00", "Yes", s.section, mark])
    text = table(rows, "\t", quote_all=True, end="\r\n")
    return f"\ufeff{text}".encode("utf-16-le")


def gradescope_roster(students: list[Student]) -> bytes:
    """As a spreadsheet in Germany saves it."""
    rows: list[list[str | None]] = [[s.first, s.last, s.sid, s.email, s.section, "7,5"] for s in students]
    text = table(rows, ";", end="\r\n")
    return f"First Name;Last Name;SID;Email;Section;Quiz\r\n{text}".encode("cp1252")


SYSTEMS = {
    "canvas": (canvas_download, canvas_roster),
    "moodle": (moodle_download, moodle_roster),
    "blackboard": (blackboard_download, blackboard_roster),
    "gradescope": (gradescope_download, gradescope_roster),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("system", choices=SYSTEMS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--students", type=int, default=30, metavar="N")
    arguments = parser.parse_args()
    system, folder = arguments.system, arguments.folder
    students = make_class(system, arguments.students)
    download, roster = SYSTEMS[system]
    expected = {
        "title": TITLE,
        "out_of": 100,
        "section_column": "Group" if system == "moodle" else "Section",
        "students": [
            {
                "name": s.name,
                "id": s.id(system),
                "sid": s.sid,
                "login": s.login,
                "email": s.email,
                "section": s.section,
                "outcome": s.outcome,
                "trouble": s.trouble,
                "late": s.late and system == "canvas",
                "in_roster": s.in_roster,
            }
            for s in students
        ],
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "submissions.zip").write_bytes(zipped(download([s for s in students if s.outcome != "absent"])))
    (folder / "roster.csv").write_bytes(roster([s for s in students if s.in_roster]))
    (folder / "expected.json").write_text(json.dumps(expected, indent=2) + "\n")


if __name__ == "__main__":
    main()
