"""Find what builds and yet may well go wrong in a tournament, for ``check`` to put into words."""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Iterator
from importlib.machinery import PathFinder
from pathlib import Path

HOOKS = ("on_start", "on_tell", "on_end")
SIGNS = {
    "process": "subprocess multiprocessing os.system os.popen os.fork ProcessPoolExecutor webbrowser",
    "network": "socket urllib.request http.client ftplib smtplib requests",
    "keyboard": "input sys.stdin getpass",
}
KINDS = {word: kind for kind, words in SIGNS.items() for word in words.split()}


def find(module: ast.Module, uses_kit: bool) -> Iterator[tuple[int, str, str]]:
    """Yield each doubt's line, kind and word."""
    for top in module.body if uses_kit else ():
        if isinstance(top, ast.FunctionDef) and top.name not in HOOKS and nearest(top.name, HOOKS):
            yield top.lineno, "misspelt", top.name
    for node, need in _walk(module, skip_main=uses_kit):
        line = getattr(node, "lineno", 0)
        for word in _words(node):
            parts = word.split(".")
            kind = KINDS.get(word) or KINDS.get(parts[-1] if "Pool" in word else "")
            kind = kind or KINDS.get(parts[0] if isinstance(node, (ast.Import, ast.ImportFrom)) else "")
            if kind and (uses_kit or kind != "keyboard"):
                yield line, kind, word
                break
        else:
            for name in _imported(node) if need else ():
                if _is_package(name):
                    yield line, need, name


def nearest(name: str, known: tuple[str, ...]) -> str | None:
    """The known name from which this one differs by case, underscores, and one slip at most."""
    bare = name.replace("_", "").lower()
    for word in known:
        wanted = word.replace("_", "")
        shortened = [
            {text[:at] + text[at + 1 :] for at in range(len(text) + 1)} for text in (bare[:20], wanted)
        ]
        # A word as short as `on_end` is one slip from too many others.
        if bare == wanted or (word != "on_end" and shortened[0] & shortened[1]):
            return word
    return None


def _walk(module: ast.Module, skip_main: bool) -> Iterator[tuple[ast.AST, str]]:
    """Each node that a match may run, in order, and the kind of doubt that a package there would be."""
    stack: list[tuple[ast.AST, str]] = [(module, "package")]
    while stack:
        node, need = stack.pop()
        yield node, need
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.If):
            test = getattr(node.test, "left", node.test)
            name = getattr(test, "id", "") or getattr(test, "attr", "")
            if name == "TYPE_CHECKING" or (name == "__name__" and skip_main):
                children = list(node.orelse)
        elif isinstance(node, ast.Try):
            need = ""
        elif isinstance(node, ast.FunctionDef) and need:
            need = "latepackage"
        stack += [(child, need) for child in reversed(children)]


def _words(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.module:
        return [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    if isinstance(node, ast.Attribute):
        return [f"{getattr(node.value, 'id', '')}.{node.attr}"]
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "input":
        return ["input"]
    return []


def _imported(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name.partition(".")[0] for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.module and not node.level:
        return [node.module.partition(".")[0]]
    return []


def _is_package(name: str) -> bool:
    """Whether a module is neither the bot's own, nor the kit's, nor one that comes with Python."""
    library = [place for place in sys.path if place.startswith(sys.base_prefix) and "-packages" not in place]
    if name == "tiltyard" or name in sys.builtin_module_names or PathFinder.find_spec(name, library):
        return False
    return not any(name in (path.stem, *path.parent.parts) for path in Path(os.curdir).rglob("*.py"))
