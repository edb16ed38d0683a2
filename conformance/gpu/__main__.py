"""Prints a module's machine code, for the lit tests' %radv and %ocloc."""

import pathlib
import sys

from conformance.gpu.compilers import RADV, Ocloc
from conformance.setup import ToolError


def main(build: str, name: str, device: str, module: str, *options: str) -> None:
    compiler = {"radv": RADV, "ocloc": Ocloc}[name](pathlib.Path(build).resolve(), device)
    try:
        kernels = compiler.machine_code(pathlib.Path(module), *options)
    except ToolError as error:
        sys.exit(str(error))
    if not kernels:
        sys.exit(f"{name} printed no machine code")
    for kernel, code in kernels.items():
        print(f"kernel {kernel}:\n{code}")


if __name__ == "__main__":
    main(*sys.argv[1:])
