"""Compares the default bindings with those of MLIR's lowering of GPU kernels."""

import pathlib
import random
import re
import shutil
import tempfile

from conformance.setup import Setup, run, tally
from conformance.vulkan.runtimes import TARGET

TYPES = {"int": "i32", "float": "f32", "long": "i64", "double": "f64", "short": "i16"}
#: For each argument: its set, its binding, its storage class, and whether it is an array.
Bindings = list[tuple[int, int, str, bool]]


def by_mlir(signature: list[tuple[str, bool]]) -> Bindings:
    listed = ", ".join(
        f"%a{i}: "
        + (
            f"memref<?x{TYPES[kind]}, #spirv.storage_class<StorageBuffer>>"
            if is_buffer
            else TYPES[kind]
        )
        for i, (kind, is_buffer) in enumerate(signature)
    )
    text = f"""
module attributes {{gpu.container_module, spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, Int16, Int64, Float64, StorageBuffer16BitAccess],
               [SPV_KHR_storage_buffer_storage_class, SPV_KHR_16bit_storage]>,
    #spirv.resource_limits<>>}} {{
  gpu.module @kernels {{
    gpu.func @k({listed}) kernel
        attributes {{spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>}} {{
      gpu.return
    }}
  }}
}}"""
    lowered = run("mlir-opt-22", "--convert-gpu-to-spirv", "--spirv-lower-abi-attrs", text=text)
    pattern = r"@k_arg_(\d+) bind\((\d+), (\d+)\) : !spirv.ptr<!spirv.struct<\((.*), (\w+)>"
    found = sorted(re.findall(pattern, lowered), key=lambda match: int(match[0]))
    return [(int(s), int(b), storage, "array" in member) for _, s, b, member, storage in found]


def by_gpucc(setup: Setup, signature: list[tuple[str, bool]]) -> Bindings:
    """Read from the module's own decorations and types, not from its interface."""
    listed = ", ".join(
        f"global {kind} *a{i}" if is_buffer else f"{kind} a{i}"
        for i, (kind, is_buffer) in enumerate(signature)
    )
    total = " + ".join(f"{'*' * is_buffer}a{i}" for i, (_, is_buffer) in enumerate(signature))
    with tempfile.TemporaryDirectory() as folder:
        module = pathlib.Path(folder) / "k.spv"
        run(
            setup.gpucc,
            TARGET,
            "-",
            "-o",
            module,
            text=f"kernel void k({listed}) {{ *a0 = {total}; }}",
        )
        text = run("spirv-dis", module)

    def after(start: str) -> str:
        return str(re.findall(rf"{start} (.*)", text)[0])

    bindings = []
    for i in range(len(signature)):
        storage, block = after(after(f"%a{i} = OpVariable").split()[0] + " = OpTypePointer").split()
        is_array = "arr" in after(f"{block} = OpTypeStruct")
        bindings.append(
            (int(after(f"%a{i} DescriptorSet")), int(after(f"%a{i} Binding")), storage, is_array)
        )
    return bindings


def same_bindings(setup: Setup) -> bool:
    """The default bindings are those of mlir-opt-22 --convert-gpu-to-spirv."""
    if not shutil.which("mlir-opt-22"):
        print("FAILED: this needs mlir-opt-22, which is in Debian's mlir-22-tools")
        return False
    seeds, faults = range(setup.seed, setup.seed + (setup.count or 100)), []
    for seed in seeds:
        dice = random.Random(seed)
        signature = [
            (dice.choice(list(TYPES)), i == 0 or dice.random() < 0.5)
            for i in range(dice.randrange(1, 12))
        ]
        if (ours := by_gpucc(setup, signature)) != (theirs := by_mlir(signature)):
            faults.append(f"FAILED {signature}: {ours}, and MLIR has {theirs}")
    return tally("signatures with MLIR's bindings", len(seeds), faults)
