"""Calls every family of built-ins in every environment, whether it has them or not.

What the environment's own macros declare has to compile. Anything else may be refused, but only at
its line, and never in the words of the validator or the translator.
"""

import functools
import itertools
import re

from conformance import refusals
from conformance.builtins import Overload, call_each, overloads
from conformance.setup import ROOT, Setup, run
from conformance.vulkan import overloads as vulkan

TABLES = ROOT / "include/gpucc/SPIRV"
LANGUAGES = ("CL1.2", "CL2.0", "CL3.0", "CLC++2021")
#: What Clang's header declares whether or not the target has the macro.
UNGUARDED = {
    "__opencl_c_int64": "long",
    "__IMAGE_SUPPORT__": "image",
    "cl_khr_depth_images": "_depth_t",
    "__opencl_c_generic_address_space": r"\(volatile atomic_",
    "__opencl_c_atomic_scope_device": r"_fetch_.*atomic_(half|float|double) (?!.*memory_scope)",
}


def targets() -> dict[str, str]:
    """The flag for each environment, and for an AMD GPU with each kind of image support."""
    named = re.findall(r'^ENVIRONMENT\("(.*?)"', (TABLES / "Environments.def").read_text(), re.M)
    return {name: f"--target-env={name}" for name in named} | {
        name: f"--offload-arch={name}" for name in ("gfx90a", "gfx942", "gfx1100")
    }


def spelled(overload: Overload) -> str:
    return f"{overload.result} {overload}"


def family(overload: Overload) -> tuple[object, ...]:
    """Overloads of one family differ only in what no target cares about, such as their lanes."""
    optional = r"half|double|long|generic|read_write|write_only|image\w+|atomic_\w+"
    name = re.sub(r"\d+|_rt[eznp]|_sat|^(native|half)_", "", overload.name)
    return name, len(overload.parameters), *sorted(set(re.findall(optional, spelled(overload))))


@functools.cache
def declared(setup: Setup, *flags: str) -> list[Overload]:
    # The declarations are the same in C++, where they are harder to read.
    return overloads(setup, [flag.replace("CLC++2021", "CL3.0") for flag in flags])


def check(setup: Setup, name: str, language: str) -> dict[str, str]:
    flag, standard = targets()[name], f"-cl-std={language}"
    anywhere = [
        *declared(setup, "--offload-arch=gfx1100", standard),
        *declared(setup, "-Xclang", "-cl-ext=+all", standard),
    ]
    macros = run(setup.gpucc, flag, standard, "-E", "-dM", "-", text="")
    lacking = [use for macro, use in UNGUARDED.items() if f"#define {macro} " not in macros]
    promised = {
        family(o): o
        for o in declared(setup, flag, standard)
        if not any(re.search(use, spelled(o)) for use in lacking)
    }
    others = {family(o): o for o in anywhere if family(o) not in promised}

    flags = ["-O1", flag, standard]
    caller = vulkan.caller if name.startswith("vulkan") else Overload.caller
    found = call_each(setup, flags, [*promised.values()], caller)
    results = {f"{name} {language} {o}": outcome for o, outcome in found.items()}
    for o, outcome in call_each(setup, flags, [*others.values()], caller).items():
        is_refused = outcome.startswith(refusals.REFUSED)
        results[f"absent from {name} {language} {o}"] = "" if is_refused else outcome
    return results


def sweep(setup: Setup) -> bool:
    """Each family of built-ins compiles in each environment, or is an error at its line."""
    results: dict[str, str] = {}
    for name, language in setup.choose(itertools.product(targets(), LANGUAGES), " ".join):
        results |= check(setup, name, language)
    return refusals.judge("families in environments", "environments", results, whole=setup.is_whole)
