"""Holds what gpucc inspect lists for a Vulkan device to the validation layers."""

import collections
import functools
import json
import pathlib
import re
import tempfile

from conformance import known, real
from conformance.setup import Setup, ToolError, in_parallel, run
from conformance.sources import Source
from conformance.vulkan.runtimes import Vulkan

#: What the layers cannot be shown to miss, and a rule of the specification that asks for it.
RULES = {
    # A property cannot be switched off.
    r"shader(SignedZeroInfNanPreserve|DenormPreserve|RoundingModeRTE)Float\d+": "RuntimeSpirv-{}-",
    r"VK_SUBGROUP_FEATURE_\w+": "VkShaderModuleCreateInfo-pCode-08740",
    # From Vulkan 1.3 on the rule is on each format, and the feature vouches for them all.
    "shaderStorageImageWriteWithoutFormat": "vkCmdDispatch-OpTypeImage-07027",
    "shaderStorageImageReadWithoutFormat": "vkCmdDispatch-OpTypeImage-07028",
}
#: The layers overlook a capability that another declares implicitly, as Int64Atomics does Int64.
IMPLIED = {"shaderInt64": "Int64"}
CAPABILITY_RULE = "VUID-VkShaderModuleCreateInfo-pCode-08740"
#: The real files need few of the features, so this has the rest.
OTHERS = pathlib.Path(__file__).with_suffix(".cl")


@functools.cache
def rules_of_specification(tools: pathlib.Path) -> list[str]:
    text = (tools / "share/vulkan/registry/validusage.json").read_text()
    return re.findall(r'"vuid": "(.*?)"', text)


def rule_for(name: str, device: Vulkan) -> str:
    """Empty if there is none."""
    starts = [f"VUID-{rule.format(name)}" for key, rule in RULES.items() if re.fullmatch(key, name)]
    return next(
        (r for r in rules_of_specification(device.tools) if r.startswith(tuple(starts))), ""
    )


def complaint(device: Vulkan, version: str, module: pathlib.Path, names: set[str]) -> str:
    # With this, what has since become part of Vulkan takes its extension.
    environment = device.environment() | {"GPUCC_VULKAN_VERSION": version}
    command = [device.build / "bin/gpucc-pipelines", module, f"--enable={','.join(names)}"]
    try:
        run(*command, environment=environment)
    except ToolError as error:
        return str(error)
    return ""


def check(setup: Setup, version: str, source: Source) -> tuple[str, list[str]]:
    """What is wrong with a module's list, and why each name has a right to be on it."""
    device, reasons = Vulkan.of(setup), []
    with tempfile.TemporaryDirectory() as folder:
        module = pathlib.Path(folder, "out.spv")
        try:
            source.compile(setup, module, f"--target-env=vulkan{version}")
            summary = json.loads(run(setup.gpucc, "inspect", "--format=json", module))
        except ToolError as error:
            return str(error), []
        listed = [n for n in summary["requirements"]["vulkan"] if n.get("coreFrom", "9") > version]
        enabled = {need["name"] for need in listed if need["kind"] != "property"}
        implied = [c["name"] for c in summary["requirements"]["capabilities"] if not c["declared"]]
        if fault := complaint(device, version, module, enabled):
            return fault, []
        for name in (need["name"] for need in listed):
            said = complaint(device, version, module, enabled - {name}) if name in enabled else ""
            if "a validation layer objects" in said or "VALIDATION_FAILED" in said:
                reasons.append(f"{name}: the layers miss it")
            elif rule := not said and rule_for(name, device):
                reasons.append(f"{name}: {rule}")
            elif not said and IMPLIED.get(name) in implied:
                reasons.append(f"{name}: {CAPABILITY_RULE}")
            else:
                return said or f"nothing misses {name}", []
    return "", reasons


def exactly(setup: Setup) -> bool:
    """The features that gpucc inspect lists are enough for the layers, and each is needed."""
    others = [
        Source(f"{OTHERS.name} {part}", OTHERS, ("-cl-std=CL3.0", f"-D{part}"))
        for part in re.findall(r"^#ifdef (\w+)", OTHERS.read_text(), re.MULTILINE)
    ]
    sources = setup.choose([*others, *real.real_files(setup.only)], lambda source: source.name)
    results, reasons = [], collections.Counter[str]()
    for version in ("1.1", "1.3"):
        found = list(in_parallel(functools.partial(check, setup, version), sources))
        reasons.update(reason for _, own in found for reason in own)
        faults = {source.name: fault for source, (fault, _) in zip(sources, found, strict=True)}
        results.append(known.judge(f"modules with the right needs in Vulkan {version}", faults, {}))
    for reason, count in sorted(reasons.items()):
        print(f"  {count:3} times {reason}")
    return all(results)
