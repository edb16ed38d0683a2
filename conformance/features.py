"""Holds the macro of each extension and feature against whether its built-ins compile.

Features.def gives the macros, and the capabilities to switch. features.toml has a use of each
macro, and the named targets that are meant to have it.
"""

import dataclasses
import fnmatch
import json
import pathlib
import re
import tempfile
import tomllib
from collections.abc import Iterator

from conformance import known, refusals
from conformance.environments import TABLES, targets
from conformance.setup import Setup, in_parallel, run

LANGUAGES = {"CL1.2": 120, "CL2.0": 200, "CL3.0": 300, "CLC++2021": 300}


@dataclasses.dataclass(frozen=True)
class Probe:
    macros: list[str]
    #: Patterns for the named targets that have the macros in OpenCL C 3.0.
    on: str
    #: The first version of the language that has the macros.
    since: int = 120
    #: A kernel's body. Empty if the macros stand for no built-in and no type.
    body: str = ""
    parameter: str = "int unused"
    before: str = ""
    #: A macro that brings the same built-ins.
    alike: str = ""
    only_c: bool = False

    def source(self, number: int) -> str:
        parameters = f"global int *o, local int *l, {self.parameter}"
        return f"{self.before} kernel void k{number}({parameters}) {{ {self.body} }}"


@dataclasses.dataclass(frozen=True)
class Configuration:
    name: str
    flags: list[str]
    language: str = "CL3.0"
    #: What a device profile lists.
    listed: frozenset[str] | None = None
    #: The named target whose macros it has to have, if it is not one itself.
    like: str = ""


def read_probes() -> list[Probe]:
    text = pathlib.Path(__file__).with_name("features.toml").read_text()
    return [Probe(**entry) for entry in tomllib.loads(text)["probe"]]


def column(setup: Setup, name: str) -> set[str]:
    """The words in one column of the table, which only a preprocessor can read."""
    define = f"-DFEATURE(macros, release, opencl, vulkan, amdgpu)=ROW {name}"
    text = run(setup.gpucc, "-E", "-P", define, "-x", "cl", TABLES / "Features.def")
    rows = [row.replace('" "', "").replace('"', "") for row in re.findall("^ROW(.*)", text, re.M)]
    return {word for row in rows for word in row.split()} - {"-", "Kernel"}


def switches(setup: Setup) -> Iterator[list[str]]:
    table = (TABLES / "Environments.def").read_text()
    for name in [*re.findall(r'^EXTENSION\("(.*?)", Feature', table, re.M), "all"]:
        yield [f"--spirv-ext=-{name}"]
        yield ["--target-env=opencl1.2", f"--spirv-ext=+{name}"]
    for name in sorted(column(setup, "opencl")):
        yield [f"--spirv-capability=-{name}", "--target=spirv32"]
        yield ["--target-env=opencl2.0embedded", f"--spirv-capability=+{name}"]
    for name in sorted(column(setup, "vulkan")):
        if name[0].isupper():
            yield ["--target-env=vulkan1.2", f"--spirv-capability=-{name}"]


def profiles(setup: Setup, probes: list[Probe], folder: pathlib.Path) -> Iterator[Configuration]:
    """Real devices, and for each probe a device that lacks only that."""
    for runtime in setup.runtimes:
        setup.write_profile(runtime, folder / runtime.name)
        yield Configuration(runtime.name, [f"--device-profile={folder / runtime.name}"])
    everything = frozenset(macro for probe in probes for macro in probe.macros)
    for lacking in ([], *(probe.macros for probe in probes)):
        listed, path = everything - {*lacking}, folder / (lacking[0] if lacking else "nothing")
        device = {"api": "opencl", "apiVersion": "3.0", "name": "Made up", "platform": "None"} | {
            "embedded": "cles_khr_int64" not in listed,
            "addressBits": 32,
            "maxArgumentBytes": 1024,
            "spirvVersion": "1.4",
            "extensions": sorted(macro for macro in listed if macro.startswith("cl")),
            "features": sorted(macro for macro in listed if macro.startswith("__")),
            "spirvExtensions": [],
        }
        path.write_text(json.dumps({"format": "gpucc-devices", "version": 1, "devices": [device]}))
        flags, like = [f"--device-profile={path}"], "" if lacking else "opencl3.0"
        yield Configuration(f"without {path.name}", flags, listed=listed, like=like)


def check(setup: Setup, probes: list[Probe], where: Configuration) -> dict[str, str]:
    flags = [*where.flags, f"-cl-std={where.language}"]
    text = run(setup.gpucc, *flags, "-E", "-dM", "-", text="")
    defined = set(re.findall(r"^#define (\w+)", text, re.M))
    probes = [p for p in probes if p.since <= LANGUAGES[where.language]]
    probes = [p for p in probes if not (p.only_c and "++" in where.language)]
    # Apart, so that no refusal hides behind another.
    found: dict[int, str] = {}
    for wanted in (True, False):
        cases = {
            number: probe.source(number)
            for number, probe in enumerate(probes, start=1)
            if probe.body and (probe.macros[0] in defined) == wanted
        }
        found |= refusals.outcomes(setup, flags, cases)

    def fault(probe: Probe, macro: str, outcome: str) -> str:
        has = macro in defined
        if outcome and not outcome.startswith(refusals.REFUSED):
            return outcome
        if has and outcome:
            return f"defined, but {outcome}"
        if has and where.listed is not None and macro not in where.listed:
            return "defined, but the device lacks it"
        if not has and probe.body and not outcome and probe.alike not in defined:
            return "not defined, but it compiles"
        name = where.like or where.name
        meant = any(fnmatch.fnmatch(name, pattern) for pattern in probe.on.split())
        if name in targets() and where.language == "CL3.0" and has != meant:
            return "defined here, against features.toml" if has else "missing"
        return ""

    results = {
        macro: fault(probe, macro, found.get(number, ""))
        for number, probe in enumerate(probes, start=1)
        for macro in probe.macros
        # Only OpenCL C 3.0 has a macro for each of its features.
        if macro == probe.macros[0] or macro.startswith("cl") or LANGUAGES[where.language] >= 300
    }
    return {f"{where.name}, {where.language}: {macro}": said for macro, said in results.items()}


def sweep(setup: Setup) -> bool:
    """A macro is defined exactly where its built-ins compile: by target, switch and profile."""
    probes = read_probes()
    table, probed = column(setup, "macros"), {macro for p in probes for macro in p.macros}
    results = dict.fromkeys(table - probed, "features.toml lacks it")
    text = run(setup.gpucc, "-cl-std=CL3.0", "-Xclang", "-cl-ext=+all", "-E", "-dM", "-", text="")
    for macro in {*re.findall(r"^#define ((?:cl(?:es)?|__opencl_c)_(?!clang)\w+)", text, re.M)}:
        results.setdefault(macro, "" if macro in table else "Features.def lacks it")

    with tempfile.TemporaryDirectory() as folder:
        every = [
            Configuration(name, [flag], language)
            for language in LANGUAGES
            for name, flag in targets().items()
        ]
        every += [Configuration(" ".join(flags), flags) for flags in switches(setup)]
        every += profiles(setup, probes, pathlib.Path(folder))
        chosen = setup.choose(every, lambda where: f"{where.name}, {where.language}")
        for found in in_parallel(lambda where: check(setup, probes, where), chosen):
            results |= found
    return known.judge(f"macros in {len(chosen)} configurations", results, {})
