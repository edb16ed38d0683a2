"""Just enough of OpenCL, through ctypes, to build a program and run its kernels."""

import contextlib
import ctypes
import dataclasses
import functools
import os
from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
Handle = ctypes.c_void_p
Size = ctypes.c_size_t

DEVICE_TYPE_ALL, DEVICE_NAME = 0xFFFFFFFF, 0x102B
MEM_USE_HOST_PTR, MEM_COPY_HOST_PTR = 1 << 3, 1 << 5
PROGRAM_BUILD_LOG = 0x1183
QUEUE_PROFILING = 1 << 1
QUEUE_PROPERTIES, DEFAULT_DEVICE_QUEUE = 0x1093, 0b1101
PROFILING_START, PROFILING_END = 0x1282, 0x1283
CHANNELS = {1: 0x10B0, 4: 0x10B5}
CHANNEL_TYPES = {"float32": 0x10DE, "uint32": 0x10DC}
IMAGE_2D = 0x10F1


class OpenCLError(Exception):
    pass


@dataclasses.dataclass
class Image:
    """Pixels of float32 or uint32, of the shape (height, width, channels)."""

    pixels: Array


@dataclasses.dataclass
class Local:
    size: int


class Pipe:
    """The device's one pipe of ints, which keeps its contents between launches."""


class Sampler:
    """Unnormalised coordinates, clamped to the edge, with the nearest pixel."""


# Bytes are a value, and an array is a buffer. A launch updates arrays and images in place.
Argument = bytes | Array | Image | Local | Pipe | Sampler


