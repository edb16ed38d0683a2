"""Invents a launch for each real kernel, from its interface and from real_inputs.toml."""

import dataclasses
import fnmatch
import functools
import pathlib
import re
import tomllib
from typing import Any

import numpy as np

from conformance import opencl
from conformance.isolated import Launch

#: The side of the images, and of the range of work-items.
SIDE = 16
BUFFER_BYTES = 1 << 20
Json = dict[str, Any]


@functools.cache
def exceptions() -> list[Json]:
    entries: list[Json] = tomllib.loads(pathlib.Path(__file__).with_suffix(".toml").read_text())[
        "launch"
    ]
    return entries


def settings_for(name: str) -> Json:
    settings: Json = {"values": {}}
    for entry in exceptions():
        if any(fnmatch.fnmatchcase(name, pattern) for pattern in entry["kernels"]):
            settings |= entry | {"values": settings["values"] | entry.get("values", {})}
    return settings


@dataclasses.dataclass
class Inventor:
    """Makes plausible arguments: sizes match the images, and integers are small enough to index."""

    types: list[Json]
    #: By the name of an argument, or as RECORD.MEMBER.
    given: Json
    random: np.random.Generator

    def argument(self, name: str, kind: Json) -> opencl.Argument:
        if kind["kind"] == "image":
            return self.image(**self.given.get(name, {}))
        if kind["kind"] == "sampler":
            return opencl.Sampler()
        if kind.get("addressSpace") == "local":
            return opencl.Local(1 << 13)
        if kind["kind"] != "pointer":
            return self.values(name, kind, 1).tobytes()
        element = self.types[kind["element"]]
        size = BUFFER_BYTES >> 4 if kind.get("addressSpace") == "constant" else BUFFER_BYTES
        return self.values(name, element, max(1, size // max(element["size"], 1)))

    def image(self, integers: bool = False) -> opencl.Image:
        shape = (SIDE, SIDE, 4)
        if integers:
            return opencl.Image(self.random.integers(0, 4, shape, np.uint32))
        return opencl.Image(self.random.uniform(0.1, 0.9, shape).astype(np.float32))

    def values(self, name: str, kind: Json, count: int) -> opencl.Array:
        """That many values of a type. Records come as floats, which is how they are compared."""
        if "members" in kind:
            rows = np.zeros((count, kind["size"]), np.uint8)
            for member in kind["members"]:
                path = f"{kind['name']}.{member['name']}"
                values = self.values(path, self.types[member["typeId"]], count).view(np.uint8)
                rows[:, member["offset"] :][:, : member["size"]] = values.reshape(count, -1)
            return rows.ravel().view(np.float32) if kind["size"] % 4 == 0 else rows
        if "element" in kind:
            element = self.types[kind["element"]]
            return self.values(name, element, count * kind["size"] // element["size"])
        number = f"{'f' if kind['kind'] == 'float' else 'i'}{max(kind['size'], 1)}"
        return self.numbers(name, kind["kind"] == "float", count).astype(number)

    def numbers(self, name: str, is_float: bool, count: int) -> opencl.Array:
        given = self.given.get(name)
        if isinstance(given, dict):
            return np.asarray(given["from"] + given["step"] * np.arange(count))
        if given is not None:
            return np.resize(given, count)
        if is_float:
            return self.random.uniform(0.1, 0.9, count)
        if re.search("w(idth|d)?$|h(eight|t)?$|size|stride|pitch|num", name.split(".")[-1], re.I):
            return np.full(count, SIDE)
        return self.random.integers(1, 3, count)


def launch(name: str, types: list[Json], kernel: Json, rank: int) -> Launch:
    """In a range with more dimensions than the `rank` that a kernel reads, it would race."""
    settings = settings_for(name)
    arguments = [
        Inventor(types, settings["values"], np.random.default_rng(index)).argument(
            argument["name"], types[argument["typeId"]]
        )
        for index, argument in enumerate(kernel["arguments"])
    ]
    local = settings.get("local") or kernel.get("workGroupSize") or (SIDE, 4, 1)[:rank]
    size = settings.get("global") or [
        max(pair) for pair in zip(local, (SIDE, SIDE, 1), strict=False)
    ]
    return Launch(kernel["name"], arguments, tuple(size), tuple(local))
