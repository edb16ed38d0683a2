"""Calls every overload that Clang declares for Vulkan, each from a kernel of its own."""

import re

from conformance import refusals
from conformance.builtins import Overload, call_each, overloads
from conformance.setup import Setup
from conformance.vulkan.runtimes import TARGET


def caller(overload: Overload, number: int) -> str:
    """Values come from a buffer and go to it, so that nothing is folded away."""
    listed, passed = ["global uchar *data", "local uchar *shared", "constant uchar *table"], []
    for index, kind in enumerate(overload.parameters):
        if re.search("image|sampler_t", kind):
            listed.append(f"{kind} a{index}")
            passed.append(f"a{index}")
        elif "event_t" in kind:
            passed.append("&event" if "*" in kind else "event")
        elif "*" in kind:
            spaces = {"local": "shared", "constant": "table", "private": "own"}
            base = next((name for space, name in spaces.items() if space in kind), "data")
            passed.append(f"({kind}){base}")
        elif "_clustered_" in overload.name and index == len(overload.parameters) - 1 and index:
            passed.append("4")
        else:
            passed.append(f"*(global {kind} *)(data + {128 * index})")
    result = overload.result
    keep = "" if result in ("void", "event_t") else f"*(global {result} *)data = "
    own = "event_t event; __attribute__((aligned(128))) int own[64];"
    call = f"{overload.name}({', '.join(passed)})"
    return f"kernel void k{number}({', '.join(listed)}) {{ {own} {keep}{call}; }}"


def sweep(setup: Setup) -> bool:
    """Every overload gives a valid shader, but for those listed as refused."""
    results: dict[str, str] = {}
    for version in ("CL1.2", "CL3.0"):
        flags = [TARGET, f"-cl-std={version}"]
        found = call_each(setup, flags, setup.choose(overloads(setup, flags)), caller)
        results |= {f"{version} {overload}": outcome for overload, outcome in found.items()}
    return refusals.judge("overloads for Vulkan", "vk-overloads", results, whole=setup.is_whole)
