"""The machine code that RADV makes of the real kernels, beside their code object for that chip."""

import pathlib
import re
import tempfile

from bench.calls import print_table
from bench.code_size import usage
from conformance.gpu.compilers import RADV
from conformance.real import RealFile, real_files
from conformance.setup import Setup, ToolError, in_parallel
from conformance.vulkan.runtimes import TARGET

MAX_TOTAL, MAX_EACH = 0.85, 2
#: RDNA2 fuses both widths, which a launcher's probe would find if this driver could run it.
FUSED = "--fused=96"


def instructions(listing: str) -> int:
    """What follows the last end of the program is padding."""
    return len(re.findall(r"^\s+\w", listing.rpartition("s_endpgm")[0], re.M)) + 1


def sizes(setup: Setup, file: RealFile) -> dict[str, tuple[int, int]]:
    native = usage([setup.gpucc, "--offload-arch=gfx1030"], file)
    if isinstance(native, ToolError):
        raise native
    with tempfile.TemporaryDirectory() as folder:
        module = pathlib.Path(folder, "out.spv")
        file.compile(setup, module, TARGET)
        listings = RADV(setup.build, "navi21").machine_code(module, FUSED)
    return {name: (instructions(listings[name.split()[-1]]), n[0]) for name, n in native.items()}


def beside_code_objects(setup: Setup) -> bool:
    """Instructions of every real kernel under RADV for RDNA2, beside gfx1030's code object."""
    counts: dict[str, tuple[int, int]] = {}
    for found in in_parallel(lambda file: sizes(setup, file), real_files()):
        counts |= found
    ours, peer = map(sum, zip(*counts.values(), strict=True))
    worst = sorted(counts, key=lambda name: counts[name][1] / counts[name][0])[:8]
    rows = {name: counts[name] for name in worst} | {f"All {len(counts)}": (ours, peer)}
    columns = {
        "RADV": {name: str(a) for name, (a, _) in rows.items()},
        "gfx1030": {name: str(b) for name, (_, b) in rows.items()},
        "Ratio": {name: f"{a / b:.2f}" for name, (a, b) in rows.items()},
    }
    print_table("Instructions", columns)
    return ours <= MAX_TOTAL * peer and all(a <= MAX_EACH * b for a, b in counts.values())
