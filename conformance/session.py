"""Runs one program's kernels in another process, which is started again when a kernel ends it."""

import contextlib
import ctypes
import mmap
import multiprocessing
import multiprocessing.connection
import pathlib
import subprocess
import sys
import tempfile

from conformance import opencl
from conformance.isolated import Launch
from conformance.setup import ROOT, Runtime, ToolError

#: The addresses on either side of a buffer that may not be touched.
FENCE_BYTES = 1 << 32


class FencedDevice(opencl.Device):
    """A CPU device on which a kernel that leaves a buffer or an image crashes, every time."""

    def storage(self, data: opencl.Array) -> tuple[int, int]:
        libc = ctypes.CDLL(None)
        libc.mmap.restype = ctypes.c_void_p
        size, private = opencl.Size(2 * FENCE_BYTES), mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS
        start = libc.mmap(None, size, 0, private, -1, opencl.Size(0)) + FENCE_BYTES
        usable = mmap.PROT_READ | mmap.PROT_WRITE
        if libc.mprotect(opencl.Handle(start), opencl.Size(data.nbytes), usable):
            raise MemoryError
        ctypes.memmove(start, data.ctypes.data, data.nbytes)
        return opencl.MEM_USE_HOST_PTR, start


class Session(contextlib.ExitStack):
    def __init__(self, runtime: Runtime, code: bytes | str, options: str = "") -> None:
        super().__init__()
        self.runtime, self.program = runtime, (runtime.loader, code, options)
        self.child: subprocess.Popen[bytes] | None = None

    def start(self) -> subprocess.Popen[bytes]:
        # PoCL drops files into the current folder when its compiler fails.
        folder = self.enter_context(tempfile.TemporaryDirectory())
        self.log = pathlib.Path(folder, "log")
        self.pipe, theirs = multiprocessing.Pipe()
        with theirs, self.log.open("w") as log:
            child = subprocess.Popen(
                [sys.executable, "-m", __name__, str(theirs.fileno())],
                env=self.runtime.environment() | {"PYTHONPATH": str(ROOT)},
                cwd=folder,
                stdout=log,
                stderr=log,
                pass_fds=[theirs.fileno()],
            )
        self.enter_context(child)
        self.enter_context(self.pipe)
        self.callback(child.kill)
        self.pipe.send(self.program)
        return child

    def run(self, launch: Launch, timeout: int = 600) -> Launch:
        """Returns a copy of the launch, with its arguments as the kernel left them."""
        child = self.child = self.child or self.start()
        try:
            self.pipe.send(launch)
            if self.pipe.poll(timeout):
                finished: Launch = self.pipe.recv()
                return finished
            fault = "the kernel did not finish"
        except (EOFError, ConnectionError):
            status = child.wait()
            said = self.log.read_text(errors="replace")[-600:]
            fault = f"the kernel ended with {status}: {said}"
        self.child = None
        self.close()
        raise ToolError(fault)


def serve(pipe: multiprocessing.connection.Connection) -> None:
    loader, code, options = pipe.recv()
    device = FencedDevice(loader)
    program = device.build(code, options)
    while True:
        one = pipe.recv()
        device.run(program, one.kernel, one.arguments, one.size, one.local)
        pipe.send(one)


if __name__ == "__main__":
    try:
        serve(multiprocessing.connection.Connection(int(sys.argv[1])))
    except opencl.OpenCLError as error:
        sys.exit(str(error))
