"""Compares the IR of two compilers, before any optimisation, function by function."""

import difflib
import functools
import re
from collections.abc import Callable

from conformance.abi import model
from conformance.abi.campaign import DIALECT_FLAGS, Check, campaign
from conformance.abi.generator import Features
from conformance.setup import Setup, run

TARGETS = ("amdgcn", "spirv32", "spirv64")
COMMON = ["-w", "-O0", "-nogpulib", "-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes"]
COMMON += ["-Xclang", "-fexperimental-max-bitint-width=256"]
#: What is compared of some IR, by seed.
View = Callable[[str], dict[int, str]]


def source(dialect: str, cases: list[model.Case]) -> str:
    """For each case a definition, a call of a declaration, and a kernel."""
    text = model.PRELUDE
    for case in cases:
        result = "" if case.result is None else f"return a{case.result};"
        text += model.declarations(case)
        text += model.prototype(case, f"define_{case.seed}_", [])
        text += f" {{ {result} }}\n"
        text += model.prototype(case, f"declare_{case.seed}_", []) + ";\n"
        pointers = ", ".join(f"{kind.name} *p{i}" for i, kind in enumerate(case.arguments))
        values = ", ".join(f"*p{i}" for i in range(len(case.arguments)))
        text += f"DEVICE void call_{case.seed}_({pointers}) {{ declare_{case.seed}_({values}); }}\n"
        taken = [kind for kind in case.arguments if model.fits_kernel(kind, dialect)]
        listed = ", ".join(f"{kind.name} a{i}" for i, kind in enumerate(taken))
        text += f"KERNEL void kernel_{case.seed}_({listed}) {{}}\n"
    return text


def functions(ir: str) -> dict[int, str]:
    """By seed. Numbered attributes are spelled out, and numbered metadata is left out."""
    groups = dict(re.findall(r"^attributes (#\d+) = (.*)$", ir, re.M))
    found: dict[int, str] = {}
    for text in re.findall(r"^declare .*$|^define .*\n(?:.*\n)*?}$", ir, re.M):
        if name := re.match(r".*?@\w*?(?:define|declare|call|kernel)_(\d+)_", text):
            text = re.sub(r"#\d+", lambda number: groups[number[0]], re.sub(r"!\d+", "!", text))
            found[int(name[1])] = found.get(int(name[1]), "") + text + "\n"
    return found


def faults(
    dialect: str, commands: list[list[object]], view: View, cases: list[model.Case]
) -> dict[int, str]:
    text = source(dialect, cases)
    flags = [*DIALECT_FLAGS[dialect], *COMMON, "-", "-o", "-"]
    expected, actual = (view(run(*command, *flags, text=text)) for command in commands)
    return {
        case.seed: "\n".join(difflib.unified_diff(wanted.splitlines(), got.splitlines(), n=0))
        for case in cases
        if (wanted := expected[case.seed]) != (got := actual.get(case.seed, ""))
    }


def clang_command(clang: object, target: str, dialect: str) -> list[object]:
    if dialect != "hip":
        triple = ["amdgcn-amd-amdhsa", "-mcpu=gfx90a"] if target == "amdgcn" else [target]
        return [clang, "-target", *triple]
    if target == "amdgcn":
        return [clang, "--offload-arch=gfx90a"]
    # Clang's driver offers only the 64-bit target for HIP, though its front end has both.
    narrow = ["--target=i386-unknown-linux-gnu", "-Xclang", "-triple", "-Xclang", "spirv32"]
    return [clang, "--offload=spirv64", *(narrow if target == "spirv32" else [])]


def driver_command(setup: Setup, target: str, mode: str) -> list[object]:
    flag = "--offload-arch=gfx90a" if target == "amdgcn" else f"--target={target}"
    return [setup.gpucc, flag, f"--abi={mode}"]


def check(
    target: str, dialect: str, mode: str, commands: list[list[object]], view: View = functions
) -> Check:
    """The second command has to give the IR of the first."""
    return Check(
        f"{dialect}, --abi={mode}",
        Features(
            dialect,
            variadic=True,
            runnable=False,
            # Stock Clang crashes on the others, so it has no answer to compare with.
            variadic_records=target == "amdgcn" or dialect == "hip",
        ),
        functools.partial(source, dialect),
        functools.partial(faults, dialect, commands, view),
    )


def driver_check(setup: Setup, target: str, dialect: str, mode: str, plugin: bool) -> Check:
    theirs = clang_command(setup.clang, target, dialect)
    if plugin:
        theirs += [f"-fplugin={setup.plugin}", f"-fplugin-arg-gpucc-abi={mode}"]
    return check(target, dialect, mode, [theirs, driver_command(setup, target, mode)])


def compare(setup: Setup, title: str, modes: list[str], plugin: bool) -> bool:
    results = []
    for target in TARGETS:
        checks = [driver_check(setup, target, d, m, plugin) for m in modes for d in DIALECT_FLAGS]
        results.append(campaign(setup, f"{title} on {target}", checks, 20000, batch=250))
    return all(results)


def against_clang(setup: Setup) -> bool:
    """--abi=clang gives the IR of stock Clang."""
    return compare(setup, "signatures equal to Clang's", ["clang"], plugin=False)


def against_plugin(setup: Setup) -> bool:
    """The plugin gives the IR of the driver, in every mode."""
    return compare(
        setup, "signatures equal to the plugin's", ["clang", "safe", "fast"], plugin=True
    )
