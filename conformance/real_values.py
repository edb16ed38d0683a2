"""Runs each real kernel as gpucc builds it, and as PoCL builds its source."""

import functools
import pathlib
import re
import tempfile

import numpy as np

from conformance import known, opencl, real, real_inputs
from conformance.isolated import Launch
from conformance.real import RealFile
from conformance.session import Session
from conformance.setup import Runtime, Setup, ToolError, in_parallel


def arrays(launch: Launch) -> dict[int, opencl.Array]:
    """The buffers and images, by their position."""
    values = [a.pixels if isinstance(a, opencl.Image) else a for a in launch.arguments]
    return {index: value for index, value in enumerate(values) if isinstance(value, np.ndarray)}


def difference(wanted: Launch, got: Launch, lanes: list[int] | None) -> str:
    for (index, theirs), ours in zip(arrays(wanted).items(), arrays(got).values(), strict=True):
        # OpenCL lets each compiler fuse multiplications and additions as it likes.
        is_float = theirs.dtype.kind == "f"
        agree = np.isclose(ours, theirs, 1e-4, 1e-5, equal_nan=True) if is_float else ours == theirs
        wrong = np.flatnonzero(~agree)
        if lanes:
            wrong = wrong[np.isin(wrong % 4, lanes)]
        if wrong.size:
            return (
                f"{wrong.size} values differ in argument {index}: "
                f"[{wrong[0]}] is {ours.flat[wrong[0]]}, not {theirs.flat[wrong[0]]}"
            )
    return ""


def writes_numbers(before: Launch, after: Launch) -> bool:
    pairs = zip(arrays(before).values(), arrays(after).values(), strict=True)
    return any(np.any((old != new) & np.isfinite(new)) for old, new in pairs)


def outcome(name: str, launch: Launch, source: Session, module: Session) -> str:
    try:
        wanted = source.run(launch)
    except ToolError as error:
        return f"no reference: {error}"
    if not writes_numbers(launch, wanted):
        return "no reference: it writes no number"
    try:
        return difference(wanted, module.run(launch), real_inputs.settings_for(name).get("lanes"))
    except ToolError as error:
        return str(error)


def rank(ir: str, kernel: str) -> int:
    """How many dimensions of its range a kernel reads."""
    body = ir.split(f" @{kernel}(")[1].split("\n}")[0]
    return 1 + max(map(int, re.findall(r"_idj\(i32 (?:noundef )?(\d)\)", body)), default=0)


def source_session(setup: Setup, file: RealFile) -> Session:
    # PoCL's own headers declare the image functions only in its default language version.
    options = " ".join(flag for flag in file.flags if not flag.startswith("-cl-std"))
    options, _, header = options.partition(" -include ")
    if more := real_inputs.settings_for(f"{file.name} ").get("options"):
        options += f" {more}"
    text = f'#include "{header}"\n' if header else ""
    return Session(setup.pocl, text + file.path.read_text(errors="replace"), options)


def outcomes(setup: Setup, device: Runtime, chosen: set[str], file: RealFile) -> dict[str, str]:
    names = {k: name for k in file.kernels if (name := f"{file.name} {k}") in chosen}
    if not names:
        return {}
    with tempfile.TemporaryDirectory() as folder:
        output, listing = pathlib.Path(folder, "out.spv"), pathlib.Path(folder, "out.ll")
        try:
            file.compile(setup, output, "--target-env=opencl1.2", *device.flags)
            file.compile(setup, listing, "-emit-llvm", "-S")
            interface = real.interface_of(setup, output)
        except ToolError as error:
            return dict.fromkeys(names.values(), str(error))
        code, ir = output.read_bytes(), listing.read_text()

    kernels, found = {kernel["name"]: kernel for kernel in interface["kernels"]}, {}
    with source_session(setup, file) as source, Session(device, code) as module:
        for kernel, name in names.items():
            launch = real_inputs.launch(name, interface["types"], kernels[kernel], rank(ir, kernel))
            found[name] = outcome(name, launch, source, module)
    return found


def on(setup: Setup, device: Runtime) -> bool:
    files = real.real_files()
    chosen = set(setup.choose(f"{file.name} {kernel}" for file in files for kernel in file.kernels))
    each = in_parallel(functools.partial(outcomes, setup, device, chosen), files)
    return known.judge(
        f"real kernels that give on {device.name} what PoCL's own build gives",
        {name: fault for found in each for name, fault in found.items()},
        known.load("real-values", "everywhere") | known.load("real-values", device.name),
        whole=setup.is_whole,
    )


def on_first(setup: Setup) -> bool:
    """Each real kernel computes what it does when PoCL compiles its source."""
    return on(setup, setup.runtimes[0])
