"""What HIP costs over plain OpenCL."""

import pathlib
import subprocess

from bench.calls import print_table
from conformance.setup import Runtime, Setup, run

SOURCE = pathlib.Path(__file__).with_suffix(".hip")
#: The most that HIP may take, as a multiple of OpenCL's time.
LIMITS = {"kernel": 1.1, "launch": 1.5}


def on_runtime(program: pathlib.Path, runtime: Runtime) -> bool:
    command = [str(program), SOURCE.with_suffix(".cl").read_text()]
    output = subprocess.check_output(command, env=runtime.environment(), text=True)
    rows = [line.split("\t") for line in output.splitlines()]
    times = {label: (float(ours), float(peer)) for label, ours, peer in rows}
    columns = {
        "HIP": {label: f"{ours:.1f}" for label, (ours, _) in times.items()},
        "OpenCL": {label: f"{peer:.1f}" for label, (_, peer) in times.items()},
        "Ratio": {label: f"{ours / peer:.2f}" for label, (ours, peer) in times.items()},
    }
    print_table(f"{runtime.name}: microseconds", columns)
    met = [ours <= LIMITS[label.split(":")[0]] * peer for label, (ours, peer) in times.items()]
    return bool(met) and all(met)


def beside_opencl(setup: Setup) -> bool:
    """HIP's kernels and launches, beside the same in OpenCL C."""
    program, first = setup.build / "bench-hip", setup.runtimes[0]
    run(setup.gpucc, SOURCE, "-idirafter", first.prefix / "include", first.loader, "-o", program)
    return all([on_runtime(program, runtime) for runtime in setup.runtimes])
