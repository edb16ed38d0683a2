"""What the real files' kernels take of an AMD GPU, beside Clang's."""

import pathlib
import re
import tempfile

from bench.calls import print_table
from bench.timing import Command, clang_for_amdgpu
from conformance.real import RealFile, real_files
from conformance.setup import Setup, ToolError, in_parallel, run

MEASURES = ("Instructions", "VGPRs", "Scratch bytes")
Usage = dict[str, tuple[int, ...]]


def usage(compiler: Command, file: RealFile) -> Usage | None:
    """By kernel. Its instructions include those of the functions that it calls."""
    with tempfile.TemporaryDirectory() as folder:
        output = pathlib.Path(folder, "out")
        try:
            run(*compiler, "-w", *file.flags, file.path, "-o", output)
        except ToolError:
            return None
        code, notes = run("llvm-objdump", "-d", output), run("llvm-readelf", "--notes", output)

    own, callees = {}, {}
    functions = re.findall(r"^([0-9a-f]+) <(.+)>:\n((?:.+\n)*)", code, re.M)
    at = {int(address, 16): name for address, name, _ in functions}
    for _, name, body in functions:
        # The padding after a function is not part of it.
        own[name] = re.sub(r"(\t(s_nop|s_code_end|\t?\.\.\.).*\n)+$", "", body).count("\n")
        # An address is the next instruction's, plus a constant.
        sums = re.findall(r"s_getpc_b64.*\n\ts_add_u32 .*// (\w+): \w+ (\w+)", body)
        targets = ((int(here, 16) + int(offset, 16)) % 2**32 for here, offset in sums)
        callees[name] = {at[target] for target in targets if target in at}

    found: Usage = {}
    fields = r"\.name: +(\S+)\n +\.private_segment_fixed_size: (\d+)\n.*?\.vgpr_count: +(\d+)"
    for name, scratch, registers in re.findall(fields, notes, re.S):
        reached = {name}
        while more := set().union(*(callees[f] for f in reached)) - reached:
            reached |= more
        found[f"{file.path.name}: {name}"] = (
            sum(own[f] for f in reached),
            int(registers),
            int(scratch),
        )
    return found


def over_files(compiler: Command) -> Usage:
    each = in_parallel(lambda file: usage(compiler, file), real_files())
    return {kernel: used for found in each if found for kernel, used in found.items()}


def beside_clang(setup: Setup) -> bool:
    """Instructions, VGPRs and scratch of the real files on gfx90a, beside Clang 19 and 22."""
    compilers: dict[str, Command] = {
        "gpucc": [setup.gpucc, "--offload-arch=gfx90a"],
        "Clang 19": clang_for_amdgpu(setup, setup.clang),
        "Clang 22": clang_for_amdgpu(setup, "clang-22"),
    }
    used = {name: over_files(compiler) for name, compiler in compilers.items()}
    kernels = sorted(set.intersection(*(set(column) for column in used.values())))
    totals = {
        name: [sum(column[k][i] for k in kernels) for i in range(len(MEASURES))]
        for name, column in used.items()
    }
    cells = {
        name: {m: f"{n:,}" for m, n in zip(MEASURES, t, strict=True)} for name, t in totals.items()
    }
    print_table(f"{len(kernels)} kernels of {len(used['gpucc'])}", cells)

    for kernel in sorted(used["gpucc"].keys() & used["Clang 19"].keys()):
        for measure, ours, theirs in zip(
            MEASURES, used["gpucc"][kernel], used["Clang 19"][kernel], strict=True
        ):
            if ours > 1.05 * theirs:
                print(f"{kernel}: {measure} are {ours}, and {theirs} with Clang 19")
    return bool(kernels) and all(
        a <= b for a, b in zip(totals["gpucc"], totals["Clang 19"], strict=True)
    )
