"""Compares a kernel interface with the metadata that the back end wrote into a code object."""

import pathlib
import re
from typing import Any

from conformance.setup import run


def layouts(code_object: pathlib.Path) -> dict[str, list[tuple[int, int]]]:
    """The offset and size of each explicit argument, by kernel."""
    found = {}
    notes = run("llvm-readelf", "--notes", code_object).split("amdhsa.kernels:")[1]
    for kernel in re.split(r"^  - ", notes.split("\namdhsa.")[0], flags=re.M)[1:]:
        arguments = [
            dict(re.findall(r"\.(offset|size|value_kind): +(\w+)", text))
            for text in re.split(r"^      - ", kernel, flags=re.M)[1:]
        ]
        found[re.findall(r"^    \.name: +(\S+)", kernel, re.M)[0]] = [
            (int(argument["offset"]), int(argument["size"]))
            for argument in arguments
            if argument and not argument["value_kind"].startswith("hidden")
        ]
    return found


def difference(code_object: pathlib.Path, interface: dict[str, Any]) -> str:
    """Empty if the two agree."""
    actual = layouts(code_object)
    reported = {
        kernel["symbol"]: [
            (argument["offset"], argument["size"]) for argument in kernel["arguments"]
        ]
        for kernel in interface["kernels"]
    }
    for name in sorted(actual.keys() | reported.keys()):
        if actual.get(name) != reported.get(name):
            return f"{name} has {actual.get(name)}, but gpucc abi says {reported.get(name)}"
    return ""
