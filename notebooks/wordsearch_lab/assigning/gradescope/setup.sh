#!/usr/bin/env bash
# Gradescope runs this once, as root, while it builds the autograder's image.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
root=${here%/source}
python=${PYTHON:-python3}

if ! "$python" -c "import ensurepip" 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3 python3-venv
fi
if ! "$python" -c "import sys; sys.exit(sys.version_info < (3, 10))"; then
    echo "The grader needs Python 3.10 or newer: choose Ubuntu 22.04 or later as the base image." >&2
    exit 1
fi
"$python" -m venv "$root/venv"
"$root/venv/bin/python" -m pip install --disable-pip-version-check -r "$root/source/requirements.txt"
"$root/venv/bin/python" -m compileall -q "$root/source/project"
