"""Debian packages whose files the suites read, unpacked into a cache on first use.

Nothing is installed, and apt keeps its lists in a folder of ours, so that it needs no root.
"""

import fcntl
import os
import pathlib
import platform
import re
import shutil
import tempfile

from conformance.setup import run

CACHE = pathlib.Path(os.environ.get("XDG_CACHE_HOME", pathlib.Path.home() / ".cache"))
CACHE /= "gpucc-suites"


def is_bookworm() -> bool:
    """Whether this machine can unpack packages, and gets those of Debian 12."""
    return (
        all(map(shutil.which, ("apt-get", "dpkg")))
        and platform.freedesktop_os_release().get("VERSION_CODENAME") == "bookworm"
    )


def unpack(package: str, with_libraries: bool, folder: pathlib.Path) -> pathlib.Path:
    (folder / "lists/partial").mkdir(parents=True)
    apt = ["apt-get", "-qq", f"-oDir::State::Lists={folder}/lists", f"-oDir::Cache={folder}"]
    run(*apt, "update")
    names = {package}
    if with_libraries:
        plan = run(*apt, "--simulate", "--no-install-recommends", "install", package)
        # An upgrade has the present version between the name and the parenthesis.
        names.update(re.findall(r"^Inst (\S+) \(", plan, re.MULTILINE))
    run("env", "--chdir", folder, *apt, "download", *names)
    for archive in folder.glob("*.deb"):
        run("dpkg", "--extract", archive, folder / "files")
    return folder / "files"


def unpacked(package: str, *, with_libraries: bool = False) -> pathlib.Path:
    """`with_libraries` adds what the package depends on, if this machine lacks it."""
    root = CACHE / package
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / f"{package}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not root.exists():
            with tempfile.TemporaryDirectory(dir=CACHE) as folder:
                unpack(package, with_libraries, pathlib.Path(folder)).rename(root)
    return root
