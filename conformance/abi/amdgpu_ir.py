"""Executes a kernel's AMDGPU IR on the host.

The IR keeps the signatures that the classifier chose, and every load and store that packs or
unpacks them. Only the address spaces and the kernel convention are taken away. That tests what
gpucc decides; AMD's back end and hardware are not involved.
"""

import ctypes
import pathlib
import re
import tempfile
from typing import Any

import numpy as np

from conformance.isolated import Launch, in_child
from conformance.setup import run

PARAMETER_TYPE = re.compile(r'ptr|<\d+ x \w+>|%"[^"]*"|%[\w.]+|\w+')


def parameters(ir: str, kernel: str) -> list[str]:
    listed = re.search(rf"^define .* @{kernel}\((.*?)\) [^()]*(\{{|#)", ir, re.M)
    assert listed, f"{kernel} is not in the IR"
    plain = re.sub(r" (initializes\(\(.*?\)\)|captures\(.*?\))", "", listed[1])
    return plain.split(", ") if plain else []


def launcher(ir: str, kernel: dict[str, Any]) -> str:
    """A function that takes each argument from where the interface says that the host puts it."""
    size, values = kernel["argumentBytes"], []
    text = (
        f"define void @launch_{kernel['symbol']}(ptr %segment) {{\n"
        f"  %copy = alloca [{size} x i8]\n"
        f"  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %segment, i64 {size}, i1 false)\n"
    )
    for index, (declared, argument) in enumerate(
        zip(parameters(ir, kernel["symbol"]), kernel["arguments"], strict=True)
    ):
        offset = argument["offset"]
        if "byref(" in declared:
            text += f"  %at{index} = getelementptr i8, ptr %segment, i64 {offset}\n"
            values.append(f"ptr %at{index}")
        elif kind := PARAMETER_TYPE.match(declared):
            text += f"  %at{index} = getelementptr i8, ptr %copy, i64 {offset}\n"
            text += f"  %value{index} = load {kind[0]}, ptr %at{index}, align 1\n"
            values.append(f"{kind[0]} %value{index}")
    return text + f"  call void @{kernel['symbol']}({', '.join(values)})\n  ret void\n}}\n"


def with_device_offsets(ir: str) -> str:
    """The host aligns an i128 to 16 bytes and AMDGPU to 8, so addresses use types without it."""

    def laid_out(types: str) -> str:
        types = re.sub(r'%(?:"([^"]*)"|([\w.]+))', r'%"device.\1\2"', types)
        return re.sub(r"\bi128\b", "[2 x i64]", types)

    copies = "".join(laid_out(line) for line in re.findall(r"^%.* = type .*\n", ir, re.M))
    ir = re.sub(r"^(source_filename|target) .*$", "", ir, flags=re.M)
    return copies + re.sub(r"getelementptr .*?, ptr ", lambda found: laid_out(found[0]), ir)


def for_host(ir: str, opt: pathlib.Path) -> str:
    lower = ["-passes=expand-variadics", "-expand-variadics-override=lowering"]
    ir = run(opt, "-S", *lower, text=ir)
    ir = re.sub(r"^target .*$|,? addrspace\(\d+\)| amdgpu_kernel| fastcc", "", ir, flags=re.M)
    ir = re.sub(r'"target-(cpu|features)"="[^"]*"', "", ir)
    # The host's conventions for these would depend on attributes that the launcher lacks.
    ir = re.sub(r" (signext|zeroext)\b", "", ir)
    # LLVM stores a variadic argument in a 4-byte slot as if that had the type's own alignment.
    # Private memory on AMDGPU needs no more, but the host's vector stores do.
    ir = re.sub(r"^(  store .*, align) (16|32|64|128)\b", r"\1 4", ir, flags=re.M)
    return ir.replace("addrspacecast", "bitcast")


def execute(
    ir: str, kernels: dict[str, Any], launches: list[Launch], tools: pathlib.Path
) -> list[Launch]:
    """`tools` is the folder of a clang and an opt that read this IR."""
    opt, clang = tools / "opt", tools / "clang"
    layout = re.findall(r'^(target datalayout = ".*)-A5', ir, re.M)[0] + '"\n'
    ir = for_host(ir, opt)
    ir += "".join(launcher(ir, kernels[launch.kernel]) for launch in launches)
    # SROA turns a launcher's load of a struct into loads of its members, at the device's offsets.
    ir = with_device_offsets(run(opt, "-S", "-passes=sroa", text=layout + ir))
    with tempfile.TemporaryDirectory() as folder:
        path = pathlib.Path(folder) / "kernels.so"
        run(clang, "-w", "-O0", "-shared", "-fPIC", "-x", "ir", "-", "-o", path, text=ir)
        return in_child(launch_all, str(path), kernels, launches)


def launch_all(path: str, kernels: dict[str, Any], launches: list[Launch]) -> list[Launch]:
    library = ctypes.CDLL(path)
    for launch in launches:
        launch.arguments = [
            aligned(a.tobytes()).view(a.dtype) if isinstance(a, np.ndarray) else a
            for a in launch.arguments
        ]
        kernel = kernels[launch.kernel]
        segment = aligned(bytes(kernel["argumentBytes"]))
        for argument, value in zip(kernel["arguments"], launch.arguments, strict=True):
            if isinstance(value, np.ndarray):
                value = value.ctypes.data.to_bytes(8, "little")
            assert isinstance(value, bytes)
            segment[argument["offset"] :][: len(value)] = np.frombuffer(value, np.uint8)
        library[f"launch_{launch.kernel}"](ctypes.c_void_p(segment.ctypes.data))
    return launches


def aligned(data: bytes) -> np.typing.NDArray[np.uint8]:
    """A copy that is aligned as a device's allocation would be."""
    room = np.zeros(len(data) + 257, np.uint8)
    copy = room[-room.ctypes.data % 256 :][: max(len(data), 1)]
    copy[: len(data)] = np.frombuffer(data, np.uint8)
    return copy
