"""Writes docs/hip-support.md from the HIP headers and the runtime's source."""

import argparse
import collections
import pathlib
import re
import subprocess
import sys
import textwrap

RUNTIME = pathlib.Path(__file__).resolve().parent
PAGE = RUNTIME.parent / "docs/hip-support.md"
HEADERS = RUNTIME / "include/hip"
#: What Clang's generated code calls, and no header declares.
REGISTRATION = {
    "__hipRegisterFatBinary",
    "__hipRegisterFunction",
    "__hipRegisterManagedVar",
    "__hipRegisterVar",
    "__hipUnregisterFatBinary",
}
INTRODUCTION = """\
# What HIP programs can use

<!-- Written by runtime/support_table.py. -->

A function that is not on this page is not declared, so using it is a compile error. That includes
texture references, mipmaps, virtual memory, and memory shared between processes.
[hip-runtime.md](hip-runtime.md) describes how the host's functions behave.
"""


def host_functions() -> dict[str, list[str]]:
    """By the section of the header that declares them."""
    text = "".join((HEADERS / name).read_text() for name in ("hip_runtime_api.h", "hiprtc.h"))
    parts = re.split(r"^/\* (.+) \*/$", text, flags=re.M)
    return {
        title: re.findall(r"\b((?:__)?hip\w+)\(", body)
        for title, body in zip(parts[1::2], parts[2::2], strict=True)
    }


def refusals() -> dict[str, str]:
    """The functions that do nothing but fail, with the reason that each gives."""
    text = "".join(path.read_text() for path in sorted(RUNTIME.glob("lib/API/*.cpp")))
    return dict(re.findall(r'(hip\w+)\([^)]*\) \{\s+return notSupported\(\s*"(.+)"\)', text))


def outermost(code: str) -> str:
    """Drops the insides of functions, classes and the implementation's namespaces."""
    kept = []
    hidden: list[bool] = []
    for text, brace in re.findall(r"([^{}]*)([{}]?)", code):
        if not any(hidden):
            kept.append(text + ";")
        if brace == "{":
            hidden.append(not re.search(r'(extern "C\+*"|namespace [a-z]\w*)\s*$', text))
        elif brace and hidden:
            hidden.pop()
    return "".join(kept)


def device_functions(gpucc: str) -> dict[str, list[str]]:
    """By the header that declares them."""
    source = "".join(f"#include <hip/{path.name}>\n" for path in sorted(HEADERS.glob("hip_*.h")))
    command = [gpucc, "-E", "--cuda-device-only", "-x", "hip", "-"]
    text = subprocess.check_output(command, input=source, text=True)
    parts = re.split(r'^# \d+ "(.*)".*$', text, flags=re.M)
    code: dict[str, str] = collections.defaultdict(str)
    header = None
    for path, lines in zip(parts[1::2], parts[2::2], strict=True):
        # What an .inc file declares belongs to the header that includes it.
        if not path.endswith(".inc"):
            header = re.search(r"(?:hip|gpucc)/hip_(\w+)\.h$", path)
        if header:
            code[header[1].replace("_", " ").capitalize()] += lines

    found = {}
    for title in sorted(code):
        names = set()
        for declaration in re.findall(r"\(\(device\)\)([^;]*)", outermost(code[title])):
            plain = re.sub(r"(__attribute__|decltype) ?\((\([^()]*\)|[^()])*\)", "", declaration)
            name = re.search(r"(\w+) ?\(", plain)
            if name and not re.search(r"operator|__gpucc_", plain[: name.end()]):
                names.add(name[1])
        if names:
            found[title] = sorted(names, key=lambda name: (name.lstrip("_").lower(), name))
    return found


def table(heading: str, rows: dict[str, list[str]]) -> str:
    lines = [f"| {title} | `{'`, `'.join(names)}` |\n" for title, names in rows.items()]
    return f"\n| {heading} | Functions |\n|---|---|\n" + "".join(lines)


def page(gpucc: str) -> str:
    refused = refusals()
    working = {
        title: [name for name in names if name not in refused and name.startswith("hip")]
        for title, names in host_functions().items()
    }
    by_reason = collections.defaultdict(list)
    for name, reason in refused.items():
        by_reason[reason[0].upper() + reason[1:]].append(name)
    text = INTRODUCTION + "\n## On the host\n" + table("Family", working)
    text += "\nThese are declared, and return `hipErrorNotSupported`:\n" + table("Why", by_reason)
    text += "\n## On the device\n\nOperators and member functions are left out.\n"
    for title, names in device_functions(gpucc).items():
        text += f"\n### {title}\n\n```\n{textwrap.fill(' '.join(names), 100)}\n```\n"
    return text


def export_problems(library: str) -> list[str]:
    symbols = subprocess.check_output(["llvm-nm", "-Dj", "--defined-only", library], text=True)
    declared = REGISTRATION.union(*host_functions().values())
    for name in re.findall(
        r"#define (\w+)(?<!_t) \1R0600", (HEADERS / "driver_types.h").read_text()
    ):
        declared ^= {name, f"{name}R0600"}
    declared |= set(re.findall(r"\w+_spt", (HEADERS / "detail/per_thread.h").read_text()))
    return [
        f"{name} is {'declared but not exported' if name in declared else 'not declared'}"
        for name in sorted(declared ^ set(symbols.split()))
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gpucc", default="gpucc", help="the compiler, to read the headers")
    parser.add_argument("--check", action="store_true", help="only check that the page is current")
    parser.add_argument("--exports", metavar="LIBRARY", help="compare this with the header too")
    args = parser.parse_args()
    problems = export_problems(args.exports) if args.exports else []
    if not args.check:
        PAGE.write_text(page(args.gpucc))
    elif PAGE.read_text() != page(args.gpucc):
        problems.append(f"{PAGE} is out of date; run {__file__} --gpucc build/bin/gpucc")
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
