#!/usr/bin/env python3
"""Run piglit's OpenCL execution tests, with their own expected values, through an offline compiler.

  piglit_suite.py --opencl PREFIX --compiler "/abs/path/gpucc -O2" [--every 10] [--only REGEX]

PREFIX is a conda prefix holding one OpenCL runtime (pocl-cpu or intel-opencl-rt). Without
--compiler the runtime compiles the sources itself, which shows what the runtime can pass at all.
Debian's piglit package is unpacked into the cache directory on first use.
"""

import argparse
import collections
import concurrent.futures
import os
import pathlib
import re
import subprocess
import sys

HERE = pathlib.Path(__file__).resolve().parent
CACHE = (
    pathlib.Path(os.environ.get("XDG_CACHE_HOME", pathlib.Path.home() / ".cache")) / "gpucc-suites"
)


def piglit_root() -> pathlib.Path:
    root = CACHE / "piglit/usr/lib/x86_64-linux-gnu/piglit"
    if not root.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        subprocess.run(
            "apt-get -qq update && apt-get -qq download piglit opencl-c-headers && "
            "for deb in *.deb; do dpkg -x $deb piglit; rm $deb; done",
            shell=True,
            cwd=CACHE,
            check=True,
        )
    return root


def shim() -> pathlib.Path:
    library = CACHE / "offline_cl.so"
    if not library.exists():
        subprocess.run(
            [
                "cc",
                "-shared",
                "-fPIC",
                f"-I{CACHE}/piglit/usr/include",
                HERE / "offline_cl.c",
                "-o",
                library,
                "-ldl",
            ],
            check=True,
        )
    return library


def run(root: pathlib.Path, test: str, env: dict[str, str]) -> str:
    try:
        done = subprocess.run(
            ["bin/cl-program-tester", test],
            cwd=root,
            env=env,
            timeout=120,
            capture_output=True,
            text=True,
            errors="replace",
        )
    except subprocess.TimeoutExpired:
        return "timeout"
    result = re.search(r'PIGLIT: \{"result": "(\w+)"', done.stdout)
    return result.group(1) if result else "crash"


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--opencl", required=True, type=pathlib.Path)
    parser.add_argument("--compiler")
    parser.add_argument("--shim", help="the library that runs the compiler, if not offline_cl.c")
    parser.add_argument("--every", type=int, default=1, help="run every Nth test")
    parser.add_argument("--only", default="", help="run the tests whose path matches")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--results", type=pathlib.Path, help="write every test's result here")
    args = parser.parse_args()

    root, prefix = piglit_root(), args.opencl.resolve()
    env = dict(
        os.environ,
        OCL_ICD_VENDORS=f"{prefix}/etc/OpenCL/vendors",
        LD_LIBRARY_PATH=f"{root}/lib:{prefix}/lib",
    )
    if args.compiler:
        env.update(OFFLINE_CL=args.compiler, LD_PRELOAD=args.shim or str(shim()))
    tests = sorted(
        str(path.relative_to(root))
        for folder in ("tests/cl/program/execute", "generated_tests/cl")
        for path in (root / folder).rglob("*")
        if path.suffix in (".cl", ".program_test")
    )
    tests = [test for test in tests if re.search(args.only, test)][:: args.every]

    with concurrent.futures.ThreadPoolExecutor(args.jobs) as pool:
        results = dict(zip(tests, pool.map(lambda test: run(root, test, env), tests), strict=False))
    if args.results:
        args.results.write_text("".join(f"{result}\t{test}\n" for test, result in results.items()))
    bad = {test: result for test, result in results.items() if result not in ("pass", "skip")}
    for test, result in bad.items():
        print(f"{result}\t{test}")
    count = collections.Counter(results.values())
    print(f"{count['pass']} passed, {len(bad)} failed, {count['skip']} skipped")
    return 1 if bad or not count["pass"] else 0


if __name__ == "__main__":
    sys.exit(main())
