#!/usr/bin/env python3
"""Compile real applications' OpenCL kernels, check every output, and optionally time a peer.

  kernel_suite.py --compiler "gpucc --target-env=opencl1.2" --env opencl1.2 [--versus "PEER"]

Each command is run as `COMMAND <flags> FILE -o OUT`. A SPIR-V output passes when spirv-val (from
PATH) accepts it for --env and it imports no function; with `--env amdgpu` the output must be a
linked AMDGPU ELF. Either must hold the file's kernels. The manifest's columns are Debian package,
path, flags and kernel names; the packages are unpacked into the cache directory on first use.
"""

import argparse
import os
import pathlib
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time

HERE = pathlib.Path(__file__).resolve().parent
CACHE = (
    pathlib.Path(os.environ.get("XDG_CACHE_HOME", pathlib.Path.home() / ".cache")) / "gpucc-suites"
)
ET_DYN, EM_AMDGPU = 3, 224


def unpacked(package: str) -> pathlib.Path:
    root = CACHE / package
    if not root.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        subprocess.run(
            f"apt-get -qq update && apt-get -qq download {package} && "
            f"dpkg -x {package}_*.deb {package} && rm {package}_*.deb",
            shell=True,
            cwd=CACHE,
            check=True,
            capture_output=True,
        )
    return root


def compile_file(
    command: str, flags: str, source: pathlib.Path, output: pathlib.Path
) -> tuple[float, str]:
    """Returns the wall time and, on failure, the first error line."""
    output.unlink(missing_ok=True)
    start = time.perf_counter()
    done = subprocess.run(
        [*shlex.split(command), *shlex.split(flags), source.name, "-o", output],
        cwd=source.parent,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=600,
    )
    seconds = time.perf_counter() - start
    if done.returncode == 0 and output.exists():
        return seconds, ""
    lines = done.stderr.splitlines() or [f"exit status {done.returncode}"]
    return seconds, next((line for line in lines if "rror" in line), lines[0])


def fault_in(output: pathlib.Path, env: str, kernels: list[str]) -> str:
    if env == "amdgpu":
        elf = output.read_bytes()
        if elf[:4] != b"\x7fELF" or elf[16] != ET_DYN or elf[18] != EM_AMDGPU:
            return "not a linked AMDGPU code object"
        return next(
            (f"lacks kernel {name}" for name in kernels if f"{name}.kd".encode() not in elf), ""
        )
    done = subprocess.run(
        ["spirv-val", "--target-env", env, output], capture_output=True, text=True
    )
    if done.returncode:
        return (done.stderr + done.stdout).splitlines()[0]
    text = subprocess.run(
        ["spirv-dis", "--raw-id", output],
        capture_output=True,
        text=True,
        errors="replace",
        check=True,
    ).stdout
    functions = set(re.findall(r"(%\d+) = OpFunction ", text))
    imports = [
        name
        for target, name in re.findall(r'OpDecorate (%\d+) LinkageAttributes "(.*)" Import', text)
        if target in functions
    ]
    if imports:
        return f"imports {imports[0]}"
    entry_points = re.findall(r'OpEntryPoint \w+ %\d+ "(\w+)"', text)
    return next((f"lacks kernel {name}" for name in kernels if name not in entry_points), "")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--compiler", required=True)
    parser.add_argument(
        "--env", default="opencl1.2", help="a spirv-val target environment, or amdgpu"
    )
    parser.add_argument("--manifest", type=pathlib.Path, default=HERE / "kernels.tsv")
    parser.add_argument("--every", type=int, default=1, help="take every Nth file")
    parser.add_argument(
        "--versus", help="a peer command, timed file by file in turn with the compiler"
    )
    parser.add_argument("--at-least", type=float, default=0, help="fail below this median speed-up")
    args = parser.parse_args()

    rows = [line.split("\t") for line in args.manifest.read_text().splitlines()][:: args.every]
    failed, ours, theirs = 0, [], []
    with tempfile.TemporaryDirectory() as scratch:
        output = pathlib.Path(scratch) / "out"
        for package, path, flags, kernels in rows:
            source = unpacked(package) / path
            seconds, error = compile_file(args.compiler, flags, source, output)
            error = error or fault_in(output, args.env, kernels.split())
            if error:
                failed += 1
                print(f"{package}/{source.name}: {error[:160]}")
            elif args.versus:
                peer_seconds, peer_error = compile_file(args.versus, flags, source, output)
                if not peer_error:
                    ours.append(seconds)
                    theirs.append(peer_seconds)
    summary, speedup = f"{len(rows) - failed} passed, {failed} failed", 0.0
    if ours:
        speedup = statistics.median(peer / own for own, peer in zip(ours, theirs, strict=False))
        summary += (
            f"; median {statistics.median(ours) * 1e3:.0f} ms against "
            f"{statistics.median(theirs) * 1e3:.0f} ms, median speed-up {speedup:.2f}"
        )
    print(summary)
    return 1 if failed or speedup < args.at_least else 0


if __name__ == "__main__":
    sys.exit(main())
