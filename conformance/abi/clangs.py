"""Holds the plugin of each Clang to that Clang's own ABI, and to the driver's."""

import dataclasses
import functools
import json
import pathlib
import re
import tempfile

from conformance import metadata
from conformance.abi import amdgpu_ir, differential, model, values
from conformance.abi.campaign import DIALECT_FLAGS, Check, campaign
from conformance.setup import Setup, ToolError, run

VERSIONS = (19, 20, 21, 22)
DEBIANS = pathlib.Path("/usr/lib/llvm-22/bin")


@dataclasses.dataclass(frozen=True)
class Clang:
    name: str
    #: The folder of clang, and of the opt that reads its IR.
    tools: pathlib.Path
    plugin: pathlib.Path

    def command(self, target: str, dialect: str, mode: str = "") -> list[object]:
        """With a mode, it has the plugin."""
        plugin = [f"-fplugin={self.plugin}", f"-fplugin-arg-gpucc-abi={mode}"] if mode else []
        return [*differential.clang_command(self.tools / "clang", target, dialect), *plugin]


def clangs(setup: Setup) -> list[Clang]:
    """Debian's takes the plugin that is built for conda-forge's, which is another patch release."""
    plugins = {n: setup.build / f"lib/libgpucc-plugin-{n}.so" for n in VERSIONS}
    found = [
        Clang(f"Clang {n}", setup.build / f"plugin-{n}/clang/bin", plugins[n]) for n in plugins
    ]
    found.append(Clang("Debian's Clang 22", DEBIANS, plugins[22]))
    return [clang for clang in found if setup.choose([clang.name])]


def prototypes(ir: str) -> dict[int, str]:
    """Of what differential.functions gives, only how each value is passed."""
    hints = r" (noundef|noalias|writable|nonnull|dead_on_\w+|dereferenceable\(\d+\)|%\d+\b)"
    # Clang 21 has other symbols for C++ for OpenCL.
    heads = r"^(?:define|declare) (.*?) @(?!__clang_ocl_kern_imp)\w+(\(.*?\))(?: \w+)* \{"
    return {
        seed: re.sub(hints, "", "\n".join(sorted(map("".join, re.findall(heads, text, re.M)))))
        for seed, text in differential.functions(ir).items()
    }


def signatures(setup: Setup, clang: Clang, target: str) -> bool:
    own, drivers = [], []
    for dialect in DIALECT_FLAGS:
        commands = [clang.command(target, dialect, mode) for mode in ("", "clang")]
        own.append(differential.check(target, dialect, "clang", commands))
        for mode in ("safe", "fast"):
            driver = differential.driver_command(setup, target, mode)
            commands = [driver, clang.command(target, dialect, mode)]
            drivers.append(differential.check(target, dialect, mode, commands, prototypes))
    kinds = {"its own": own, "the driver's": drivers}
    return all(
        [
            campaign(
                setup, f"signatures of {clang.name} on {target} equal to {whose}", c, 3000, 250
            )
            for whose, c in kinds.items()
        ]
    )


def value_faults(
    setup: Setup, clang: Clang, dialect: str, level: str, mode: str, cases: list[model.Case]
) -> dict[int, str]:
    text = values.source(dialect, cases)
    flags = ["-w", "-nogpulib", level, *DIALECT_FLAGS[dialect], "-"]
    command = [*clang.command("amdgcn", dialect, mode), "--no-gpu-bundle-output", *flags]
    with tempfile.TemporaryDirectory() as folder:
        output = pathlib.Path(folder, "out")
        run(*command, "-c", "-o", output, text=text)
        interface = json.loads(run(setup.gpucc, "abi", output, "--format=json"))
        if difference := metadata.difference(output, interface):
            raise ToolError(difference)

    plans = values.plans_for(dialect, interface, cases)
    ir = run(*command, "-S", "-emit-llvm", "-o", "-", text=text)
    kernels = {kernel["symbol"]: kernel for kernel in interface["kernels"]}
    launches = amdgpu_ir.execute(ir, kernels, [launch for launch, _ in plans], clang.tools)
    return values.differences(launches, plans)


def arrive(setup: Setup, clang: Clang) -> bool:
    checks = [
        Check(
            f"{dialect}, {level}, abi={mode}",
            values.features(dialect),
            functools.partial(values.source, dialect),
            functools.partial(value_faults, setup, clang, dialect, level, mode),
        )
        for level, mode in (("-O2", "safe"), ("-O0", "safe"), ("-O2", "fast"))
        for dialect in DIALECT_FLAGS
    ]
    return campaign(setup, f"values through {clang.name}", checks, 360, 40)


def each_version(setup: Setup) -> bool:
    """In Clang 19 to 22 the plugin loses no byte, and with abi=clang changes no signature."""
    results = []
    for clang in clangs(setup):
        results += [signatures(setup, clang, target) for target in differential.TARGETS]
        results.append(arrive(setup, clang))
    return bool(results) and all(results)
