"""The values of the optional built-ins, on each runtime whose profile has them."""

import json
import pathlib
import re
import tempfile

import numpy as np

from conformance import isolated, known, opencl
from conformance.setup import Runtime, Setup, run

SOURCE = pathlib.Path(__file__).with_suffix(".cl")
EXPECTED = dict(
    (name, text) for text, name in re.findall(r"// gives (.*)\nK\((\w+)", SOURCE.read_text())
)


def on(setup: Setup, runtime: Runtime) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        profile, module = pathlib.Path(folder) / "device.json", pathlib.Path(folder) / "k.spv"
        setup.write_profile(runtime, profile)
        flags = ["-cl-std=CL3.0", f"--device-profile={profile}", *runtime.flags]
        run(setup.gpucc, *flags, SOURCE, "-o", module)
        kernels = json.loads(run(setup.gpucc, "abi", "--format=json", module))["kernels"]
        launches = [
            isolated.Launch(
                kernel["name"],
                [
                    np.arange(1, 5, dtype=np.int32),
                    *(opencl.Pipe() for _ in kernel["arguments"][1:]),
                ],
                size=(4,),
                local=(4,),
            )
            for kernel in kernels
        ]
        done = isolated.execute(runtime, module.read_bytes(), launches, "-cl-std=CL3.0")
    got = {one.kernel: " ".join(map(str, np.asarray(one.arguments[0]))) for one in done}
    found = dict.fromkeys(EXPECTED, "left out, because its macro is not defined")
    for name, text in got.items():
        found[name] = "" if text == EXPECTED[name] else f"gives {text}, not {EXPECTED[name]}"
    title = f"optional built-ins with the right values on {runtime.name}"
    return known.judge(title, found, known.load("builtin-values", runtime.name))


def everywhere(setup: Setup) -> bool:
    """The optional built-ins give the right values, on each runtime that has them."""
    return all([on(setup, runtime) for runtime in setup.runtimes])
