"""Saves the files that are named, as editors do, each way in a folder of its own."""

import pathlib
import sys

WAYS = {
    "marked": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "notepad": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "utf-32-be": lambda text: ("\ufeff" + text).encode("utf-32-be"),
    "latin-1": lambda text: text.encode("latin-1"),
    "no-newline": lambda text: text.rstrip().encode(),
    "spaces and accénts": lambda text: text.encode(),
}

for way, save in WAYS.items():
    pathlib.Path("saved", way).mkdir(parents=True)
    for name in sys.argv[1:]:
        pathlib.Path("saved", way, name).write_bytes(save(pathlib.Path(name).read_text("utf-8")))
