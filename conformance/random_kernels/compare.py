"""Runs random OpenCL programs through `gpucc run`."""

import pathlib
from collections.abc import Sequence

from conformance.random_kernels import opencl
from conformance.random_kernels.campaign import Campaign, execute
from conformance.random_kernels.generator import Program
from conformance.setup import Runtime, Setup


class OpenCLCampaign(Campaign):
    batch = opencl.BATCH

    def source(self, programs: list[Program]) -> str:
        return opencl.source(programs)

    def command(self, programs: list[Program], runtime: Runtime) -> list[str]:
        flags = [*runtime.flags, *self.flags(programs[0].seed), "-w", "-cl-std=CL3.0"]
        return ["run", "k.cl", *flags, *opencl.arguments(programs)]

    def output(self, programs: list[Program], runtime: Runtime, folder: pathlib.Path) -> str:
        (folder / "k.cl").write_text(self.source(programs))
        return execute([self.setup.gpucc, *self.command(programs, runtime)], folder, runtime)


def on(setup: Setup, runtimes: Sequence[Runtime]) -> bool:
    return OpenCLCampaign(setup, opencl.program).run("random programs", 2000, runtimes)


def against_runtime(setup: Setup) -> bool:
    """Random OpenCL programs give the values of a model that runs them on the host."""
    return on(setup, setup.runtimes)
