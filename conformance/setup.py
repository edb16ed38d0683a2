"""Where the tools are, and how to run them."""

import concurrent.futures
import dataclasses
import os
import pathlib
import re
import subprocess
from collections.abc import Callable, Iterable, Iterator
from typing import ClassVar, TypeVar

ROOT = pathlib.Path(__file__).resolve().parents[1]
TOOLS = ROOT / "conformance/tools"
Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


class ToolError(Exception):
    pass


def run(
    *command: object, text: str | None = None, environment: dict[str, str] | None = None
) -> str:
    """Returns the command's output, or raises with its messages."""
    words = [str(word) for word in command]
    try:
        done = subprocess.run(
            words, input=text, env=environment, capture_output=True, text=True, errors="replace"
        )
    except FileNotFoundError:
        raise ToolError(f"{words[0]} is not installed") from None
    if done.returncode:
        raise ToolError(f"{' '.join(words)}\nended with {done.returncode}: {done.stderr[:2000]}")
    return done.stdout


def in_parallel(work: Callable[[Item], Outcome], items: Iterable[Item]) -> Iterator[Outcome]:
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        yield from pool.map(work, items)


@dataclasses.dataclass(frozen=True)
class Runtime:
    name: str
    prefix: pathlib.Path
    #: What gpucc needs to compile for it.
    flags: tuple[str, ...] = ()
    #: The .icd file of one of the machine's own drivers. The prefix then only has a loader.
    driver: pathlib.Path | None = None
    #: The name of the device, if the user has chosen it.
    device: str = ""

    def environment(self) -> dict[str, str]:
        # A HIP program would prefer a GPU that only Vulkan shows.
        own = {"GPUCC_DEVICE": self.device, "VK_DRIVER_FILES": os.devnull}
        if self.driver:
            return os.environ | own | {"OCL_ICD_VENDORS": str(self.driver)}
        vendors, libraries = self.prefix / "etc/OpenCL/vendors", self.prefix / "lib"
        return (
            os.environ | own | {"OCL_ICD_VENDORS": str(vendors), "LD_LIBRARY_PATH": str(libraries)}
        )

    @property
    def loader(self) -> str:
        return str(self.prefix / "lib/libOpenCL.so.1")


@dataclasses.dataclass(frozen=True)
class Setup:
    #: The stock Clang to compare with.
    clang: ClassVar[str] = "clang-19"

    build: pathlib.Path
    #: The OpenCL devices under test.
    runtimes: tuple[Runtime, ...]
    glslang: str = "glslang"
    seed: int = 1
    #: How many cases a suite makes, or takes from its list; None for its full size.
    count: int | None = None
    #: A regular expression for the names of the cases that a suite takes from its list.
    only: str = ""
    #: The Vulkan device under test, if the user has chosen one.
    vulkan: Runtime | None = None
    #: PoCL, if the user has chosen another device.
    reference: Runtime | None = None

    @property
    def pocl(self) -> Runtime:
        return self.reference or self.runtimes[0]

    @property
    def is_whole(self) -> bool:
        return self.count is None and not self.only

    def choose(self, cases: Iterable[Item], name: Callable[[Item], str] = str) -> list[Item]:
        """The cases that `only` names, and of those `count`, evenly spread."""
        named = [case for case in cases if re.search(self.only, name(case))]
        return named[:: max(1, len(named) // self.count)][: self.count] if self.count else named

    @property
    def gpucc(self) -> pathlib.Path:
        return self.build / "bin/gpucc"

    @property
    def plugin(self) -> pathlib.Path:
        return self.build / "lib/libgpucc-plugin.so"

    def write_profile(self, runtime: Runtime, path: pathlib.Path) -> None:
        command = [str(self.gpucc), "devices", "--format=json", "-o", str(path)]
        run(*command, "--device", runtime.device, environment=runtime.environment())


def tally(title: str, total: int, failures: list[str]) -> bool:
    for failure in failures:
        print(failure)
    print(f"{title}: {total - len(failures)} of {total}", flush=True)
    return total > 0 and not failures
