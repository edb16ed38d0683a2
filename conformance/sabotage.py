"""Shows that each suite can fail, by running a slice of it against stand-ins for gpucc.

The slice has to pass with the faithful stand-in, and to fail with each of the others in the words
that this sabotage calls for, so that nothing else can have failed it.
"""

import dataclasses
import pathlib
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterable

from conformance import known
from conformance.setup import ROOT, Setup
from conformance.stand_in import ACTIONS, REFUSAL, StandIn


@dataclasses.dataclass(frozen=True)
class Slice:
    flags: str
    #: How it reports a wrong value. Empty if it runs no kernel.
    corrupted: str = ""


NOT_THE_MODELS = r"\] is -?\d+, not "
SLICES = {
    "abi-clang": Slice("--count 1"),
    "abi-plugin": Slice("--count 1"),
    "abi-clangs": Slice("--count 1 --only '^Clang 22'"),
    "abi-values": Slice("--count 1", ", and should be "),
    "abi-amdgpu": Slice("--count 1", ", and should be "),
    "abi-losses": Slice("--count 2 --seed 1", "no warning for .*, and should be "),
    "real-compile": Slice("--count 1"),
    "real-offsets": Slice("--count 1"),
    "real-values": Slice("--only 'bilateral.cl blur_line$'", "values differ"),
    "real-profiles": Slice("--count 1"),
    "builtins": Slice("--count 2"),
    "environments": Slice("--count 1"),
    "features": Slice("--count 1"),
    "builtin-values": Slice("", "gives .*, not "),
    "round-trip": Slice("--only atrous"),
    "verdicts": Slice("--only atrous"),
    "fuzz": Slice("--only numpy --count 1"),
    "install": Slice("", r"grep -x y = 12.5 25\n(?!\+ gpucc --target-env)"),
    "redis": Slice(""),
    "random": Slice("--count 2", NOT_THE_MODELS),
    "piglit": Slice("--only ^fdiv-modifiers-f32$", "wrong value"),
    "cases": Slice("--only Values/constants.cl", "expected string not found"),
    "hip-warps": Slice("--count 2", NOT_THE_MODELS),
    "hip-programs": Slice("--only HIP/warps.hip", "ended with 1"),
    "hip-abi": Slice("--count 1", ", and should be "),
    "hip-rocm": Slice(""),
    "hip-amd": Slice(""),
    "hip-libraries": Slice("--only hipRAND", "wrong: "),
    "hip-projects": Slice("--only language"),
    "hip-runtime": Slice("--only streams.hip", "FAIL"),
    "hip-sanitized": Slice("--only streams.hip", "FAIL"),
    "vk-compile": Slice("--count 1"),
    "vk-real": Slice("--only 'bilateral.cl blur_line$'", "values differ"),
    "vk-abi": Slice("--count 1", ", and should be "),
    "vk-programs": Slice("--count 2", NOT_THE_MODELS),
    "vk-ulps": Slice("--count 5 --only ^sqrt", "ULP from"),
    "vk-overloads": Slice("--count 2"),
    "vk-builtins": Slice("", "gives .*, not "),
    "vk-mlir": Slice("--count 1"),
    "vk-glsl": Slice("--count 1"),
    "vk-piglit": Slice("--only ^fdiv-modifiers-f32$", "wrong value"),
    "vk-cases": Slice("--only Vulkan/narrow-atomics", "expected string not found"),
    "vk-needs": Slice("--only BUFFER_ATOMICS"),
    "checked-piglit": Slice("--only ^fdiv-modifiers-f32$", "wrong value"),
    "checked-random": Slice("--count 2", NOT_THE_MODELS),
    "checked-hip": Slice("--only HIP/warps.hip", "ended with 1"),
    "gpu-radv": Slice("--only ^piglit/fdiv-modifiers-f32$"),
    "gpu-ocloc": Slice("--only ^piglit/fdiv-modifiers-f32$"),
}
EXEMPT = {
    "package": "it compiles its own gpucc from the last commit; install makes the same checks",
    "sabotage": "it is this suite",
}


def outcome(setup: Setup, stand_in: StandIn, suite: str, symptom: str) -> str:
    """The suite has to fail with the symptom or, without one, to pass."""
    command = [sys.executable, "-m", "conformance", suite, *shlex.split(SLICES[suite].flags)]
    command += [f"--build={stand_in.folder}", f"--pocl={setup.pocl.prefix}"]
    command += [f"--glslang={setup.glslang}"]
    done = subprocess.run(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    )
    verdict = (1, "0 passed, 1 failed\n") if symptom else (0, "1 passed, 0 failed\n")
    if not stand_in.was_called():
        fault = "it never used the stand-in"
    elif done.returncode != verdict[0] or not done.stdout.endswith(verdict[1]):
        fault = f"it should have ended with {verdict[1].strip()}"
    elif not re.search(symptom, done.stdout):
        fault = f"it failed, but without '{symptom}'"
    else:
        return ""
    return f"{fault}:\n{done.stdout[-2000:]}"


def every_suite(setup: Setup, suites: Iterable[str]) -> bool:
    found = dict.fromkeys(
        set(suites) ^ (SLICES.keys() | EXEMPT.keys()), "each suite needs a slice, or an exemption"
    )
    print(f"| Suite | {' | '.join(kind.capitalize() for kind in ACTIONS)} |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        stand_ins = {k: StandIn.make(k, setup.build, pathlib.Path(folder, k)) for k in ACTIONS}
        for suite in setup.choose(SLICES):
            symptoms = {"faithful": "", "refusing": REFUSAL}
            if SLICES[suite].corrupted:
                symptoms["corrupting"] = SLICES[suite].corrupted
            cells = dict.fromkeys(ACTIONS, "runs no kernel")
            for kind, symptom in symptoms.items():
                fault = outcome(setup, stand_ins[kind], suite, symptom)
                found[f"{suite} with the {kind} stand-in"] = fault
                cells[kind] = "WRONG" if fault else "fails" if symptom else "passes"
            print(f"| {suite} | {' | '.join(cells.values())} |", flush=True)
    for suite, reason in EXEMPT.items():
        print(f"  {suite} is left out: {reason}")
    return known.judge("slices with the right verdict", found, {})
