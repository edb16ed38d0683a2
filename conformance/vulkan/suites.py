"""The Vulkan suites, by name. Those here run an OpenCL suite under Vulkan."""

from collections.abc import Callable

from conformance import builtin_values, known, lit_tests, piglit, real, real_values
from conformance.abi import values
from conformance.abi.campaign import campaign
from conformance.setup import Setup
from conformance.vulkan import glsl, mlir, needs, overloads, precision, programs
from conformance.vulkan.runtimes import Vulkan


def real_compile(setup: Setup) -> bool:
    """Each real file gives a shader that the newest spirv-val accepts."""
    validator = Vulkan.of(setup).tools / "bin/spirv-val"
    jobs = (("1.3", "-O2"), ("1.3", "-O0"), ("1.2", "-O3"), ("1.1", "-O2"))
    return all([real.gives_modules(setup, f"vulkan{v}", level, validator) for v, level in jobs])


def real_kernels(setup: Setup) -> bool:
    """Each real kernel computes under Vulkan what its source does on PoCL."""
    return real_values.on(setup, Vulkan.of(setup))


def abi_values(setup: Setup) -> bool:
    """Every member arrives under Vulkan, wherever the plain data is put."""
    results = []
    for mode, placement in (("safe", "separate"), ("fast", "buffer")):
        device = Vulkan.of(setup, f"--pod-args={placement}")
        checks = [c for c in values.checks(setup, device, mode) if c.features.dialect != "hip"]
        title = f"values on {device.name}, --abi={mode} --pod-args={placement}"
        results.append(campaign(setup, title, checks, 2000, 40))
    return all(results)


def optional_builtins(setup: Setup) -> bool:
    """The optional built-ins give the right values under Vulkan."""
    return builtin_values.on(setup, Vulkan.of(setup))


def piglit_tests(setup: Setup) -> bool:
    """piglit's execution tests pass under Vulkan."""
    device = Vulkan.of(setup, "--enable-global-offset")
    return piglit.passes_on(setup, device, device.loader)


def cases(setup: Setup) -> bool:
    """The lit tests of values under Vulkan pass."""
    device = Vulkan.of(setup)
    names = set(lit_tests.with_command("%vk-run|%vk-levels")) - set(lit_tests.needing("lavapipe"))
    found = lit_tests.outcomes(setup, device, setup.choose(sorted(names)))
    return known.judge(f"tests of values on {device.name}", found, {})


SUITES: dict[str, Callable[[Setup], bool]] = {
    "vk-compile": real_compile,
    "vk-real": real_kernels,
    "vk-abi": abi_values,
    "vk-programs": programs.against_pocl,
    "vk-ulps": precision.in_ulps,
    "vk-overloads": overloads.sweep,
    "vk-builtins": optional_builtins,
    "vk-mlir": mlir.same_bindings,
    "vk-glsl": glsl.compiles,
    "vk-piglit": piglit_tests,
    "vk-cases": cases,
    "vk-needs": needs.exactly,
}
