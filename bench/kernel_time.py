"""How fast typical kernels run, beside the stock pipeline's and the runtime's own."""

import pathlib
import statistics
import tempfile

import numpy as np

from bench import kernel_model
from bench.calls import print_table
from conformance import isolated, known, opencl
from conformance.setup import TOOLS, Runtime, Setup, run

SOURCE = pathlib.Path(__file__).with_suffix(".cl")
LINES = {
    "saxpy": 1 << 21,
    "reduction": 1 << 20,
    "scan": 1 << 20,
    "histogram": 1 << 20,
    "nbody": 2048,
}
SQUARES = {"product": 256, "stencil": 1024, "transpose": 1024, "mandelbrot": 512}
ROUNDS, SLACK = 41, 1.03


def inputs(name: str) -> opencl.Array:
    n = (LINES | SQUARES)[name]
    return np.random.default_rng(1).random(4 * n + 2 * (n if name in LINES else n * n), np.float32)


def difference(got: opencl.Array, wanted: opencl.Array) -> str:
    wrong = np.flatnonzero(~np.isclose(got, wanted, 1e-3, 1e-5))
    return f"{wrong.size} values are wrong, first at {wrong[0]}" if wrong.size else ""


def race(loader: str, codes: list[bytes | str]) -> list[isolated.Launch]:
    """For each kernel, a launch of each program, with its quickest time."""
    device = opencl.Device(loader)
    programs = [device.build(code) for code in codes]
    finished = []
    for name, n in (LINES | SQUARES).items():
        size, local = ((n,), (256,)) if name in LINES else ((n, n), (16, 16))
        values = inputs(name)
        launches = [
            isolated.Launch(
                name, [values, np.zeros(size, np.float32), np.int32(n).tobytes()], seconds=np.inf
            )
            for _ in programs
        ]
        for _ in range(ROUNDS):
            for program, one in zip(programs, launches, strict=True):
                one.seconds = min(
                    one.seconds, device.run(program, name, one.arguments, size, local)
                )
        finished += [
            isolated.Launch(name, one.arguments[1:2], seconds=one.seconds) for one in launches
        ]
    return finished


def on_runtime(
    runtime: Runtime, codes: dict[str, bytes | str], wanted: dict[str, opencl.Array]
) -> bool:
    done = isolated.in_child(
        race, runtime.loader, list(codes.values()), environment=runtime.environment()
    )
    by_code = {name: done[index :: len(codes)] for index, name in enumerate(codes)}
    means = {
        name: statistics.geometric_mean(one.seconds for one in ran) for name, ran in by_code.items()
    }
    print_table(
        f"{runtime.name}: microseconds",
        {
            name: {one.kernel: f"{one.seconds * 1e6:.0f}" for one in ran}
            | {"geometric mean": f"{means[name] * 1e6:.0f}"}
            for name, ran in by_code.items()
        },
    )
    faults = {
        f"{one.kernel} from {name}": difference(
            np.asarray(one.arguments[0]).ravel(), wanted[one.kernel]
        )
        for name, ran in by_code.items()
        for one in ran
    }
    agree = known.judge(
        "kernels with the right values", faults, known.load("kernel-time", runtime.name)
    )
    return agree and means["gpucc"] <= SLACK * means["Stock pipeline"]


def beside_stock(setup: Setup) -> bool:
    """Nine typical kernels, beside the stock pipeline's SPIR-V and each runtime's own compiler."""
    codes: dict[str, bytes | str] = {}
    with tempfile.TemporaryDirectory() as folder:
        module = pathlib.Path(folder, "kernels.spv")
        for name, compiler in (("gpucc", setup.gpucc), ("Stock pipeline", TOOLS / "stock-spirv")):
            run(compiler, SOURCE, "-o", module)
            codes[name] = module.read_bytes()
    codes["Source"] = SOURCE.read_text()
    sizes = LINES | SQUARES
    wanted = {name: kernel_model.result(name, inputs(name), n) for name, n in sizes.items()}
    return all([on_runtime(runtime, codes, wanted) for runtime in setup.runtimes])
