#!/usr/bin/env python3
"""Fail if any crate that the program is built from has a licence that would bind its users further."""

from __future__ import annotations

import json
import re
import subprocess
import sys

PERMISSIVE = {"MIT", "Apache-2.0", "BSD-3-Clause", "ISC", "Zlib", "Unicode-3.0", "CDLA-Permissive-2.0"}


def is_permissive(licence: str) -> bool:
    """Whether an SPDX expression can be met with those alone."""
    while bracket := re.search(r"\(([^()]*)\)", licence):
        licence = licence.replace(bracket[0], "MIT" if is_permissive(bracket[1]) else "other")
    choices = re.split(r" OR |/", licence)
    return any(all(part.strip() in PERMISSIVE for part in choice.split(" AND ")) for choice in choices)


def main() -> None:
    assert is_permissive("(GPL-3.0 OR MIT) AND ISC") and not is_permissive("MIT AND (GPL-3.0 OR MPL-2.0)")
    listing = subprocess.check_output(["cargo", "metadata", "--format-version=1", "--locked"])
    crates = {crate["name"]: crate["license"] or "none" for crate in json.loads(listing)["packages"]}
    if refused := [
        f"{name} is under {licence}" for name, licence in crates.items() if not is_permissive(licence)
    ]:
        sys.exit("\n".join(refused))


if __name__ == "__main__":
    main()
