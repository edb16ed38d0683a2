"""Fuzzes each parser of ours, starting from what gpucc itself writes."""

import functools
import io
import os
import pathlib
import re
import struct
import subprocess
import tempfile

import numpy

from conformance.setup import ROOT, Setup, in_parallel, run, tally

TYPES = """enum E { A, B = -2 }; union U { half h; long l; };
typedef struct { float3 v; union U u[2]; enum E e; uchar c; double d; } S;
kernel void k(global S *s, short2 n, local int *t) { t[n.x] = s->c; s->d = sin(s->d + t[0]); }"""
PROGRAM = """__device__ int table[2] = {1, 2}, *first = table;
__global__ void k(int *p) { printf("%d", *first + *p); }"""


def seeds(setup: Setup) -> dict[str, list[bytes]]:
    def output(source: str, *flags: str) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            run(setup.gpucc, *flags, "-w", "-", "-o", f"{folder}/out", text=source)
            return pathlib.Path(folder, "out").read_bytes()

    def saved(array: numpy.typing.NDArray[numpy.generic]) -> bytes:
        numpy.save(file := io.BytesIO(), array)
        return file.getvalue()

    half = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
    sources = [half + TYPES, *(path.read_text() for path in sorted(ROOT.glob("examples/*.cl")))]
    targets = ["--target=spirv64", "--target-env=vulkan1.2"]
    bundle = output(PROGRAM, "--genco", "-x", "hip")
    shaped = numpy.arange(6).reshape(2, 3)
    return {
        "spirv": [output(s, "-g", t) for s in sources for t in targets],
        "interface": [output(s, "abi", "--format=json", t) for s in sources for t in targets],
        "profile": [path.read_bytes() for path in ROOT.glob("test/Targets/Inputs/*.json")],
        "manifest": re.findall(rb"gpucc\.manifest \S+ ([^\0]*)", bundle),
        "image": [bundle, bundle[bundle.index(b"\x03\x02\x23\x07") :]],
        "code-object": [output(sources[1], "-mcpu=gfx90a", *c) for c in ([], ["-c"])],
        "numpy": [saved(shaped.T.astype(kind)) for kind in ("<f4", ">i2", "?", "u1,f8")],
        "values": [b"{{1,2.5f,inf},{{.l=-0x10},{1}},B,255,1e300}", b"1,2,3,4", b"{true}"],
        "format": [b"%-5d %.*f %s%%\0\0" + struct.pack("qqd", 1, 2, 0.5) + b"text\0\0\0\0"],
        "symbol": [b"_Z3sinDv4_f", b"_Z10atomic_addPU3AS1Vii", b"_Z18convert_int4_sat_rteDv4_f"],
        "text": ["a é 😀".encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")],
        "flags": [
            b"-j\n2\n--offload-arch=gfx90a:xnack-,native\n-x\nhip\na.hip\n-Wl,-s\n-lm\n-o\na",
            b"--target-env=vulkan1.2\n--spirv-ext=-all,+SPV_KHR_8bit_storage\n--pod-args=buffer",
            b"--abi=fast\n--spirv-capability=+Int64\n--target=spirv32\n-save-temps=obj\n--\n-",
        ],
    }


def finding(setup: Setup, samples: dict[str, list[bytes]], parser: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        corpus, types = pathlib.Path(folder, "corpus"), pathlib.Path(folder, "types.json")
        corpus.mkdir()
        types.write_bytes(samples["interface"][0])
        for number, contents in enumerate(samples[parser]):
            (corpus / str(number)).write_bytes(contents)
        done = subprocess.run(
            [
                setup.build / "bin/gpucc-fuzz",
                f"-seed={setup.seed}",
                f"-max_total_time={setup.count or 600}",
                "-timeout=60",
                f"-artifact_prefix={setup.build}/{parser}-",
                corpus,
            ],
            env=dict(os.environ, GPUCC_FUZZ=parser, GPUCC_FUZZ_TYPES=str(types)),
            capture_output=True,
            text=True,
            errors="replace",
        )
    print(f"  {parser}: {done.stderr.splitlines()[-1]}", flush=True)
    is_clean = done.returncode == 0 and samples[parser]
    return "" if is_clean else f"FAILED {parser}:\n{done.stderr[-4000:]}"


def every_parser(setup: Setup) -> bool:
    """libFuzzer finds nothing in any parser under ASan and UBSan. --count gives the seconds."""
    samples = seeds(setup)
    parsers = [name for name in samples if re.search(setup.only, name)]
    found = in_parallel(functools.partial(finding, setup, samples), parsers)
    return tally("parsers without a finding", len(parsers), list(filter(None, found)))
