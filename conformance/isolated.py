"""Runs kernels in a process of their own, where a runtime may crash or hang without harm."""

import dataclasses
import pickle
import subprocess
import sys

from conformance import opencl
from conformance.setup import TOOLS, Runtime, ToolError


@dataclasses.dataclass
class Launch:
    kernel: str
    arguments: list[opencl.Argument]
    size: tuple[int, ...] = (1,)
    local: tuple[int, ...] | None = None
    seconds: float = 0


def execute(
    runtime: Runtime,
    code: bytes | str,
    launches: list[Launch],
    options: str = "",
    timeout: int = 600,
) -> list[Launch]:
    """Returns the launches, with their arguments as the kernels left them."""
    try:
        done = subprocess.run(
            [sys.executable, "-c", f"import {__name__} as isolated; isolated.serve()"],
            input=pickle.dumps((runtime.loader, code, options, launches)),
            env=runtime.environment(),
            cwd=TOOLS.parents[1],
            capture_output=True,
            timeout=timeout,
        )
    except subprocess.TimeoutExpired:
        raise ToolError(f"{runtime.name} did not finish") from None
    _, marker, result = done.stdout.rpartition(b"<result>")
    if not marker:
        said = done.stderr.decode(errors="replace")[-1500:]
        raise ToolError(f"{runtime.name} ended with {done.returncode}: {said}")
    finished: list[Launch] = pickle.loads(result)
    return finished


def serve() -> None:
    loader, code, options, launches = pickle.load(sys.stdin.buffer)
    device = opencl.Device(loader)
    program = device.build(code, options)
    for one in launches:
        one.seconds = device.run(program, one.kernel, one.arguments, one.size, one.local)
    # A kernel may have printed before this.
    sys.stdout.buffer.write(b"<result>" + pickle.dumps(launches))
    sys.stdout.flush()
