"""Calls every overload that Clang declares. Each must compile, or be listed as refused."""

import dataclasses
import functools
import pathlib
import re
from collections.abc import Callable, Mapping, Sequence

from conformance import refusals
from conformance.setup import Setup, in_parallel, run

BATCH = 500

#: The overloads of the quirk miscomputed-builtins, by their symbols. piglit checks their values.
SPELLED_OUT = re.compile(
    r"_Z4step.*Dv|_Z7mad_sat(l|Dv\d+_[ijl])|_Z\d+shuffle2?Dv\d+_(d|Dh)|_Z\d+vstorea_half3"
)


@dataclasses.dataclass(frozen=True)
class Overload:
    result: str
    name: str
    parameters: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"

    def caller(self, number: int) -> str:
        listed = ", ".join(f"{kind} a{i}" for i, kind in enumerate(self.parameters))
        passed = ", ".join(f"a{i}" for i in range(len(self.parameters)))
        if "_clustered_" in self.name or self.name == "sub_group_non_uniform_broadcast":
            # The instruction takes a constant here.
            passed = passed.rpartition(",")[0] + ", 4"
        result = "" if self.result == "void" else "return "
        return f"{self.result} call{number}({listed}) {{ {result}{self.name}({passed}); }}"


def overloads(setup: Setup, flags: list[str]) -> list[Overload]:
    """From opencl-c.h, which spells out what Clang otherwise keeps in a table."""
    text = run(setup.gpucc, *flags, "-w", "-E", "-P", "-", text="#include <opencl-c.h>\n")
    text = re.sub(r"^ *#pragma .*", "", text, flags=re.M)
    text = re.sub(r"size_t\[[23]\]", "__private size_t *", text)
    text = re.sub(r"\bevent_t \*", "__private event_t *", text)
    types = {
        *re.findall(
            r"(\w+)(?: __attribute__\(\(.*\)\))?;",
            "\n".join(re.findall("typedef[^;]*;", text)).replace("\n", " ").replace(";", ";\n"),
        )
    }
    types |= {
        "char",
        "short",
        "int",
        "long",
        "float",
        "double",
        "half",
        "bool",
        "void",
        "memory_order",
        "memory_scope",
    }
    found = []
    for declaration in text.split(";"):
        plain = " ".join(
            re.sub(r"__attribute__ ?\(\((\w|\([^()]*\))*\)\)", "", declaration).split()
        )
        match = re.fullmatch(r"(.+?) ?\b(\w+) ?\((.*)\)", plain)
        if not match or "overloadable" not in declaration:
            continue
        parameters = []
        for parameter in match[3].split(",") if match[3] not in ("", "void") else []:
            last = re.search(r"\w*$", parameter.strip())
            is_type = (
                not last
                or last[0] in types
                or last[0].endswith("_t")
                or " " not in parameter.strip().replace("*", " ")
            )
            parameters.append(
                parameter.strip()
                if is_type or not last
                else parameter.strip()[: last.start()].strip()
            )
        found.append(Overload(match[1], match[2], tuple(parameters)))
    return list(dict.fromkeys(found))


def disagreements(
    setup: Setup,
    flags: list[str],
    every: Sequence[Overload],
    cases: Mapping[int, str],
    module: pathlib.Path,
) -> dict[int, str]:
    """Where the module lacks the instruction or the capability that the catalogue names."""
    ir = run(setup.gpucc, *flags, "-w", "-S", "-emit-llvm", "-", text=refusals.source(cases))
    calls = dict(
        re.findall(r"^define .* @call(\d+)\(.*\n(?:  .*\n)*?  .*call .* @(_Z\w+)\(", ir, re.M)
    )
    questions = "".join(
        f"{symbol} {len(every[int(n) - 1].parameters)}\n" for n, symbol in calls.items()
    )
    answers = run(setup.build / "bin/gpucc-builtins", text=questions).splitlines()
    text = run("spirv-dis", module)
    bodies = dict(re.findall(r"%call(\d+) = OpFunction (.*?)OpFunctionEnd", text, re.S))
    head = text.split(" OpFunction ")[0]
    enabled = run(setup.gpucc, "inspect", module).split("\ncapabilities\n")[1]
    found = {}
    for number, answer in zip(calls, answers, strict=True):
        instruction, capability = answer.split("\t")
        place = head if instruction.startswith("BuiltIn") else bodies[number]
        if SPELLED_OUT.match(calls[number]):
            if re.search(rf" {instruction}\b", place):
                found[int(number)] = f"{instruction} is not spelled out"
        elif instruction != "-" and not re.search(rf" {instruction}\b", place):
            found[int(number)] = f"the catalogue says {instruction}"
        elif f"  {capability} " not in enabled:
            found[int(number)] = f"the catalogue says {capability}"
    return found


def call_each(
    setup: Setup,
    flags: list[str],
    every: Sequence[Overload],
    caller: Callable[[Overload, int], str],
    inspect: refusals.Inspector | None = None,
) -> dict[Overload, str]:
    """What goes wrong with each overload, or "" if it compiles."""
    batches = []
    # A vendor's built-in brings in the full header, which has overloads of the others too.
    for is_vendors in (False, True):
        cases = [
            (number, caller(overload, number))
            for number, overload in enumerate(every, start=1)
            if overload.name.startswith(("amd_", "intel_")) == is_vendors
        ]
        batches += [dict(cases[start : start + BATCH]) for start in range(0, len(cases), BATCH)]
    results = dict.fromkeys(every, "")
    for found in in_parallel(lambda b: refusals.outcomes(setup, flags, b, inspect), batches):
        results |= {every[number - 1]: outcome for number, outcome in found.items()}
    return results


def sweep(setup: Setup) -> bool:
    """Every overload that Clang declares compiles, but for those listed as refused."""
    results: dict[str, str] = {}
    for target in ("spirv64", "gfx90a", "gfx1100"):
        for version in ("CL1.2", "CL2.0", "CL3.0"):
            flags = ["-O1", f"--offload-arch={target}", f"-cl-std={version}"]
            every = overloads(setup, flags)
            if target == "gfx1100":
                # It differs from gfx90a in its images and its waves.
                every = [o for o in every if re.search("image|_group_", o.name)]
            every = setup.choose(every)
            inspect = functools.partial(disagreements, setup, flags, every)
            found = call_each(
                setup, flags, every, Overload.caller, inspect if target == "spirv64" else None
            )
            results |= {f"{target} {version} {o}": outcome for o, outcome in found.items()}
    return refusals.judge("overloads", "builtins", results, whole=setup.is_whole)
