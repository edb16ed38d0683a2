"""Times each kernel and its twin through gpucc run, in turns, and compares their results."""

import os
import pathlib
import re
import subprocess
import tempfile

import numpy as np

from conformance.setup import Setup, run

HERE = pathlib.Path(__file__).parent
#: A run is short and on one thread, so that the fastest of many is one that nothing disturbed.
ELEMENTS, ROUNDS, REPEATS, MARGIN = 1 << 17, 5, 200, 1.15
#: The range of work-items, and n.
CASES = {
    "saxpy": (f"{ELEMENTS}", ELEMENTS),
    "reduction": ("8192", ELEMENTS),
    "product": ("64,64", 64),
}


def build_twin(name: str, ours: pathlib.Path, twin: pathlib.Path) -> None:
    """glslang's module gets the interface of ours, by which gpucc run binds it."""
    entry = ["-e", name, "--source-entrypoint", "main", f"-D{name.upper()}"]
    run("glslang", "-V", "--target-env", "vulkan1.3", *entry, HERE / "kernels.comp", "-o", twin)
    interface = re.findall(r'OpString "gpucc.interface.*\n', run("spirv-dis", ours))[0]
    head, source, rest = run("spirv-dis", twin).partition("OpSource")
    run("spirv-as", "-", "-o", twin, text=f"{head}%interface = {interface}{source}{rest}")


def milliseconds(setup: Setup, name: str, module: pathlib.Path) -> float:
    size, count = CASES[name]
    command = [str(setup.gpucc), "run", str(module), "--device=lavapipe", f"--kernel={name}"]
    command += [f"--global={size}", f"--repeat={REPEATS}", f"--save=out={module}.npy"]
    command += [f"out=zeros:{ELEMENTS}", "x=@x.npy", "y=@y.npy", f"n={count}"]
    one_thread = dict(os.environ, LP_NUM_THREADS="1")
    done = subprocess.run(
        command, cwd=module.parent, env=one_thread, capture_output=True, text=True, check=True
    )
    return float(re.findall(r"ran in ([\d.]+) ms", done.stderr)[0])


def against_glsl(setup: Setup) -> bool:
    """saxpy, a reduction and a tiled product on lavapipe, beside glslang's builds of GLSL."""
    met = True
    print("\n| Kernel | gpucc, ms | glslang, ms | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        for seed, array in enumerate("xy"):
            np.save(folder / array, np.random.default_rng(seed).random(ELEMENTS, np.float32))
        modules = (folder / "ours.spv", folder / "twin.spv")
        run(setup.gpucc, "--target-env=vulkan1.3", HERE / "kernels.cl", "-o", modules[0])
        for kernel in CASES:
            build_twin(kernel, *modules)
            rounds = [[milliseconds(setup, kernel, m) for m in modules] for _ in range(ROUNDS)]
            ours, theirs = np.min(rounds, axis=0)
            got, wanted = (np.load(f"{module}.npy") for module in modules)
            agree = wanted.any() and np.allclose(got, wanted, 1e-5)
            print(
                f"| {kernel} | {ours:.3f} | {theirs:.3f} | {ours / theirs:.2f} |"
                + ("" if agree else " DIFFERS")
            )
            met &= bool(agree and ours <= MARGIN * theirs)
    return met
