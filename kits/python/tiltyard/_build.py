"""Check a Python bot and compile it, without running any of it.

It works in the current folder, and writes to ``.entry`` how the bot is to be run, and to ``.doubts``
what ``check`` should warn of.
"""

from __future__ import annotations

import ast
import json
import py_compile
import sys
import traceback
import warnings
from collections.abc import Iterator
from pathlib import Path

from . import _doubts

EXAMPLE = "def act(turn):\n    return turn.rng.choice(turn.legal)"


def main(entry: str = "") -> None:
    """Build the bot, whose file ``entry`` names if ``bot.toml`` does."""
    warnings.simplefilter("ignore")
    modules: dict[Path, ast.Module] = {}
    errors: dict[Path, str] = {}
    for path in sorted(Path().rglob("*.py")):
        try:
            modules[path] = _compile(path)
        except Exception as error:
            errors[path] = _describe(path, error)

    style, chosen = _choose(modules, errors, entry)
    # A broken file that the bot never imports is no reason to turn the bot away.
    doubts = []
    for path in _reached_from(_loaded_by(modules.get(chosen)) or chosen, modules, errors):
        if path in errors:
            sys.exit(errors[path])
        for line, kind, word in _doubts.find(modules[path], uses_kit=style == "act"):
            doubts.append({"file": path.as_posix(), "line": line, "kind": kind, "word": word})
    Path(".doubts").write_text(json.dumps(doubts[:50]), encoding="utf-8")
    Path(".entry").write_text(f"{style}\n{chosen}", encoding="utf-8")


def _compile(path: Path) -> ast.Module:
    source = path.read_bytes()
    compile(source, str(path), "exec", dont_inherit=True)
    py_compile.compile(str(path), invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)
    return ast.parse(source)


def _describe(path: Path, error: Exception) -> str:
    text = "".join(traceback.format_exception_only(type(error), error)).rstrip()
    return text if str(path) in text else f"{path}: {text}"


def _choose(modules: dict[Path, ast.Module], errors: dict[Path, str], entry: str) -> tuple[str, Path]:
    """Find the file with ``act``, or else the one that speaks the protocol itself."""
    files = [Path(entry)] if entry else [*modules, *errors]

    def having(*words: bytes) -> list[Path]:
        return [path for path in files if all(word in path.read_bytes() for word in words)]

    defining = [p for p in files if p in modules and _binds_act(modules[p], by_import=bool(entry))]
    defining += [path for path in having(b"def act") if path in errors]
    found = defining or having(b"ready", b"stdin") or having(b"ready", b"input(")
    if not found:
        broken = [errors[path] for path in files if path in errors]
        where = files[0] if len(files) == 1 else "this folder"
        slips = "".join(slip for path in files if path in modules for slip in _slips(path, modules[path]))
        sys.exit(
            broken[0] if broken else f"{slips}{where} has no function `act`. The smallest bot is:\n{EXAMPLE}"
        )
    usual = [path for path in found if str(path) in ("bot.py", "main.py")]
    if len(usual or found) > 1:
        names = " and ".join(map(str, found))
        sys.exit(f'{names} could each be the bot: choose one with entry = "{found[0]}" in bot.toml')
    return "act" if defining else "main", (usual or found)[0]


def _slips(path: Path, module: ast.Module) -> Iterator[str]:
    """What may have been meant as ``act``."""
    for node in ast.walk(module):
        if isinstance(node, ast.FunctionDef) and _doubts.nearest(node.name, ("act",)):
            remedy = "move it out to the top level" if node.name == "act" else "name it `act`"
            yield f"{path}, line {node.lineno}: if `{node.name}` is the bot, {remedy}.\n"


def _binds_act(node: ast.AST, by_import: bool) -> bool:
    """Whether the name is given a value outside any function or class."""
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
        return node.name == "act"
    if isinstance(node, ast.Name):
        return node.id == "act" and isinstance(node.ctx, ast.Store)
    if isinstance(node, ast.alias):
        return by_import and (node.asname or node.name) in ("act", "*")
    return any(_binds_act(child, by_import) for child in ast.iter_child_nodes(node))


def _loaded_by(entry: ast.Module | None) -> Path | None:
    """The student's file, which a course's layer names in ``__loads__`` and imports by its path."""
    for node in entry.body if entry else ():
        if isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") == "__loads__":
            return Path(str(getattr(node.value, "value", "")))
    return None


def _reached_from(entry: Path, modules: dict[Path, ast.Module], errors: dict[Path, str]) -> list[Path]:
    reached = [entry]
    for path in reached:
        for name in _imports(modules[path]) if path in modules else ():
            stem = entry.parent.joinpath(*name.split("."))
            for file in (Path(f"{stem}.py"), stem / "__init__.py"):
                if (file in modules or file in errors) and file not in reached:
                    reached.append(file)
    return reached


def _imports(module: ast.Module) -> Iterator[str]:
    for node in module.body:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