class Device:
    """The first device that has $GPUCC_DEVICE in its name."""

    def __init__(self, loader: str) -> None:
        self.library = ctypes.CDLL(loader)
        wanted = os.environ.get("GPUCC_DEVICE", "")
        matches = [device for device in self.devices() if wanted in self.name_of(device)]
        if not matches:
            raise OpenCLError(f"no device matches '{wanted}'")
        self.device = matches[0]
        self.context = self.create(
            "clCreateContext", None, 1, ctypes.byref(self.device), None, None
        )
        profiling = ctypes.c_uint64(QUEUE_PROFILING)
        self.queue = self.create("clCreateCommandQueue", self.context, self.device, profiling)

    def listed(self, query: str, *arguments: object) -> list[Handle]:
        """A platform without devices gives an error, and so an empty list."""
        handles, count = (Handle * 64)(), ctypes.c_uint()
        getattr(self.library, query)(*arguments, len(handles), handles, ctypes.byref(count))
        return [Handle(handle) for handle in handles[: count.value]]

    def devices(self) -> list[Handle]:
        every, platforms = ctypes.c_uint64(DEVICE_TYPE_ALL), self.listed("clGetPlatformIDs")
        return [one for each in platforms for one in self.listed("clGetDeviceIDs", each, every)]

    def name_of(self, device: Handle) -> str:
        name = ctypes.create_string_buffer(1024)
        self.call("clGetDeviceInfo", device, DEVICE_NAME, Size(len(name)), name, None)
        return name.value.decode(errors="replace")

    @functools.cached_property
    def pipe(self) -> Handle:
        return self.create("clCreatePipe", self.context, ctypes.c_uint64(0), 4, 64, None)

    def make_default_queue(self) -> None:
        """For kernels that enqueue others. A device without such queues is left as it is."""
        properties = (ctypes.c_uint64 * 3)(QUEUE_PROPERTIES, DEFAULT_DEVICE_QUEUE, 0)
        with contextlib.suppress(OpenCLError, AttributeError):
            self.create("clCreateCommandQueueWithProperties", self.context, self.device, properties)

    def call(self, name: str, *arguments: object) -> None:
        if status := getattr(self.library, name)(*arguments):
            raise OpenCLError(f"{name} failed with {status}")

    def create(self, name: str, *arguments: object) -> Handle:
        function, status = getattr(self.library, name), ctypes.c_int()
        function.restype = Handle
        handle = Handle(function(*arguments, ctypes.byref(status)))
        if status.value:
            raise OpenCLError(f"{name} failed with {status.value}")
        return handle

    def build(self, code: bytes | str, options: str = "") -> Handle:
        """Builds SPIR-V, or has the runtime compile source text."""
        if isinstance(code, bytes):
            program = self.create("clCreateProgramWithIL", self.context, code, Size(len(code)))
        else:
            text = ctypes.byref(ctypes.c_char_p(code.encode()))
            program = self.create("clCreateProgramWithSource", self.context, 1, text, None)
        try:
            self.call("clBuildProgram", program, 0, None, options.encode(), None, None)
        except OpenCLError as error:
            log = ctypes.create_string_buffer(1 << 20)
            query = (program, self.device, PROGRAM_BUILD_LOG, Size(len(log)), log, None)
            self.call("clGetProgramBuildInfo", *query)
            raise OpenCLError(f"{error}: {log.value.decode(errors='replace')}") from None
        return program

    def storage(self, data: Array) -> tuple[int, int]:
        """The flags and the host address with which to make a memory object that holds `data`."""
        return MEM_COPY_HOST_PTR, data.ctypes.data

    def allocate(self, argument: Array | Image) -> Handle:
        how, address = self.storage(argument.pixels if isinstance(argument, Image) else argument)
        flags, data = ctypes.c_uint64(how), Handle(address)
        if not isinstance(argument, Image):
            return self.create("clCreateBuffer", self.context, flags, Size(argument.nbytes), data)
        height, width, channels = argument.pixels.shape
        form = (ctypes.c_uint * 2)(CHANNELS[channels], CHANNEL_TYPES[argument.pixels.dtype.name])
        shape = (Size * 9)(IMAGE_2D, width, height)
        return self.create("clCreateImage", self.context, flags, form, shape, data)

    def read_back(self, memory: Handle, argument: Array | Image) -> None:
        if isinstance(argument, Image):
            height, width, _ = argument.pixels.shape
            region = ((Size * 3)(), (Size * 3)(width, height, 1), Size(0), Size(0))
            data = Handle(argument.pixels.ctypes.data)
            self.call("clEnqueueReadImage", self.queue, memory, 1, *region, data, 0, None, None)
        else:
            span = (Size(0), Size(argument.nbytes), Handle(argument.ctypes.data))
            self.call("clEnqueueReadBuffer", self.queue, memory, 1, *span, 0, None, None)
        self.call("clReleaseMemObject", memory)

    def run(
        self,
        program: Handle,
        name: str,
        arguments: Sequence[Argument],
        size: Sequence[int] = (1,),
        local: Sequence[int] | None = None,
    ) -> float:
        """Returns the kernel's time in seconds."""
        kernel = self.create("clCreateKernel", program, name.encode())
        # An array that is passed twice is one buffer.
        memories: dict[int, tuple[Handle, Array | Image]] = {}
        for index, argument in enumerate(arguments):
            value: tuple[Size, object]
            if isinstance(argument, bytes):
                value = (Size(len(argument)), argument)
            elif isinstance(argument, Local):
                value = (Size(argument.size), None)
            else:
                if isinstance(argument, Pipe):
                    handle = self.pipe
                elif isinstance(argument, Sampler):
                    handle = self.create("clCreateSampler", self.context, 0, 0x1131, 0x1140)
                else:
                    if id(argument) not in memories:
                        memories[id(argument)] = (self.allocate(argument), argument)
                    handle = memories[id(argument)][0]
                value = (Size(ctypes.sizeof(handle)), ctypes.byref(handle))
            self.call("clSetKernelArg", kernel, index, *value)

        done, sizes = Handle(), Size * len(size)
        shape = (len(size), None, sizes(*size), sizes(*local) if local else None)
        self.call("clEnqueueNDRangeKernel", self.queue, kernel, *shape, 0, None, ctypes.byref(done))
        self.call("clFinish", self.queue)
        for memory, contents in memories.values():
            self.read_back(memory, contents)
        start, end = ctypes.c_uint64(), ctypes.c_uint64()
        for query, moment in ((PROFILING_START, start), (PROFILING_END, end)):
            self.call("clGetEventProfilingInfo", done, query, Size(8), ctypes.byref(moment), None)
        self.call("clReleaseEvent", done)
        self.call("clReleaseKernel", kernel)
        return (end.value - start.value) * 1e-9
