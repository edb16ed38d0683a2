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

from conformance import isolated
from conformance.real import RealFile, real_files
from conformance.setup import TOOLS, Runtime, Setup, ToolError, in_parallel, tally
from conformance.tools.kernel_suite import unpacked

SHADERS = TOOLS.parent / "shaders"
OP_CAPABILITY = 2 << 16 | 17
#: Where spirv-val misses a rule, what the specification says.
UNCHECKED_BY_VALIDATOR = {
    "Float16": "Float16Buffer allows a half only as the target of a pointer",
    "ImageReadWrite": "a ReadWrite image needs ImageReadWrite",
    "ImageBasic": "an image in a kernel needs ImageBasic",
    "SampledCubeArray": "a sampled array of cube maps needs SampledCubeArray",
    "StorageImageWriteWithoutFormat": "writing an image of unknown format needs a capability",
}


def succeeds(*command: object) -> bool:
    return subprocess.run([str(word) for word in command], capture_output=True).returncode == 0


@functools.cache
def corpus(setup: Setup) -> dict[str, list[pathlib.Path]]:
    """Modules by their maker. A peer that is not installed is left out, with a note."""
    folder = setup.build / "conformance/modules"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)

    def build(maker: str, commands: list[list[object]]) -> list[pathlib.Path]:
        if not shutil.which(str(commands[0][0])):
            print(f"  {commands[0][0]} is not installed, so its modules are left out")
            return []
        paths = [folder / f"{maker}-{number}.spv" for number in range(len(commands))]
        made = in_parallel(
            lambda job: succeeds(*job[0], "-o", job[1]), zip(commands, paths, strict=True)
        )
        return [path for path, is_made in zip(paths, made, strict=True) if is_made]

    files, shaders = real_files(), sorted(SHADERS.iterdir())
    peer = ["clang-22", "--target=spirv64", "-O2", "-c"]
    vulkans = [f"vulkan1.{minor}" for minor in range(4)]
    glslang = [
        [setup.glslang, *g, "--target-env", v, s]
        for s in shaders
        for v in vulkans
        for g in ([], ["-g"])
    ]
    return {
        "gpucc": build("gpucc", [[setup.gpucc, *f.flags, f.path] for f in files]),
        "Clang 22": build("clang", [[*peer, *f.flags, f.path] for f in files]),
        "glslang": build("glslang", [[*command] for command in glslang]),
        "libclc": sorted(unpacked("libclc-15").rglob("*.spv")),
    }


def for_each_maker(setup: Setup, title: str, check: Callable[[pathlib.Path], list[str]]) -> bool:
    results = []
    for maker, paths in corpus(setup).items():
        faults = ["\n".join(found) for found in in_parallel(check, paths) if found]
        results.append(not paths or tally(f"{title}, from {maker}", len(paths), faults))
    return all(results)


def round_trip(setup: Setup) -> bool:
    """The reader and the writer give back the same words, for each compiler's modules."""

    def check(path: pathlib.Path) -> list[str]:
        done = subprocess.run([setup.build / "bin/gpucc-copy-spirv", path], capture_output=True)
        if done.returncode == 1 and not succeeds("spirv-dis", path):
            print(f"  {path.name} is malformed, and spirv-dis refuses it too")
        elif done.stdout != path.read_bytes():
            return [f"FAILED {path}: {done.stderr.decode()}"]
        return []

    return for_each_maker(setup, "modules that come back the same", check)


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
        if (done.returncode == 0) != succeeds("spirv-val", path):
            return [f"FAILED {path}: we and spirv-val differ on whether it is valid"]
        if done.returncode:
            return []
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
                    faults.append(f"FAILED {path}: {verdict} is not what spirv-val says")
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
                    faults.append(f"FAILED {path}: spirv-val does not miss {name}")
        return faults

    agrees = for_each_maker(setup, "modules on which spirv-val agrees", check)
    for name, count in missed.items():
        print(f"  except that it misses, {count} times: {UNCHECKED_BY_VALIDATOR[name]}")
    return agrees


def builds_on(setup: Setup, runtime: Runtime) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        profile = pathlib.Path(folder) / "device.json"
        setup.write_profile(runtime, profile)

        def check(file: RealFile) -> str | None:
            output = pathlib.Path(folder) / f"{hash(file)}.spv"
            if not succeeds(
                setup.gpucc, f"--device-profile={profile}", *file.flags, file.path, "-o", output
            ):
                print(f"  {file.path.name} does not compile for {runtime.name}")
                return None
            try:
                isolated.execute(runtime, output.read_bytes(), [])
            except ToolError as error:
                return f"FAILED {file.path.name}: {error}"
            return ""

        compiled = [result for result in in_parallel(check, real_files()) if result is not None]
    return tally(
        f"real files for its profile that build on {runtime.name}",
        len(compiled),
        list(filter(None, compiled)),
    )


def profiles(setup: Setup) -> bool:
    """Each real file that compiles against a device's profile builds on that device."""
    return all([builds_on(setup, runtime) for runtime in setup.runtimes])
