#!/usr/bin/env bash
# Gradescope runs this once, to build the image.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
[ -f "$here/tiltyard" ] || here=/autograder/source

missing=()
command -v python3 > /dev/null || missing+=(python3)
command -v javac > /dev/null || missing+=(default-jdk-headless)
command -v g++ > /dev/null || missing+=(g++)
if [ ${#missing[@]} -gt 0 ]; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
fi

chmod +x "$here/tiltyard"
"$here/tiltyard" --version || {
    echo "tiltyard does not run on this base image: choose the newest Ubuntu, or make the zip on an older system." >&2
    exit 1
}
# This builds the kits once, and shows in the log whether bots can be confined.
TILTYARD_CACHE=${TILTYARD_CACHE:-$here/cache} "$here/tiltyard" doctor || true
