"""Builds random HIP programs, and runs them on each runtime."""

import pathlib

from conformance.random_kernels import hip
from conformance.random_kernels.campaign import Campaign, execute
from conformance.random_kernels.generator import Program
from conformance.random_kernels.machine import WARP
from conformance.setup import Runtime, Setup
from conformance.vulkan.hip import OnVulkan, runtimes


class HIPCampaign(Campaign):
    batch = 12

    def flags(self, seed: int) -> list[str]:
        return super().flags(seed) + ([] if WARP == 32 else [f"--warp-size={WARP}"])

    def source(self, programs: list[Program]) -> str:
        return hip.source(programs)

    def command(self, programs: list[Program], runtime: Runtime) -> list[str]:
        return [*self.flags(programs[0].seed), "-w", "k.hip", "-o", "k"]

    def output(self, programs: list[Program], runtime: Runtime, folder: pathlib.Path) -> str:
        if not (folder / "k").exists():
            (folder / "k.hip").write_text(self.source(programs))
            execute([self.setup.gpucc, *self.command(programs, runtime)], folder, None)
        return execute([folder / "k"], folder, runtime)


class ShaderCampaign(HIPCampaign):
    # A virtual call may reach the classes of every program in its file. A shader has them all
    # inlined, and lavapipe then takes minutes to compile it.
    batch = 1


def divergence(setup: Setup) -> bool:
    """Random HIP programs give the values of a model of warps in lock step."""
    shaders = [each for each in runtimes(setup) if isinstance(each, OnVulkan)]
    kernels = [each for each in runtimes(setup) if each not in shaders]
    parts = ((HIPCampaign, 1000, kernels), (ShaderCampaign, 300, shaders))
    return all(
        [
            kind(setup, hip.program).run("random HIP programs", count, devices)
            for kind, count, devices in parts
            if devices
        ]
    )
