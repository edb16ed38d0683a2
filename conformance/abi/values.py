"""Sends random bytes from the host to a kernel, on to a function that is not inlined, and back.

The function writes out every member of its arguments, and the kernel every member of the result.
The host finds the right values in its own bytes, at the offsets that `gpucc abi` reports.
"""

import dataclasses
import functools
import json
import pathlib
import random
import tempfile
from collections.abc import Iterator
from typing import Any

import numpy as np

from conformance import isolated, metadata
from conformance.abi import amdgpu_ir, model
from conformance.abi.campaign import DIALECT_FLAGS, Check, campaign, find_faults
from conformance.abi.generator import Features, generate
from conformance.setup import Runtime, Setup, ToolError, run, tally

#: A runtime's cost is mostly per kernel, so each kernel serves several cases.
CASES_PER_KERNEL = 5
FLOAT_BITS = {"half": "unsigned short", "float": "unsigned", "double": "u64"}
UNWRITTEN = 0xDEADDEADDEADDEAD
Json = dict[str, Any]
#: A launch, and for each word of its output the seed, a name and the right value.
Plan = tuple[isolated.Launch, list[tuple[int, str, int]]]


@dataclasses.dataclass(frozen=True)
class Leaf:
    path: tuple[str | int, ...]
    type: model.Scalar
    #: Which 64 bits of it.
    shift: int = 0

    def spelling(self, variable: str) -> str:
        return variable + "".join(f".{s}" if isinstance(s, str) else f"[{s}]" for s in self.path)

    def write(self, variable: str) -> str:
        value = self.spelling(variable)
        if bits := FLOAT_BITS.get(self.type.name):
            value = f"BITS({bits}, ({self.type.name})+{value})"
        return f"  *out++ = (u64)({value}{' >> 64' if self.shift else ''});\n"


def leaves(kind: model.Type, path: tuple[str | int, ...] = ()) -> Iterator[Leaf]:
    if isinstance(kind, model.Scalar):
        yield from (Leaf(path, kind, s) for s in ((0, 64) if kind.name == "i128" else (0,)))
    elif isinstance(kind, model.Record):
        for base in kind.bases:
            yield from leaves(base, path)
        for field in kind.fields:
            if field.name:
                yield from leaves(field.type, (*path, field.name))
    else:
        for index in range(kind.lanes if isinstance(kind, model.Vector) else kind.length):
            yield from leaves(kind.element, (*path, index))


def by_value(kind: model.Type, dialect: str) -> bool:
    """What OpenCL cannot pass to a kernel as a value comes in a buffer."""
    is_empty = next(leaves(kind), None) is None
    return model.fits_kernel(kind, dialect) and kind.name != "pointer" and not is_empty


def kernels_of(cases: list[model.Case]) -> dict[str, list[model.Case]]:
    starts = range(0, len(cases), CASES_PER_KERNEL)
    return {f"k{start}": cases[start : start + CASES_PER_KERNEL] for start in starts}


def source(dialect: str, cases: list[model.Case]) -> str:
    text = model.PRELUDE
    for case in cases:
        text += model.declarations(case) + "__attribute__((noinline)) "
        text += model.prototype(case, f"f{case.seed}", ["GLOBAL u64 *out"])
        text += " {\n" + model.read_variadic(case)
        for index, kind in enumerate(case.arguments):
            text += "".join(leaf.write(f"a{index}") for leaf in leaves(kind))
        text += "}\n" if case.result is None else f"  return a{case.result};\n}}\n"

    for name, group in kernels_of(cases).items():
        listed, body = ["GLOBAL u64 *out"], ""
        for case in group:
            passed = ["out"]
            for index, kind in enumerate(case.arguments):
                star = "" if by_value(kind, dialect) else "*"
                listed.append(f"{kind.name} {star and 'GLOBAL *'}a{case.seed}_{index}")
                passed.append(f"{star}a{case.seed}_{index}")
            result = None if case.result is None else case.arguments[case.result]
            body += f"  {result.name} r{case.seed} =" if result else ""
            body += f"  f{case.seed}({', '.join(passed)});\n"
            body += f"  out += {sum(len(list(leaves(kind))) for kind in case.arguments)};\n"
            body += (
                "".join(leaf.write(f"r{case.seed}") for leaf in leaves(result)) if result else ""
            )
        text += f"KERNEL void {name}({', '.join(listed)}) {{\n{body}}}\n"
    return text


