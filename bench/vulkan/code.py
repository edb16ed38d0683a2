"""The machine code that RADV makes of HIP kernels, beside their code object for the same chip."""

import pathlib
import tempfile

from bench.calls import print_table
from bench.code_size import usage
from bench.vulkan.real_code import instructions
from conformance.gpu.compilers import RADV
from conformance.real import RealFile
from conformance.setup import ROOT, Setup, ToolError

KERNELS = RealFile("", ROOT / "bench/hip_cases.h", ("-x", "hip", "--cuda-device-only"), ())
BLOCKS = {"saxpy": "256", "stencil": "16,16", "square": "16,16", "reduce": "256"}
LIMIT = 1.25


def beside_code_object(setup: Setup) -> bool:
    """Instructions of four HIP kernels under RADV for RDNA2, beside gfx1030's code object."""
    native = usage([setup.gpucc, "--offload-arch=gfx1030"], KERNELS)
    if isinstance(native, ToolError):
        raise native
    counts = {}
    with tempfile.TemporaryDirectory() as folder:
        module = pathlib.Path(folder, "out.spv")
        KERNELS.compile(setup, module, "--offload-arch=vulkan")
        for name, block in BLOCKS.items():
            listing = RADV(setup.build, "navi21").machine_code(module, f"--local={block}")
            symbol = next(symbol for symbol in listing if name in symbol)
            counts[name] = instructions(listing[symbol]), native[f" {symbol}"][0]
    columns = {
        "RADV": {name: str(ours) for name, (ours, _) in counts.items()},
        "gfx1030": {name: str(peer) for name, (_, peer) in counts.items()},
        "Ratio": {name: f"{ours / peer:.2f}" for name, (ours, peer) in counts.items()},
    }
    print_table("Instructions", columns)
    return all(ours <= LIMIT * peer for ours, peer in counts.values())
