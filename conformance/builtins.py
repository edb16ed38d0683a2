"""Calls every overload that Clang declares. Each must compile, or be an error at its call."""

import collections
import dataclasses
import pathlib
import re
import subprocess
import tempfile

from conformance.setup import Setup, in_parallel, run, tally

PRAGMAS = "#pragma OPENCL EXTENSION all : enable\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
BATCH = 500


@dataclasses.dataclass(frozen=True)
class Overload:
    result: str
    name: str
    parameters: tuple[str, ...]

    def caller(self, number: int) -> str:
        listed = ", ".join(f"{kind} a{i}" for i, kind in enumerate(self.parameters))
        passed = ", ".join(f"a{i}" for i in range(len(self.parameters)))
        if "_clustered_" in self.name or self.name == "sub_group_non_uniform_broadcast":
            # The instruction takes a constant here.
            passed = passed.rpartition(",")[0] + ", 4"
        result = "" if self.result == "void" else "return "
        return f"{self.result} call{number}({listed}) {{ {result}{self.name}({passed}); }}\n"


def overloads(setup: Setup, flags: list[str]) -> list[Overload]:
    """From opencl-c.h, which spells out what Clang otherwise keeps in a table."""
    text = run(setup.gpucc, *flags, "-E", "-P", "-", text="#include <opencl-c.h>\n")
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


def source(batch: dict[int, Overload]) -> str:
    """The line of each call is its number."""
    return PRAGMAS + "".join(f"#line {n}\n{overload.caller(n)}" for n, overload in batch.items())


def disagreements(
    setup: Setup, flags: list[str], batch: dict[int, Overload], module: pathlib.Path
) -> dict[int, str]:
    """Where the module lacks the instruction or the capability that the catalogue names."""
    ir = run(setup.gpucc, *flags, "-S", "-emit-llvm", "-", text=source(batch))
    calls = dict(
        re.findall(r"^define .* @call(\d+)\(.*\n(?:  .*\n)*?  .*call .* @(_Z\w+)\(", ir, re.M)
    )
    questions = "".join(
        f"{symbol} {len(batch[int(n)].parameters)}\n" for n, symbol in calls.items()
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
        if instruction != "-" and not re.search(rf" {instruction}\b", place):
            found[int(number)] = f"FAILED: the catalogue says {instruction}"
        elif f"  {capability} " not in enabled:
            found[int(number)] = f"FAILED: the catalogue says {capability}"
    return found


def outcomes(setup: Setup, flags: list[str], batch: dict[int, Overload]) -> dict[int, str]:
    """The overloads that do not simply compile, with what happens to each."""
    if not batch:
        return {}
    with tempfile.TemporaryDirectory() as folder:
        output = pathlib.Path(folder) / "out"
        command = [str(setup.gpucc), *flags, "-ferror-limit=0", "-", "-o", str(output)]
        done = subprocess.run(command, input=source(batch), capture_output=True, text=True)
        if done.returncode == 0:
            is_spirv = not any(flag.startswith("--offload-arch") for flag in flags)
            return disagreements(setup, flags, batch, output) if is_spirv else {}

    found = {}
    for line, message in re.findall(r"^<stdin>:(\d+):\d+: error: (.*)", done.stderr, re.M):
        if "is not available for" in message:
            found[int(line)] = "not available"
        elif re.search("undeclared|no matching|ambiguous|incompatible result", message):
            found[int(line)] = "not declared by default"
        else:
            found[int(line)] = f"FAILED: {message}"
    if found:
        return found | outcomes(setup, flags, {n: o for n, o in batch.items() if n not in found})
    if len(batch) == 1:
        return dict.fromkeys(batch, f"FAILED: {done.stderr[:300]}")
    halves = (
        dict(list(batch.items())[: len(batch) // 2]),
        dict(list(batch.items())[len(batch) // 2 :]),
    )
    return outcomes(setup, flags, halves[0]) | outcomes(setup, flags, halves[1])


def sweep_one(setup: Setup, flags: list[str]) -> bool:
    title, flags = f"overloads, {' '.join(flags)}", ["-w", "-O1", *flags]
    every = list(enumerate(overloads(setup, flags), start=1))
    chosen = every[:: max(1, len(every) // (setup.count or len(every)))]
    batches = [dict(chosen[start : start + BATCH]) for start in range(0, len(chosen), BATCH)]
    kinds = collections.defaultdict(list)
    for found in in_parallel(lambda batch: outcomes(setup, flags, batch), batches):
        for number, outcome in found.items():
            kinds[outcome].append(every[number - 1][1])
    for outcome, members in kinds.items():
        if not outcome.startswith("FAILED"):
            families = {
                re.sub(r"(intel_sub_group_avc|amd)_.*|\d.*", r"\1*", o.name) for o in members
            }
            print(f"  {outcome}: {len(members)} ({' '.join(sorted(families))})")
    faults = [
        f"{outcome} for {o.name}({', '.join(o.parameters)})"
        for outcome, members in kinds.items()
        if outcome.startswith("FAILED")
        for o in members
    ]
    return tally(title, len(chosen), faults)


def sweep(setup: Setup) -> bool:
    """Every overload that Clang declares compiles, or is an error at its call."""
    targets = (["--target=spirv64"], ["--offload-arch=gfx90a"])
    versions = ("CL1.2", "CL2.0", "CL3.0")
    return all(
        [sweep_one(setup, [*target, f"-cl-std={v}"]) for target in targets for v in versions]
    )
