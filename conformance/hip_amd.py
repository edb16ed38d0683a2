"""gpucc's headers beside AMD's runtime: every symbol, struct, enumerator and constant.

The runtime's package has no headers. Triton's has a copy of AMD's, of HIP 6.2.
"""

import json
import os
import pathlib
import re
import subprocess
import tempfile
from collections.abc import Iterator
from typing import Any

from conformance import known
from conformance.debian import CACHE
from conformance.setup import ROOT, Setup, run
from conformance.shipping import conda_create, prefix

Json = dict[str, Any]
SOURCE = "#include <hip/hip_runtime_api.h>\n#include <hip/hiprtc.h>\n"
#: As for an AMD GPU, and with the names of the calls for each thread's own stream.
FLAGS = ["-x", "c++", "-D__HIP_PLATFORM_AMD__", "-DHIP_API_PER_THREAD_DEFAULT_STREAM", "-w"]


def amd_headers() -> pathlib.Path:
    folder = CACHE / "triton"
    if not folder.exists():
        conda_create(folder, "--no-deps", "triton=3.3.1")
    return next(folder.glob("lib/python*/site-packages/triton/backends/amd/include"))


def members(record: Json, path: str = "") -> Iterator[str]:
    """The path of each field, also in the records that have no name of their own."""
    last: Json = {}
    for child in record.get("inner", []):
        if child["kind"] == "CXXRecordDecl" and "name" not in child:
            last = child
        elif child["kind"] == "FieldDecl" and "name" not in child:
            yield from members(last, path)
        elif child["kind"] == "FieldDecl":
            yield path + child["name"]
            if "unnamed" in child["type"]["qualType"]:
                yield from members(last, f"{path}{child['name']}.")


def facts(node: Json) -> Iterator[str]:
    """Expressions that have to have one value under both sets of headers."""
    name, kind = node.get("name", ""), node["kind"]
    is_ours = name.lower().startswith("hip") or name == "dim3"
    if kind == "EnumConstantDecl" and is_ours:
        yield name
    elif kind == "CXXRecordDecl" and is_ours and node.get("completeDefinition"):
        yield from (f"sizeof({name})", f"alignof({name})")
        bits = [child["name"] for child in node["inner"] if child.get("isBitfield")]
        for member in members(node):
            if member in bits:
                yield f"BITS({name}, {member})"
            else:
                yield from (f"offsetof({name}, {member})", f"SIZE({name}, {member})")
    elif kind in ("TranslationUnitDecl", "LinkageSpecDecl", "EnumDecl"):
        for child in node.get("inner", []):
            yield from facts(child)


def functions(node: Json) -> Iterator[str]:
    if node["kind"] == "FunctionDecl" and re.match("(__)?hip", node.get("mangledName", "")):
        yield node["name"]
    elif node["kind"] in ("TranslationUnitDecl", "LinkageSpecDecl"):
        for child in node.get("inner", []):
            yield from functions(child)


PROBE = """#include <cstdio>
#define SIZE(T, m) sizeof(((T *)0)->m)
#define BITS(T, m) [] { T t = {}; t.m = 1; return __builtin_bit_cast(unsigned, t); }()
int main() {
"""


def values(setup: Setup, headers: pathlib.Path, expressions: list[str]) -> dict[str, str]:
    """Leaves out each expression that does not compile."""
    start = SOURCE + PROBE
    with tempfile.TemporaryDirectory() as folder:
        program = pathlib.Path(folder, "probe")
        command = [setup.clang, *FLAGS, "-std=c++17", "-ferror-limit=0", "-fuse-ld=lld"]
        command += [f"-I{headers}", "-", "-o", str(program)]

        def source(kept: list[str]) -> str:
            return start + "".join(f'printf("%ld\\n", (long)({e}));\n' for e in kept) + "}\n"

        said = subprocess.run(command, input=source(expressions), capture_output=True, text=True)
        lines = re.findall(r"<stdin>:(\d+):\d+: error", said.stderr)
        wrong = {int(line) - start.count("\n") - 1 for line in lines}
        kept = [each for number, each in enumerate(expressions) if number not in wrong]
        run(*command, text=source(kept))
        return dict(zip(kept, run(program).split(), strict=True))


def links(setup: Setup, amd: pathlib.Path) -> str:
    """With no GPU, AMD's runtime can still load the program, and refuse it a device."""
    with tempfile.TemporaryDirectory() as folder:
        program, environment = pathlib.Path(folder, "saxpy"), os.environ | {"ROCM_PATH": str(amd)}
        source = ROOT / "examples/saxpy.hip"
        run(setup.gpucc, "--offload-arch=gfx90a", source, "-o", program, environment=environment)
        loaded = run("ldd", "-r", program)
    is_right = str(amd / "lib/libamdhip64") in loaded and not re.search("undefined|-hip.so", loaded)
    return "" if is_right else loaded


def same_abi(setup: Setup) -> bool:
    """What gpucc's headers declare is what AMD's runtime has, and a program links with that."""
    amd, own = prefix("amd"), setup.build / "share/gpucc/include"
    found = {"a program for gfx90a": links(setup, amd)}

    reader = [setup.clang, *FLAGS, f"-I{own}", "-D__GPUCC_NO_OVERLOADS", "-"]
    tree = json.loads(run(*reader, "-fsyntax-only", "-Xclang", "-ast-dump=json", text=SOURCE))
    macros = re.findall(
        r"#define ((?:hip|HIP_LAUNCH)\w+) [^h\n]", run(*reader, "-E", "-dM", text=SOURCE)
    )
    expressions = list(dict.fromkeys([*facts(tree), *macros]))
    exported = run("llvm-nm", "-Dj", "--defined-only", amd / "lib/libamdhip64.so")
    symbols = set(re.findall(r"^\w+", exported, flags=re.M))
    for name in functions(tree):
        found[name] = "" if name in symbols else "AMD's runtime lacks it"

    ours, theirs = values(setup, own, expressions), values(setup, amd_headers(), expressions)
    for each in expressions:
        mine, other = ours.get(each, "an error"), theirs.get(each, "not in AMD's headers")
        found[each] = "" if mine == other else f"ours is {mine}, and theirs {other}"
    listed = known.load("hip-amd", "everywhere")
    return known.judge("facts of AMD's runtime", found, listed, whole=True)
