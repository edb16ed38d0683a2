"""Debian packages whose files the suites read, unpacked into a cache on first use."""

import os
import pathlib
import tempfile

from conformance.setup import run

CACHE = pathlib.Path(os.environ.get("XDG_CACHE_HOME", pathlib.Path.home() / ".cache"))
CACHE /= "gpucc-suites"


def unpacked(package: str) -> pathlib.Path:
    root = CACHE / package
    if not root.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as folder:
            script = 'cd "$1" && apt-get -qq update && apt-get -qq download "$2" && dpkg -x *.deb x'
            run("sh", "-c", script, "sh", folder, package)
            pathlib.Path(folder, "x").rename(root)
    return root
