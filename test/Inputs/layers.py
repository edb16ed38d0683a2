"""Lists the includes that go against the order of the libraries in docs/architecture.md,
what the HIP runtime says of an API outside its back end, where the driver asks for the kind of a
device outside its targets, and any inliner but the one."""

import pathlib
import re
import sys

root = pathlib.Path(sys.argv[1])
rows = dict(
    re.findall(r"^\| `(\w+)` \| (.*) \|$", (root / "docs/architecture.md").read_text(), re.M)
)
order = list(rows)
plain = {name for name, job in rows.items() if job.endswith("No LLVM")}
for top in ("lib", "include/gpucc"):
    for folder in filter(pathlib.Path.is_dir, (root / top).iterdir()):
        allowed = set(order[: order.index(folder.name) + 1])
        allowed = allowed & plain if folder.name in plain else allowed | {"llvm"}
        if folder.name in ("CodeGen", "Driver"):
            allowed.add("clang")
        for path in (*folder.rglob("*.h"), *folder.rglob("*.cpp")):
            for name in re.findall(r'^#include "(.*)"', path.read_text(), re.M):
                used = re.match(r"gpucc/(\w+)/|(llvm|clang)/", name)
                is_outside = not (path.parent / name).resolve().is_relative_to(folder.resolve())
                if is_outside or (used and (used[1] or used[2]) not in allowed):
                    print(f"{path.relative_to(root)} includes {name}")

for path in sorted((root / "runtime/lib").rglob("*.*")):
    text = path.read_text()
    for name in re.findall(r'^#include "(gpucc/(?:\w+)/.*|llvm/.*|clang/.*)"', text, re.M):
        if name.split("/")[1] not in plain:
            print(f"{path.relative_to(root)} includes {name}")
    if path.parent.name != "OpenCL":
        for name in re.findall(r"(?i:\w*opencl\w*)|\w*SVM\w*|\b_?(?:cl[A-Z_]|CL\b|CL_)\w*", text):
            print(f"{path.relative_to(root)} names {name}")
    if path.parent.name != "Vulkan":
        for name in re.findall(r"(?i:\w*vulkan\w*)|\b(?:[vV]k[A-Z]|[vV][kK]\b|VK_)\w*", text):
            print(f"{path.relative_to(root)} names {name}")

KIND_OF_DEVICE = "|".join(
    [
        # spirv::isSPIRV tells the format of a file.
        r"(?<!spirv::)\b[iI]s(?:AMD|Vulkan|SPIR|Host)\w*",
        r"\bTriple::(?:amdgcn|spir|AMD|Vulkan)\w*",
        r'"(?:amdgcn|gfx|spir|vulkan)[\w.-]*"',
        r"\b(?:AMDGPU|OpenCL|SPIRV|Vulkan)Target\b",
        r"\bcreate(?:AMDGPU|OpenCL|Vulkan)Target\b",
    ]
)
for path in sorted((root / "lib/Driver").glob("*.*")):
    for name in re.findall(KIND_OF_DEVICE, path.read_text()):
        print(f"{path.relative_to(root)} tells devices apart by {name}")

for path in sorted((root / "lib").rglob("*.*")):
    name = str(path.relative_to(root))
    if name != "lib/Transforms/Calls.cpp" and re.search(r"\bInlineFunction\(", path.read_text()):
        print(f"{name} has an inliner of its own")
