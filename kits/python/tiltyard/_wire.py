"""JSON, as cheaply as Python can do it.

The ``json`` package takes longer to import than most matches take to play, and sets up its encoder
anew at every call. So this uses the C module that is behind it, where there is one.
"""

from __future__ import annotations

from . import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    # The value that begins at a place in a text, and the place after it.
    scan: Callable[[str, int], tuple[Any, int]]
    quote: Callable[[str], str]


class _Decoding:
    """What a ``JSONDecoder`` tells its scanner."""

    strict, object_hook, object_pairs_hook = True, None, None
    parse_float, parse_int, parse_constant = float, int, float


try:
    from _json import encode_basestring_ascii, make_encoder, make_scanner

    scan, quote = make_scanner(_Decoding), encode_basestring_ascii  # type: ignore[arg-type]

    def encoder(default: Callable[[Any], Any]) -> Callable[[Any], str]:
        """What writes compact JSON. It raises ``ValueError`` for NaN, and ``RecursionError`` for a cycle."""
        pieces = make_encoder(None, default, quote, None, ":", ",", False, False, False)
        return lambda value: "".join(pieces(value, 0))

except ImportError:
    import json

    scan, quote = json.JSONDecoder().raw_decode, json.dumps

    def encoder(default: Callable[[Any], Any]) -> Callable[[Any], str]:
        return json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=default).encode


def parse(line: bytes) -> Any:
    """The value in a line of tiltyard's own."""
    return scan(line.decode(), 0)[0]
