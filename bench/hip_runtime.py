"""What HIP costs over plain OpenCL."""

import pathlib
import subprocess

from bench.calls import print_table
from conformance.setup import Runtime, Setup, run

SOURCE = pathlib.Path(__file__).with_suffix(".hip")
#: The most that HIP may take, as a multiple of OpenCL's time.
LIMITS = {"kernel": 1.1, "launch": 1.5, "warp": 1.5}


def within(limits: dict[str, float], output: str, device: str, peer_name: str) -> bool:
    """Prints the table of what hip_cases.h has measured."""
    rows = [line.split("\t") for line in output.splitlines()]
    times = {label: (float(ours), float(peer)) for label, ours, peer in rows}
    columns = {
        "HIP": {label: f"{ours:.1f}" for label, (ours, _) in times.items()},
        peer_name: {label: f"{peer:.1f}" for label, (_, peer) in times.items()},
        "Ratio": {label: f"{ours / peer:.2f}" for label, (ours, peer) in times.items()},
    }
    print_table(f"{device}: microseconds", columns)
    met = [ours <= limits[label.split(":")[0]] * peer for label, (ours, peer) in times.items()]
    return bool(met) and all(met)


def on_runtime(program: pathlib.Path, runtime: Runtime) -> bool:
    command = [str(program), SOURCE.with_suffix(".cl").read_text()]
    output = subprocess.check_output(command, env=runtime.environment(), text=True)
    return within(LIMITS, output, runtime.name, "OpenCL")


def build(setup: Setup, source: pathlib.Path) -> pathlib.Path:
    program, first = setup.build / f"bench-{source.stem}", setup.runtimes[0]
    run(setup.gpucc, source, "-idirafter", first.prefix / "include", first.loader, "-o", program)
    return program


def beside_opencl(setup: Setup) -> bool:
    """HIP's kernels and launches, beside the same in OpenCL C."""
    program = build(setup, SOURCE)
    return all([on_runtime(program, runtime) for runtime in setup.runtimes])


def beside_sub_groups(setup: Setup) -> bool:
    """__reduce_add_sync beside sub_group_reduce_add, on Intel's runtime."""
    intel = next(runtime for runtime in setup.runtimes if runtime.name == "Intel")
    return on_runtime(build(setup, SOURCE.with_name("hip_warps.hip")), intel)