def find_member(types: list[Json], record: Json, name: str) -> tuple[int, Json] | None:
    for member in record["members"]:
        if member["name"] == name:
            return 8 * member["offset"] + member.get("bitOffset", 0), member
        if member.get("base") and (found := find_member(types, types[member["typeId"]], name)):
            return 8 * member["offset"] + found[0], found[1]
    return None


def locate(types: list[Json], kind: Json, leaf: Leaf) -> tuple[int, int, Json]:
    """The leaf's offset and width in bits, and its type."""
    offset, width = 0, 0
    for step in leaf.path:
        if isinstance(step, int):
            kind = types[kind["element"]]
            offset += 8 * step * kind["size"]
        elif found := find_member(types, kind, step):
            offset += found[0]
            kind, width = types[found[1]["typeId"]], found[1].get("bitWidth", 0)
        else:
            raise ToolError(f"the interface lacks the member {step}")
    if "_BitInt(" in kind["name"]:
        width = int(kind["name"].split("(")[1][:-1])
    return offset, width or 8 * kind["size"], kind


def sample(
    types: list[Json], kind: Json, generated: model.Type, seed: str
) -> tuple[bytes, list[int]]:
    """Random bytes for a type, and the value that each of its leaves has in them."""
    bits = random.Random(seed).getrandbits(8 * kind["size"])
    places = [(leaf, *locate(types, kind, leaf)) for leaf in leaves(generated)]
    # A bool is 0 or 1, and a NaN need not keep its bits. Clearing serves every member of a union.
    for _, offset, width, scalar in places:
        if scalar["kind"] == "bool":
            bits &= ~((1 << width) - 2 << offset)
        elif scalar["kind"] == "float":
            bits &= ~(1 << offset + width - 2)
    values = []
    for leaf, offset, width, scalar in places:
        value = bits >> offset & (1 << width) - 1
        if scalar["kind"] == "signed" and value >> width - 1:
            value -= 1 << width
        values.append(value >> leaf.shift & (1 << 64) - 1)
    return bits.to_bytes(kind["size"], "little"), values


def plan(dialect: str, types: list[Json], kernel: Json, cases: list[model.Case]) -> Plan:
    launch, expected = isolated.Launch(kernel["symbol"], []), []
    described = iter(kernel["arguments"][1:])
    for case in cases:
        returned = []
        for index, generated in enumerate(case.arguments):
            kind, is_value = types[next(described)["typeId"]], by_value(generated, dialect)
            kind = kind if is_value else types[kind["element"]]
            data, values = sample(types, kind, generated, f"{case.seed} {index}")
            launch.arguments.append(
                data if is_value else np.frombuffer(data or b"\0", np.uint8).copy()
            )
            pairs = list(zip(leaves(generated), values, strict=True))
            expected += [(case.seed, leaf.spelling(f"a{index}"), value) for leaf, value in pairs]
            if index == case.result:
                returned = [(case.seed, leaf.spelling("result"), value) for leaf, value in pairs]
        expected += returned
    launch.arguments.insert(0, np.full(len(expected) + 1, UNWRITTEN, np.uint64))
    return launch, [*expected, (cases[-1].seed, "the word after the last", UNWRITTEN)]


def plans_for(dialect: str, interface: Json, cases: list[model.Case]) -> list[Plan]:
    kernels = {kernel["symbol"]: kernel for kernel in interface["kernels"]}
    return [plan(dialect, interface["types"], kernels[k], c) for k, c in kernels_of(cases).items()]


def differences(launches: list[isolated.Launch], plans: list[Plan]) -> dict[int, str]:
    found: dict[int, str] = {}
    for launch, (_, expected) in zip(launches, plans, strict=True):
        assert isinstance(written := launch.arguments[0], np.ndarray)
        for (seed, name, wanted), got in zip(expected, written.tolist(), strict=True):
            if got != wanted:
                found.setdefault(seed, f"{name} is {got:#x}, and should be {wanted:#x}")
    return found


