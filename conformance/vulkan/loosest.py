"""Rewrites a shader to compute as loosely as Vulkan's table of precision lets a driver.

lavapipe divides and takes roots exactly, which hides whatever relies on that. A GPU multiplies by
a reciprocal, which may be flushed, and need not give a double more bits than a float has. It need
not fuse Fma either.
"""

import itertools
import pathlib
import re

from conformance.setup import run

LOOSE = re.compile(
    r"(?P<result>%\w+) = (?:OpFDiv %(?P<divides>\w+) (?P<x>%\w+)"
    r"|OpExtInst %(?P<roots>\w+) (?P<set>%\w+) (?P<root>Sqrt|InverseSqrt)) (?P<y>%\w+)"
)
FMA = re.compile(r"(%\w+) = OpExtInst (%\w+) %\w+ Fma (%\w+) (%\w+) (%\w+)")
#: For each type, the smallest normal number, and an error that keeps a result within its bound.
LIMITS = {
    "half": ("0x1p-14", "1"),
    "float": ("0x1p-126", "0x1.000002p0"),
    "double": ("0x1p-1022", "0x1.000002p0"),
}


def loosen(module: pathlib.Path, tools: pathlib.Path) -> None:
    text = run(tools / "spirv-dis", "--no-indent", module)
    numbers, exact = itertools.count(), []

    def rewrite(found: re.Match[str]) -> str:
        kind, lines = found["divides"] or found["roots"], []

        def emit(instruction: str, operands: str, result: str = kind) -> str:
            name = f"%loose{next(numbers)}"
            lines.append(f"{name} = {instruction} %{result} {operands}")
            if instruction in ("OpFMul", "OpFDiv"):
                exact.append(f"OpDecorate {name} NoContraction\n")
            return name

        if found["root"]:
            value = emit("OpExtInst", f"{found['set']} InverseSqrt {found['y']}")
            if found["root"] == "Sqrt":
                value = emit("OpFDiv", f"%{kind}_one {emit('OpFMul', f'{value} %{kind}_error')}")
        else:
            inverse = emit("OpFDiv", f"%{kind}_one {found['y']}")
            below = emit("OpFOrdLessThan", f"{inverse} %{kind}_tiny", "bool")
            above = emit(
                "OpFOrdGreaterThan", f"{inverse} {emit('OpFNegate', f'%{kind}_tiny')}", "bool"
            )
            flushed = emit("OpLogicalAnd", f"{below} {above}", "bool")
            inverse = emit(
                "OpSelect", f"{flushed} {emit('OpFMul', f'{inverse} %{kind}_zero')} {inverse}"
            )
            value = emit("OpFMul", f"{found['x']} {inverse}")
        if kind == "double":
            value = emit("OpFMul", f"{value} %{kind}_error")
        return "\n".join([*lines, f"{found['result']} = OpCopyObject %{kind} {value}"])

    def unfuse(found: re.Match[str]) -> str:
        result, kind, x, y, z = found.groups()
        exact.append(f"OpDecorate {result}_product NoContraction\n")
        product = f"{result}_product = OpFMul {kind} {x} {y}"
        return f"{product}\n{result} = OpFAdd {kind} {result}_product {z}"

    text = FMA.sub(unfuse, LOOSE.sub(rewrite, text))
    # The launcher then cannot say that the device fuses.
    text = re.sub(r"OpDecorate %fused_widths SpecId \d+\n", "", text)
    constants = [] if "%bool = " in text else ["%bool = OpTypeBool\n"]
    for kind, (tiny, error) in LIMITS.items():
        if f"%{kind} = " in text:
            values = {"zero": "0", "one": "1", "tiny": tiny, "error": error}
            constants += [f"%{kind}_{n} = OpConstant %{kind} {v}\n" for n, v in values.items()]
    for added, before in ((exact, "OpDecorate "), (constants, r"%\w+ = OpFunction ")):
        text = re.sub(f"(?m)^(?={before})", "".join(added), text, count=1)
    run(tools / "spirv-as", "--target-env", "spv1.3", "-", "-o", module, text=text)
