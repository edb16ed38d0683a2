"""Runs kernels in a process of their own, where a runtime may crash or hang without harm."""

import dataclasses
import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable

from conformance import opencl
from conformance.setup import TOOLS, Runtime, ToolError


@dataclasses.dataclass
class Launch:
    kernel: str
    arguments: list[opencl.Argument]
    size: tuple[int, ...] = (1,)
    local: tuple[int, ...] | None = None
    seconds: float = 0


def in_child(
    function: Callable[..., list[Launch]],
    *arguments: object,
    environment: dict[str, str] | None = None,
    timeout: int = 600,
) -> list[Launch]:
    try:
        # PoCL drops files into the current folder when its compiler fails.
        with tempfile.TemporaryDirectory() as folder:
            done = subprocess.run(
                [sys.executable, "-c", f"import {__name__} as isolated; isolated.serve()"],
                input=pickle.dumps((function, arguments)),
                env={**(environment or os.environ), "PYTHONPATH": str(TOOLS.parents[1])},
                cwd=folder,
                capture_output=True,
                timeout=timeout,
            )
    except subprocess.TimeoutExpired:
        raise ToolError("the kernels did not finish") from None
    _, marker, result = done.stdout.rpartition(b"<result>")
    if not marker:
        said = done.stderr.decode(errors="replace")[-1500:]
        raise ToolError(f"the kernels ended with {done.returncode}: {said}")
    finished: list[Launch] = pickle.loads(result)
    return finished


def serve() -> None:
    function, arguments = pickle.load(sys.stdin.buffer)
    launches = function(*arguments)
    # A kernel may have printed before this.
    sys.stdout.buffer.write(b"<result>" + pickle.dumps(launches))
    sys.stdout.flush()


def on_device(loader: str, code: bytes | str, options: str, launches: list[Launch]) -> list[Launch]:
    device = opencl.Device(loader)
    device.make_default_queue()
    program = device.build(code, options)
    for one in launches:
        one.seconds = device.run(program, one.kernel, one.arguments, one.size, one.local)
    return launches


def execute(
    runtime: Runtime,
    code: bytes | str,
    launches: list[Launch],
    options: str = "",
    timeout: int = 600,
) -> list[Launch]:
    """Returns the launches, with their arguments as the kernels left them."""
    arguments = (runtime.loader, code, options, launches)
    return in_child(on_device, *arguments, environment=runtime.environment(), timeout=timeout)
