"""Calls every overload that Clang declares for Vulkan, each from a kernel of its own."""

import collections
import re
import subprocess

from conformance.builtins import PRAGMAS, Overload, overloads
from conformance.setup import Setup, in_parallel, tally
from conformance.vulkan.runtimes import TARGET

BATCH = 250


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
    result = re.sub(r"#pragma .* : \w+ ", "", overload.result)
    keep = "" if result in ("void", "event_t") else f"*(global {result} *)data = "
    call = f"{overload.name}({', '.join(passed)})"
    body = f"event_t event; long16 own[2]; {keep}{call};"
    return f"#line {number}\nkernel void k{number}({', '.join(listed)}) {{ {body} }}\n"


def outcomes(setup: Setup, flags: list[str], batch: dict[int, Overload]) -> dict[int, str]:
    """The overloads that do not simply compile, with what happens to each."""
    if not batch:
        return {}
    text = PRAGMAS + "".join(caller(overload, number) for number, overload in batch.items())
    command = [str(setup.gpucc), *flags, "-ferror-limit=0", "-", "-o", "-"]
    done = subprocess.run(command, input=text.encode(), capture_output=True)
    said = done.stderr.decode()
    if done.returncode == 0:
        return {}
    found = {}
    for line, message in re.findall(r"^<stdin>:(\d+):(?:\d+:)? error: (.*)", said, re.M):
        if re.search("is not available for Vulkan|shader cannot take", message):
            found[int(line)] = "not available"
        elif re.search("undeclared|no matching|ambiguous|requires .* support", message):
            found[int(line)] = "not declared by default"
        else:
            found.setdefault(int(line), f"FAILED: {message}")
    if found:
        return found | outcomes(setup, flags, {n: o for n, o in batch.items() if n not in found})
    if len(batch) == 1:
        return dict.fromkeys(batch, f"FAILED: {said[:300]}")
    items = list(batch.items())
    return outcomes(setup, flags, dict(items[::2])) | outcomes(setup, flags, dict(items[1::2]))


def sweep_one(setup: Setup, version: str) -> bool:
    flags = ["-w", TARGET, f"-cl-std={version}"]
    every = list(enumerate(overloads(setup, flags), start=1))
    chosen = every[:: max(1, len(every) // (setup.count or len(every)))]
    batches = [dict(chosen[start : start + BATCH]) for start in range(0, len(chosen), BATCH)]
    names, faults = collections.defaultdict(list), []
    for found in in_parallel(lambda batch: outcomes(setup, flags, batch), batches):
        for number, outcome in found.items():
            o = every[number - 1][1]
            if outcome.startswith("FAILED"):
                faults.append(f"{outcome} for {o.name}({', '.join(o.parameters)})")
            else:
                names[outcome].append(re.sub(r"(intel|amd|arm)_.*|\d.*", r"\1*", o.name))
    for outcome, members in names.items():
        print(f"  {outcome}: {len(members)} ({' '.join(sorted(set(members)))})")
    return tally(f"overloads for Vulkan, {version}", len(chosen), faults)


def sweep(setup: Setup) -> bool:
    """Every overload gives a valid shader, or is an error at its call."""
    return all([sweep_one(setup, version) for version in ("CL1.2", "CL3.0")])
