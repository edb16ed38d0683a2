"""Finds the devices of this machine that `--device TEXT` names."""

import dataclasses
import json
import os
import pathlib
from collections.abc import Iterator
from typing import Any

from conformance.setup import Runtime, Setup, ToolError, run
from conformance.vulkan.runtimes import Vulkan

#: The names under which failures/ knows these drivers. Any other has its own.
NAMES = {"Portable Computing Language": "PoCL", "Intel(R) OpenCL": "Intel", "llvmpipe": "lavapipe"}


def opencl_drivers(setup: Setup) -> Iterator[Runtime]:
    """The machine's own, and then the suites'."""
    vendors = pathlib.Path(os.environ.get("OCL_ICD_VENDORS", "/etc/OpenCL/vendors"))
    for driver in sorted(vendors.glob("*.icd")):
        yield Runtime(driver.stem, setup.pocl.prefix, driver=driver)
    yield from setup.runtimes


def first_match(setup: Setup, runtime: Runtime, api: str, text: str) -> dict[str, Any] | None:
    command = [setup.gpucc, "devices", f"--api={api}", "--device", text, "--format=json"]
    try:
        listed = json.loads(run(*command, environment=runtime.environment()))
    except ToolError:
        return None
    usable = [device for device in listed["devices"] if device["spirvVersion"]]
    return listed | {"devices": usable[:1]} if usable else None


def narrowed(runtime: Runtime, profile: dict[str, Any], path: pathlib.Path) -> Runtime:
    """Kernels are compiled for the device's own profile."""
    path.write_text(json.dumps(profile))
    device = profile["devices"][0]
    print(f"{device['api']}: {device['name']} ({device['platform']})", flush=True)
    flags = [f"--device-profile={path}"]
    if device["api"] == "vulkan":
        flags.append(f"--target-env=vulkan{min(device['apiVersion'], '1.3')}")
    name = NAMES.get(device["platform"], device["platform"])
    return dataclasses.replace(runtime, name=name, flags=tuple(flags), device=device["name"])


def named(setup: Setup, text: str, folder: pathlib.Path) -> Setup:
    """The same, with the first device of each API that has `text` in its name or its driver's."""
    opencl, vulkan = [], None
    for runtime in opencl_drivers(setup):
        if profile := first_match(setup, runtime, "opencl", text):
            opencl.append(narrowed(runtime, profile, folder / "opencl.json"))
            break
    any_driver = dataclasses.replace(Vulkan.of(setup), device=text)
    if profile := first_match(setup, any_driver, "vulkan", text):
        vulkan = narrowed(any_driver, profile, folder / "vulkan.json")
    if not opencl and not vulkan:
        raise ToolError(f"no device that takes SPIR-V matches '{text}'; gpucc devices lists them")
    return dataclasses.replace(setup, runtimes=tuple(opencl), vulkan=vulkan, reference=setup.pocl)
