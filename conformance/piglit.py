"""piglit's OpenCL execution tests, with their own expected values.

A library in front of the runtime has gpucc compile each source that a test builds.
"""

import pathlib
import re
import shlex
import subprocess
import tempfile

from conformance import known
from conformance.debian import unpacked
from conformance.setup import TOOLS, Runtime, Setup, in_parallel, run
from conformance.sources import Source


def root() -> pathlib.Path:
    return unpacked("piglit") / "usr/lib/x86_64-linux-gnu/piglit"


def tests() -> dict[str, pathlib.Path]:
    folders = (root() / "tests/cl/program/execute", root() / "generated_tests/cl")
    return {
        str(path.relative_to(folder).with_suffix("")): path
        for folder in folders
        for path in sorted(folder.rglob("*"))
        if path.suffix in (".cl", ".program_test")
    }


def sources() -> list[Source]:
    """What each test builds, with the options that its header gives."""

    def source(name: str, test: pathlib.Path) -> Source:
        keys = r"^\s*(build_options|program_source_file|clc_version_min)\s*:([^#\n]*)"
        header = {k: v.strip() for k, v in re.findall(keys, test.read_text(), re.MULTILINE)}
        flags = shlex.split(header.get("build_options", ""))
        flags += ["-cl-std=CL2.0"] if header.get("clc_version_min") == "20" else []
        path = test.with_name(header.get("program_source_file", test.name))
        return Source(f"piglit/{name}", path, (*flags, "-x", "cl"))

    return [source(name, test) for name, test in tests().items()]


def outcome(test: pathlib.Path, environment: dict[str, str]) -> str:
    """Empty for a pass. A skip is no pass."""
    try:
        done = subprocess.run(
            ["bin/cl-program-tester", str(test.relative_to(root()))],
            cwd=root(),
            env=environment,
            timeout=600,
            capture_output=True,
            text=True,
            errors="replace",
        )
    except subprocess.TimeoutExpired:
        return "did not finish"
    if error := re.search(r"\berror: .*", done.stderr):
        return f"does not compile: {error[0]}"
    result = re.search(r'PIGLIT: \{"result": "(\w+)"', done.stdout)
    if not result:
        return f"crashed with {done.returncode}"
    if result[1] == "fail":
        wrong = re.search(r"Expecting .*, but got .*", done.stdout)
        return f"wrong value: {wrong[0]}" if wrong else f"fails: {done.stderr[:300]}"
    if result[1] != "pass":
        return result[1]
    skipped = re.search(r'PIGLIT: \{"subtest": \{(.*) : "skip"', done.stdout)
    return f"skips {skipped[1]}" if skipped else ""


def passes_on(setup: Setup, runtime: Runtime, shim: str, *more: str) -> bool:
    """`more` are further headings of its known failures."""
    environment = runtime.environment() | {
        "LD_PRELOAD": shim,
        "OFFLINE_CL": shlex.join([str(setup.gpucc), *runtime.flags]),
    }
    libraries = [environment.get("LD_LIBRARY_PATH"), f"{root()}/lib"]
    environment["LD_LIBRARY_PATH"] = ":".join(filter(None, libraries))
    if runtime.device:
        environment["PIGLIT_CL_DEVICE"] = runtime.device
    paths = tests()
    names = setup.choose(paths)
    found = in_parallel(lambda name: outcome(paths[name], environment), names)
    return known.judge(
        f"piglit on {runtime.name}",
        dict(zip(names, found, strict=True)),
        {
            name: entry
            for heading in ("everywhere", runtime.name, *more)
            for name, entry in known.load("piglit", heading).items()
        },
        whole=setup.is_whole,
    )


def everywhere(setup: Setup) -> bool:
    """piglit's execution tests pass on each runtime."""
    with tempfile.TemporaryDirectory() as folder:
        shim, headers = f"{folder}/offline_cl.so", setup.pocl.prefix / "include"
        run("cc", "-shared", "-fPIC", "-idirafter", headers, TOOLS / "offline_cl.c", "-o", shim)
        return all([passes_on(setup, runtime, shim) for runtime in setup.runtimes])