def faults(
    setup: Setup, runtime: Runtime | None, dialect: str, flags: list[str], cases: list[model.Case]
) -> dict[int, str]:
    text = source(dialect, cases)
    target = list(runtime.flags) if runtime else ["--offload-arch=gfx90a", "-nogpulib"]
    command = [setup.gpucc, "-w", *target, *flags, *DIALECT_FLAGS[dialect], "-"]
    with tempfile.TemporaryDirectory() as folder:
        output = pathlib.Path(folder) / "out"
        run(*command, "-o", output, text=text)
        interface = json.loads(run(setup.gpucc, "abi", output, "--format=json"))
        code = output.read_bytes()
        if not runtime and (difference := metadata.difference(output, interface)):
            raise ToolError(difference)

    plans = plans_for(dialect, interface, cases)
    launches = [launch for launch, _ in plans]
    if runtime:
        launches = isolated.execute(runtime, code, launches)
    else:
        ir = run(*command, "-S", "-emit-llvm", "-o", "-", text=text)
        kernels = {kernel["symbol"]: kernel for kernel in interface["kernels"]}
        launches = amdgpu_ir.execute(ir, kernels, launches, setup.pocl.prefix / "bin")
    return differences(launches, plans)


def lacking_types(setup: Setup, runtime: Runtime | None) -> tuple[str, ...]:
    if not runtime or not runtime.device:
        return ()
    macros = run(setup.gpucc, *runtime.flags, "-x", "cl", "-E", "-dM", "-", text="").split()
    optional = {"half": "cl_khr_fp16", "double": "cl_khr_fp64"}
    return tuple(name for name, macro in optional.items() if macro not in macros)


def features(dialect: str, lacking: tuple[str, ...] = (), *, spirv: bool = False) -> Features:
    # SPIR-V has no variadic functions, and OpenCL no va_list to read one's arguments with.
    variadic = not spirv and dialect == "hip"
    return Features(dialect, variadic=variadic, runnable=True, lacking=lacking)


def checks(setup: Setup, runtime: Runtime | None, mode: str) -> list[Check]:
    lacking = lacking_types(setup, runtime)
    return [
        Check(
            f"{dialect}, {level}",
            features(dialect, lacking, spirv=runtime is not None),
            functools.partial(source, dialect),
            functools.partial(faults, setup, runtime, dialect, [level, f"--abi={mode}"]),
        )
        for level in ("-O2", "-O0")
        for dialect in DIALECT_FLAGS
    ]


def arrive(setup: Setup, runtime: Runtime | None) -> bool:
    where = runtime.name if runtime else "AMDGPU IR"
    results = [
        campaign(setup, f"values on {where}, --abi={mode}", checks(setup, runtime, mode), 2000, 40)
        for mode in ("safe", "fast")
    ]
    return all(results)


def on_devices(setup: Setup) -> bool:
    """Every member arrives, on each OpenCL runtime."""
    return all([arrive(setup, runtime) for runtime in setup.runtimes])


def on_amdgpu_ir(setup: Setup) -> bool:
    """Every member arrives in AMDGPU IR, which is executed on the host."""
    return arrive(setup, None)


def losses_are_seen(setup: Setup) -> bool:
    """Under --abi=clang the same check fails, and only where gpucc has warned."""
    lost = find_faults(setup, checks(setup, None, "clang"), setup.count or 2000, 40)
    unwarned = []
    for check, seed, fault in lost:
        flags = [
            "--offload-arch=gfx90a",
            "--abi=clang",
            "-nogpulib",
            "-Wno-everything",
            "-Werror=abi-lost-bytes",
        ]
        command = [setup.gpucc, *flags, *DIALECT_FLAGS[check.features.dialect], "-S", "-emit-llvm"]
        try:
            said = run(*command, "-", text=check.source([generate(seed, check.features)]))
        except ToolError as error:
            said = str(error)
        if ", and should be " not in fault:
            unwarned.append(f"FAILED: seed {seed}, {check.label}, did not run: {fault}")
        elif "loses bytes" not in said:
            unwarned.append(f"FAILED: no warning for seed {seed}, {check.label}: {fault}")
    return tally("losses under --abi=clang that had a warning", len(lost), unwarned)
