"""Suites over the kernels of real applications: darktable, ufo-filters and silx."""

import copy
import dataclasses
import functools
import json
import pathlib
import re
import subprocess
import sys
import tempfile
from typing import Any

import numpy as np

from conformance import isolated, metadata, opencl
from conformance.setup import TOOLS, Runtime, Setup, ToolError, in_parallel, run, tally
from conformance.tools.kernel_suite import unpacked

#: The side of the images, and of the range of work-items.
SIDE = 16
BUFFER_BYTES = 1 << 20
#: Its images have one channel, and it leaves the other lanes of a pixel uninitialised.
SINGLE_CHANNEL = "locallaplacian.cl"
#: The range and the work-group, where the usual ones will not do.
SHAPES = {
    # PoCL computes wrong values for it in any larger work-group.
    "metaballs.cl": ((SIDE, SIDE), (1, 1)),
    # Each work-item writes a row in either half, so a square range would race.
    "swap-quadrants.cl": ((SIDE, SIDE // 2), (SIDE, 4)),
    # The rows of a work-group would race for its local memory.
    "cumsum.cl": ((SIDE, SIDE), (SIDE, 1)),
}
#: It adds to a variable that it has not initialised.
UNDEFINED = "edge.cl"
#: It writes integers to its second image.
INTEGER_IMAGE = "diffuse.cl"
#: With other values these kernels' work-items would race, or overrun an array.
INTEGERS = {
    "offset1": 1,
    "offset2": SIDE,
    "offset3": SIDE * SIDE,
    "dt_liquify_kernel_descriptor_t.size": 3,
}


@dataclasses.dataclass(frozen=True)
class RealFile:
    path: pathlib.Path
    flags: tuple[str, ...]
    kernels: tuple[str, ...]

    def compile(self, setup: Setup, output: pathlib.Path, *flags: str) -> dict[str, Any]:
        run(setup.gpucc, "-w", *self.flags, *flags, self.path, "-o", output)
        interface: dict[str, Any] = json.loads(run(setup.gpucc, "abi", output, "--format=json"))
        return interface


def real_files() -> list[RealFile]:
    files = []
    for line in (TOOLS / "kernels.tsv").read_text().splitlines():
        package, name, flags, kernels = line.split("\t")
        path = unpacked(package) / name
        words = [f"-I{path.parent}" if flag == "-I." else flag for flag in flags.split()]
        files.append(RealFile(path, tuple(words), tuple(kernels.split())))
    return files


def compile_everywhere(setup: Setup) -> bool:
    """Each real file gives valid SPIR-V at three levels, and links for two AMD GPUs."""
    jobs = [(f"--target-env=opencl1.2 -O{level}", "opencl1.2") for level in (0, 2, 3)]
    jobs += [(f"--offload-arch={gpu}", "amdgpu") for gpu in ("gfx90a", "gfx1100")]
    statuses = []
    for flags, environment in jobs:
        print(f"real files, {flags}: ", end="", flush=True)
        command = ["--compiler", f"{setup.gpucc} {flags}", "--env", environment]
        statuses.append(subprocess.call([sys.executable, TOOLS / "kernel_suite.py", *command]))
    return not any(statuses)


def offsets(setup: Setup) -> bool:
    """The offsets that gpucc abi reports are those in the code object's metadata."""

    def check(file: RealFile) -> str:
        with tempfile.TemporaryDirectory() as folder:
            output = pathlib.Path(folder) / "out.hsaco"
            fault = metadata.difference(
                output, file.compile(setup, output, "--offload-arch=gfx90a")
            )
        return fault and f"FAILED {file.path.name}: {fault}"

    found = list(in_parallel(check, real_files()))
    return tally("real files whose offsets match", len(found), list(filter(None, found)))


def invent(types: list[dict[str, Any]], argument: dict[str, Any], seed: int) -> opencl.Argument:
    """A plausible argument: sizes match the images, and integers are small enough to index with."""
    random, kind = np.random.default_rng(seed), types[argument["typeId"]]
    if kind["kind"] == "image":
        return opencl.Image(random.uniform(0.1, 0.9, (SIDE, SIDE, 4)).astype(np.float32))
    if kind["kind"] == "sampler":
        return opencl.Sampler()
    if kind.get("addressSpace") == "local":
        return opencl.Local(1 << 13)
    if kind["kind"] != "pointer":
        return fill(types, kind, argument["name"], 1, random).tobytes()
    element = types[kind["element"]]
    count = max(1, BUFFER_BYTES // max(element["size"], 1))
    return fill(types, element, argument["name"], count, random)


def fill(
    types: list[dict[str, Any]],
    kind: dict[str, Any],
    name: str,
    count: int,
    random: np.random.Generator,
) -> opencl.Array:
    """That many values of a type. Records come as floats, which is how they are compared."""
    if "members" in kind:
        rows = np.zeros((count, kind["size"]), np.uint8)
        for member in kind["members"]:
            path = f"{kind['name']}.{member['name']}"
            values = fill(types, types[member["typeId"]], path, count, random)
            rows[:, member["offset"] :][:, : member["size"]] = values.view(np.uint8).reshape(
                count, -1
            )
        return rows.ravel().view(np.float32) if kind["size"] % 4 == 0 else rows
    if "element" in kind:
        element = types[kind["element"]]
        return fill(types, element, name, count * kind["size"] // element["size"], random)
    if kind["kind"] == "float":
        return random.uniform(0.1, 0.9, count).astype(f"f{kind['size']}")
    is_size = re.search("w(idth|d)?$|h(eight|t)?$|size|stride|pitch|num", name.split(".")[-1], re.I)
    fixed = INTEGERS.get(name, SIDE if is_size else 0)
    return (np.full(count, fixed) if fixed else random.integers(1, 3, count)).astype(
        f"u{max(kind['size'], 1)}"
    )


def contents(launch: isolated.Launch) -> list[opencl.Array]:
    values = [a.pixels if isinstance(a, opencl.Image) else a for a in launch.arguments]
    return [value for value in values if isinstance(value, np.ndarray)]


def compare_first_kernel(setup: Setup, device: Runtime, file: RealFile) -> tuple[str, bool]:
    """Returns the verdict, and whether the kernel takes an image."""
    with tempfile.TemporaryDirectory() as folder:
        output = pathlib.Path(folder) / "out.spv"
        interface = file.compile(setup, output, "--target-env=opencl1.2", *device.flags)
        module = output.read_bytes()
    kernel = next(k for k in interface["kernels"] if k["name"] == file.kernels[0])
    arguments = [invent(interface["types"], a, i) for i, a in enumerate(kernel["arguments"])]
    images = [argument for argument in arguments if isinstance(argument, opencl.Image)]
    for image in images if file.path.name == SINGLE_CHANNEL else []:
        image.pixels = image.pixels[:, :, :1].copy()
    if file.path.name == INTEGER_IMAGE:
        images[1].pixels = np.full((SIDE, SIDE, 4), 7, np.uint32)
    has_image = bool(images)
    if file.path.name == UNDEFINED:
        return "no reference: reads an uninitialised variable", has_image

    # In a range with more dimensions than the kernel reads, its work-items would race.
    ir = run(setup.gpucc, "-w", *file.flags, "-emit-llvm", "-S", file.path, "-o", "-")
    body = ir.split(f" @{kernel['name']}(")[1].split("\n}")[0]
    rank = 1 + max(map(int, re.findall(r"_idj\(i32 noundef (\d)\)", body)), default=0)
    local = tuple(kernel.get("workGroupSize", (SIDE, 4, 1)[:rank]))
    size = tuple(max(pair) for pair in zip(local, (SIDE, SIDE, 1), strict=False))
    launch = isolated.Launch(kernel["name"], arguments, *SHAPES.get(file.path.name, (size, local)))

    runtime, text = setup.runtimes[0], file.path.read_text(errors="replace")
    # PoCL's own headers declare the image functions only in its default language version.
    options = " ".join(flag for flag in file.flags if not flag.startswith("-cl-std"))
    try:
        runs = isolated.execute(runtime, text, [launch, copy.deepcopy(launch)], options, 60)
    except ToolError:
        return "no reference: the source build or its run fails", has_image
    wanted, again = contents(runs[0]), contents(runs[1])
    if same(wanted, contents(launch)):
        return "no reference: writes nothing", has_image
    if not same(wanted, again):
        return "no reference: differs between runs", has_image
    try:
        got = contents(isolated.execute(device, module, [launch])[0])
    except ToolError as error:
        return f"FAILED {file.path.name}: {error}", has_image
    if same(wanted, got):
        return "identical", has_image
    # OpenCL lets each compiler fuse multiplications and additions as it likes.
    if all(np.allclose(a, b, 1e-4, 1e-5, True) for a, b in zip(wanted, got, strict=True)):
        return "within 1e-4", has_image
    return f"FAILED {file.path.name}: {kernel['name']} gives other values", has_image


def same(first: list[opencl.Array], second: list[opencl.Array]) -> bool:
    return all(np.array_equal(a, b, equal_nan=True) for a, b in zip(first, second, strict=True))


def values(setup: Setup) -> bool:
    """The first kernel of each real file computes what it does when PoCL compiles its source."""
    return values_on(setup, setup.runtimes[0])


def values_on(setup: Setup, device: Runtime) -> bool:
    compare = functools.partial(compare_first_kernel, setup, device)
    results = list(in_parallel(compare, real_files()))
    for verdict in sorted({verdict for verdict, _ in results if not verdict.startswith("FAILED")}):
        images = [has_image for own, has_image in results if own == verdict]
        print(f"  {verdict}: {len(images)}, of which {sum(images)} with images")
    compared = [verdict for verdict, _ in results if not verdict.startswith("no reference")]
    failures = [verdict for verdict in compared if verdict.startswith("FAILED")]
    return tally("real kernels with PoCL's own values", len(compared), failures)
