"""What the real files' kernels take of an AMD GPU, beside Clang's."""

import pathlib
import re
import tempfile

from bench.calls import print_table
from bench.timing import Command, clang_for_amdgpu
from conformance import known
from conformance.real import RealFile, real_files
from conformance.setup import Setup, ToolError, in_parallel, run

MEASURES = ("Instructions", "VGPRs", "Scratch bytes")
Usage = dict[str, tuple[int, ...]]


def usage(compiler: Command, file: RealFile) -> Usage | ToolError:
    """By kernel. Its instructions include those of the functions that it calls."""
    with tempfile.TemporaryDirectory() as folder:
        output = pathlib.Path(folder, "out")
        try:
            run(*compiler, "-w", *file.flags, file.path, "-o", output)
        except ToolError as error:
            return error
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
        found[f"{file.name} {name}"] = (
            sum(own[f] for f in reached),
            int(registers),
            int(scratch),
        )
    return found


def over_files(name: str, compiler: Command) -> tuple[Usage, bool]:
    """Also whether the compiler has given every kernel, but for its known failures."""
    used: Usage = {}
    files, faults = real_files(), {}
    for file, found in zip(files, in_parallel(lambda f: usage(compiler, f), files), strict=True):
        if isinstance(found, ToolError):
            faults[file.name] = str(found)
            continue
        used |= found
        missing = [kernel for kernel in file.kernels if f"{file.name} {kernel}" not in found]
        faults[file.name] = f"lacks {missing[0]}" if missing else ""
    return used, known.judge(f"files that {name} compiles", faults, known.load("code-size", name))


def beside_clang(setup: Setup) -> bool:
    """Instructions, VGPRs and scratch of the real files on gfx90a, beside Clang 19 and 22."""
    compilers: dict[str, Command] = {
        "gpucc": [setup.gpucc, "--offload-arch=gfx90a"],
        "Clang 19": clang_for_amdgpu(setup, setup.clang),
        "Clang 22": clang_for_amdgpu(setup, "clang-22"),
    }
    used, results = {}, []
    for name, compiler in compilers.items():
        used[name], is_complete = over_files(name, compiler)
        results.append(is_complete)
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
    return all(results) and all(
        a <= b for a, b in zip(totals["gpucc"], totals["Clang 19"], strict=True)
    )
