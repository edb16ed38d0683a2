"""Suites over the SPIR-V of several compilers, and over device profiles."""

import collections
import functools
import json
import pathlib
import shutil
import struct
import subprocess
import tempfile
from collections.abc import Callable

from conformance import isolated, known, real
from conformance.debian import unpacked
from conformance.setup import TOOLS, Runtime, Setup, ToolError, in_parallel, run

SHADERS = TOOLS.parent / "shaders"
OP_CAPABILITY = 2 << 16 | 17
#: Where spirv-val misses a rule, what the specification says.
UNCHECKED_BY_VALIDATOR = {
    "Float16": "Float16Buffer allows a half only as the target of a pointer",
    "ImageBasic": "an image in a kernel needs ImageBasic",
    "SampledCubeArray": "a sampled array of cube maps needs SampledCubeArray",
    "StorageImageWriteWithoutFormat": "writing an image of unknown format needs a capability",
}


def succeeds(*command: object) -> bool:
    return subprocess.run([str(word) for word in command], capture_output=True).returncode == 0


@functools.cache
def corpus(setup: Setup) -> dict[str, dict[str, pathlib.Path | ToolError]]:
    """By maker and by name, each module or the reason why there is none."""
    folder = setup.build / "conformance/modules"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)

    def build(maker: str, commands: dict[str, list[object]]) -> dict[str, pathlib.Path | ToolError]:
        def one(name: str) -> tuple[str, pathlib.Path | ToolError]:
            path = folder / f"{maker} {name}.spv".replace("/", " ")
            try:
                run(*commands[name], "-o", path)
            except ToolError as error:
                return name, error
            return name, path

        return dict(in_parallel(one, setup.choose(commands)))

    def real_files(*compiler: object) -> dict[str, list[object]]:
        return {file.name: [*compiler, *file.flags, file.path] for file in real.real_files()}

    shaders: dict[str, list[object]] = {
        " ".join([shader.name, vulkan, *g]): [setup.glslang, *g, "--target-env", vulkan, shader]
        for shader in sorted(SHADERS.iterdir())
        for vulkan in (f"vulkan1.{minor}" for minor in range(4))
        for g in ([], ["-g"])
    }
    libclc = {path.name: path for path in sorted(unpacked("libclc-15").rglob("*.spv"))}
    return {
        "gpucc": build("gpucc", real_files(setup.gpucc)),
        "Clang 22": build("Clang 22", real_files("clang-22", "--target=spirv64", "-O2", "-c")),
        "glslang": build("glslang", shaders),
        "libclc": {name: libclc[name] for name in setup.choose(libclc)},
    }


def for_each_maker(
    setup: Setup, title: str, check: Callable[[pathlib.Path], list[str]], *tables: str
) -> bool:
    """`tables` name the known failures of this check, beside the modules that cannot be made."""

    def outcome(module: pathlib.Path | ToolError) -> str:
        return f"no module: {module}" if isinstance(module, ToolError) else "\n".join(check(module))

    found: dict[str, str] = {}
    for maker, modules in corpus(setup).items():
        names = [f"{name} from {maker}" for name in modules]
        found |= dict(zip(names, in_parallel(outcome, modules.values()), strict=True))
    listed = known.load("modules", "unmade")
    for table in tables:
        listed |= known.load("modules", table)
    return known.judge(title, found, listed, whole=setup.is_whole)


def round_trip(setup: Setup) -> bool:
    """The reader and the writer give back the same words, for each compiler's modules."""

    def check(path: pathlib.Path) -> list[str]:
        done = subprocess.run([setup.build / "bin/gpucc-copy-spirv", path], capture_output=True)
        if done.returncode:
            return [f"ended with {done.returncode}: {done.stderr.decode()}"]
        return [] if done.stdout == path.read_bytes() else ["other words came back"]

    return for_each_maker(setup, "modules that come back the same", check, "malformed")


def without_capability(path: pathlib.Path, number: int) -> bytes:
    return path.read_bytes().replace(struct.pack("<II", OP_CAPABILITY, number), b"", 1)


def verdicts(setup: Setup) -> bool:
    """Our verdicts are spirv-val's, and it misses each capability that we call necessary."""
    grammar = pathlib.Path(shutil.which("spirv-val") or "").parents[1] / "include/spirv/unified1"
    kinds = json.loads((grammar / "spirv.core.grammar.json").read_text())["operand_kinds"]
    numbers = {
        e["enumerant"]: e["value"]
        for k in kinds
        if k["kind"] == "Capability"
        for e in k["enumerants"]
    }

    missed: collections.Counter[str] = collections.Counter()

    def check(path: pathlib.Path) -> list[str]:
        done = subprocess.run([setup.gpucc, "inspect", "--format=json", path], capture_output=True)
        if done.returncode != (0 if succeeds("spirv-val", path) else 1):
            return [f"we and spirv-val differ on whether it is valid: {done.stderr.decode()}"]
        if done.returncode:
            return ["we and spirv-val find it invalid"]
        summary, faults = json.loads(done.stdout), []
        declared = {c["name"] for c in summary["requirements"]["capabilities"] if c["declared"]}
        # The list in the summary comes from our own tables alone.
        for verdict in summary["environments"]:
            name = verdict["name"]
            if not name.startswith("opencl3") and verdict["accepts"] != succeeds(
                "spirv-val", "--target-env", name, path
            ):
                lacks = [text.split()[1] for text in verdict["lacks"]]
                if lacks and set(lacks) <= UNCHECKED_BY_VALIDATOR.keys() - declared:
                    missed.update(lacks)
                else:
                    faults.append(f"{verdict} is not what spirv-val says")
        for capability in summary["requirements"]["capabilities"]:
            name = capability["name"]
            if capability["necessary"]:
                done = subprocess.run(
                    ["spirv-val", "-"],
                    input=without_capability(path, numbers[name]),
                    capture_output=True,
                )
                if done.returncode == 0 and name in UNCHECKED_BY_VALIDATOR:
                    missed[name] += 1
                elif done.returncode == 0:
                    faults.append(f"spirv-val does not miss {name}")
        return faults

    agrees = for_each_maker(setup, "modules on which spirv-val agrees", check, "invalid")
    for name, count in missed.items():
        print(f"  except that it misses, {count} times: {UNCHECKED_BY_VALIDATOR[name]}")
    stale = UNCHECKED_BY_VALIDATOR.keys() - missed.keys() if setup.is_whole else set()
    for name in stale:
        print(f"FAILED spirv-val is listed as missing {name}, but never did")
    return agrees and not stale


def builds_on(setup: Setup, runtime: Runtime) -> bool:
    def check(_: real.RealFile, output: pathlib.Path) -> str:
        isolated.execute(runtime, output.read_bytes(), [])
        return ""

    with tempfile.TemporaryDirectory() as folder:
        profile = pathlib.Path(folder) / "device.json"
        setup.write_profile(runtime, profile)
        title = f"real files for its profile that build on {runtime.name}"
        return real.check_outputs(setup, title, [f"--device-profile={profile}"], check)


def profiles(setup: Setup) -> bool:
    """Each real file compiles against each device's profile, and builds on that device."""
    return all([builds_on(setup, runtime) for runtime in setup.runtimes])
