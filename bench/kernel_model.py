"""What each kernel of kernel_time.cl has to write, computed on the host."""

from collections.abc import Callable

import numpy as np

from conformance.opencl import Array

GROUP = 256


def stencil(square: Array) -> Array:
    around = square[1:-1, :-2] + square[1:-1, 2:] + square[:-2, 1:-1] + square[2:, 1:-1]
    return np.pad(around - 4 * square[1:-1, 1:-1], 1)


def histogram(groups: Array) -> Array:
    bins = (groups * np.float32(GROUP - 1)).astype(int)
    return np.array([np.bincount(group, minlength=GROUP) for group in bins])


def nbody(bodies: Array) -> Array:
    def pull(place: Array) -> Array:
        way = bodies[:, :3] - place
        return np.asarray(bodies[:, 3] * ((way**2).sum(1) + 0.01) ** -1.5 @ way)

    return np.array([(pull(body[:3]) ** 2).sum() for body in bodies])


def mandelbrot(n: int) -> Array:
    """In float32, and in the kernel's order of operations."""
    axis = np.arange(n, dtype=np.float32) * np.float32(2 / n)
    cx, cy = np.meshgrid(axis - np.float32(1.5), axis - np.float32(1))
    x, y, steps = np.zeros_like(cx), np.zeros_like(cx), np.zeros_like(cx)
    for _ in range(64):
        inside = x * x + y * y < 4
        x, y = np.where(inside, x * x - y * y + cx, x), np.where(inside, 2 * x * y + cy, y)
        steps += inside
    return np.asarray(steps)


def result(kernel: str, values: Array, n: int) -> Array:
    def square(index: int) -> Array:
        return values[index * n * n :][: n * n].reshape(n, n).astype(float)

    groups = values[:n].reshape(-1, GROUP)
    models: dict[str, Callable[[], Array]] = {
        "saxpy": lambda: 2.5 * values[:n] + values[n : 2 * n],
        "product": lambda: square(0) @ square(1),
        "stencil": lambda: stencil(square(0)),
        "transpose": lambda: square(0).T,
        "reduction": lambda: np.pad(groups.sum(1), (0, n - len(groups))),
        "scan": lambda: groups.cumsum(1),
        "histogram": lambda: histogram(groups),
        "nbody": lambda: nbody(values[: 4 * n].reshape(n, 4).astype(float)),
        "mandelbrot": lambda: mandelbrot(n),
    }
    return np.ravel(models[kernel]())
