"""Measures the mathematical functions under Vulkan in ULPs, against OpenCL's bounds.

The references are computed in the host's 80-bit long double, or by its C library. Denormal
arguments are left out and a denormal result may be zero, because Vulkan may flush both. Each shader
runs as it is, and again as loosely as Vulkan allows.
"""

import ctypes
import ctypes.util
import dataclasses
import itertools
import pathlib
import re
import tempfile
from collections.abc import Callable
from typing import Any

import numpy as np

from conformance import isolated
from conformance.opencl import Array
from conformance.setup import Setup, run, tally
from conformance.vulkan.loosest import loosen
from conformance.vulkan.runtimes import Vulkan

TYPES: dict[str, Any] = {"float": np.float32, "double": np.float64, "half": np.float16}
PI = 4 * np.arctan(np.longdouble(1))
LIBM = ctypes.CDLL(ctypes.util.find_library("m"))


def libm(name: str) -> Callable[..., Array]:
    """The long double function, whose result comes rounded to a double."""
    function = getattr(LIBM, name + "l")
    function.restype = ctypes.c_longdouble
    each = np.vectorize(lambda *xs: function(*map(ctypes.c_longdouble, xs)), otypes=[np.longdouble])
    return lambda *columns: np.asarray(each(*columns))


def fma(x: Array, y: Array, z: Array, kind: str) -> Array:
    name, c_type = ("fmaf", ctypes.c_float) if kind == "float" else ("fma", ctypes.c_double)
    function = getattr(LIBM, name)
    function.restype = c_type
    each = np.vectorize(lambda *xs: function(*map(c_type, xs)), otypes=[np.longdouble])
    rounded, rough = np.asarray(each(x, y, z)), x * y + z
    # OpenCL lets a result be flushed that is denormal before it is rounded.
    tiny = np.finfo(TYPES[kind]).tiny
    return np.where((np.abs(rounded) == tiny) & (np.abs(rough) < tiny), rough, rounded)


def sinpi(x: Array) -> Array:
    whole = np.rint(x)
    size = np.sin(PI * (x - whole)) * (1 - 2 * np.abs(np.fmod(whole, 2)))
    return np.where(size == 0, np.copysign(0, x), size)


def cospi(x: Array) -> Array:
    return np.asarray(sinpi(0.5 - np.abs(np.fmod(x, 2))) + 0)


def powr(x: Array, y: Array) -> Array:
    is_undefined = (x < 0) | np.isnan(y * np.log(np.abs(x)))
    return np.where(is_undefined, np.nan, np.power(np.abs(x), y))


def rootn(x: Array, n: Array) -> Array:
    size = np.power(np.abs(x), 1 / n)
    is_odd = n % 2 == 1
    return np.where(
        (n == 0) | (x < 0) & ~is_odd, np.nan, np.where(is_odd, np.copysign(size, x), size)
    )


def fract(x: Array, kind: str) -> Array:
    below_one = np.nextafter(TYPES[kind](1), TYPES[kind](0))
    return np.where(
        np.isinf(x) | (x == 0), np.copysign(0, x), np.minimum(x - np.floor(x), below_one)
    )


def nextafter(x: Array, y: Array, kind: str) -> Array:
    return np.where(x == y, y, np.nextafter(x.astype(TYPES[kind]), y.astype(TYPES[kind])))


@dataclasses.dataclass(frozen=True)
class Function:
    #: In x, y and z, and the integer n.
    call: str
    #: OpenCL's bound for float and double. A half's is at most 2.
    ulps: float
    reference: Callable[..., Array]
    takes_type: bool = False
    #: The error counts in ULPs of this, where the result is smaller.
    floor: float = 0

    @property
    def variables(self) -> list[str]:
        return re.findall(r"\b[xyzn]\b", self.call)


ROUNDED = 0.5
#: The functions of one argument that NumPy has too, by their bounds.
IN_NUMPY = {
    0: "ceil floor rint trunc",
    2: "cbrt log1p",
    3: "exp exp2 expm1 log log2 log10 sqrt",
    4: "acos acosh asin asinh cos cosh sin sinh",
    5: "atan atanh tan tanh",
}
FUNCTIONS = [
    *(Function(f"{f}(x)", n, getattr(np, f)) for n, fs in IN_NUMPY.items() for f in fs.split()),
    *(Function(f"{name}(x)", 16, libm(name)) for name in ("erf", "erfc", "tgamma")),
    # OpenCL has no bound for this one.
    Function("lgamma(x)", 16, libm("lgamma"), floor=1),
    Function("exp10(x)", 3, lambda x: np.power(10, x)),
    Function("rsqrt(x)", 2, lambda x: 1 / np.sqrt(x)),
    Function("sinpi(x)", 4, sinpi),
    Function("cospi(x)", 4, cospi),
    Function("tanpi(x)", 6, lambda x: sinpi(x) / cospi(x)),
    Function("acospi(x)", 5, lambda x: np.arccos(x) / PI),
    Function("asinpi(x)", 5, lambda x: np.arcsin(x) / PI),
    Function("atanpi(x)", 5, lambda x: np.arctan(x) / PI),
    Function("atan2(x, y)", 6, np.arctan2),
    Function("atan2pi(x, y)", 6, lambda x, y: np.arctan2(x, y) / PI),
    Function("hypot(x, y)", 4, np.hypot),
    Function("pow(x, y)", 16, np.power),
    Function("powr(x, y)", 16, powr),
    Function("pown(x, n)", 16, np.power),
    Function("rootn(x, n)", 16, rootn),
    Function("x / y", 2.5, np.divide),
    Function("fmod(x, y)", 0, np.fmod),
    Function("remainder(x, y)", 0, libm("remainder")),
    Function("round(x)", 0, libm("round")),
    Function("logb(x)", 0, libm("logb")),
    Function("fdim(x, y)", ROUNDED, lambda x, y: np.where(x <= y, 0, x - y)),
    Function("ldexp(x, n)", ROUNDED, lambda x, n: np.ldexp(x, n.astype(int))),
    Function("frexp(x, &integer)", 0, lambda x: np.frexp(x)[0]),
    Function("modf(x, &other)", 0, lambda x: np.modf(x)[0]),
    Function("fract(x, &other)", ROUNDED, fract, takes_type=True),
    Function("fma(x, y, z)", ROUNDED, fma, takes_type=True),
    Function("nextafter(x, y)", 0, nextafter, takes_type=True),
]
#: For doubles, and for floats with -cl-fp32-correctly-rounded-divide-sqrt.
STRICT = [Function("x / y", ROUNDED, np.divide), Function("sqrt(x)", ROUNDED, np.sqrt)]


def samples(kind: str, count: int, seed: int) -> dict[str, Array]:
    """Every pair of special values, then any bits, moderate numbers, and near-cancellations."""
    random, number = np.random.default_rng(seed), TYPES[kind]
    info = np.finfo(number)
    sizes = [0.0, 0.5, 1, 1.5, 2, 3, np.inf, np.nan, info.max, info.tiny, 1 - info.epsneg]
    specials = np.array(list(itertools.product([s * x for x in sizes for s in (1, -1)], repeat=2)))

    def column(first: Array) -> Array:
        part = count // 5
        parts: list[Array] = [
            first,
            np.frombuffer(random.bytes(part * info.bits // 8), number),
            random.uniform(-1, 1, part),
            random.normal(0, 1, part) * 2.0 ** random.uniform(-3, 9, part),
            1 + random.normal(0, 1, part) * 2.0 ** random.uniform(-info.nmant, 0, part),
            np.rint(random.normal(0, 1, part) * 2.0 ** random.uniform(0, 24, part)) * (np.pi / 2),
        ]
        values = np.concatenate([np.asarray(one).astype(number) for one in parts])
        values[len(first) :] = random.permutation(values[len(first) :])
        return np.where(
            np.abs(values) < info.tiny, values * 0, np.where(np.isnan(values), np.nan, values)
        )

    x, y = column(specials[:, 0]), column(specials[:, 1])
    z = np.where(random.random(len(x)) < 0.3, -x * y, column(specials[::-1, 0]))
    n = np.rint(random.normal(0, 1, len(x)) * 2.0 ** random.uniform(0, 8, len(x)))
    return {"x": x, "y": y, "z": np.where(np.abs(z) < info.tiny, 0, z), "n": n.astype(np.int32)}


def errors(got: Array, wanted: Array, floor: float) -> Array:
    """In ULPs. A wrong NaN, infinity or sign of zero is infinitely wrong."""
    info: np.finfo[Any] = np.finfo(got.dtype)
    # Infinity counts as the number after the largest.
    top = np.longdouble(2) ** info.maxexp
    ours, theirs = np.clip(got.astype(np.longdouble), -top, top), np.clip(wanted, -top, top)
    exponent = np.frexp(np.clip(np.abs(theirs), max(floor, float(info.tiny)), info.max))[1]
    error = np.abs(ours - theirs) / np.ldexp(np.longdouble(1), exponent - info.nmant - 1)
    error = np.where(got == wanted.astype(got.dtype), np.minimum(error, ROUNDED), error)
    error = np.where((got == 0) & (np.abs(wanted) < info.tiny), 0, error)
    error = np.where((wanted == 0) & (np.signbit(got) != np.signbit(wanted)), np.inf, error)
    error = np.where(np.isinf(wanted) & (got != wanted), np.inf, error)
    return np.where(
        np.isnan(got) | np.isnan(wanted),
        np.where(np.isnan(got) == np.isnan(wanted), 0, np.inf),
        error,
    )


def measure(
    setup: Setup, kind: str, functions: list[Function], is_loose: bool, *flags: str
) -> bool:
    functions = [function for function in functions if re.search(setup.only, function.call)]
    device, inputs = Vulkan.of(setup, *flags), samples(kind, setup.count or 100_000, setup.seed)
    text = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" + "".join(
        f"kernel void k{i}(global {kind} *out, global {kind} *xs, global {kind} *ys, "
        f"global {kind} *zs, global int *ns) {{ size_t i = get_global_id(0); "
        "int integer, n = ns[i]; "
        f"{kind} other, x = xs[i], y = ys[i], z = zs[i]; out[i] = {function.call}; }}\n"
        for i, function in enumerate(functions)
    )
    with tempfile.TemporaryDirectory() as folder:
        module = pathlib.Path(folder) / "k.spv"
        run(setup.gpucc, *device.flags, "-", "-o", module, text=text)
        if is_loose:
            loosen(module, setup.runtimes[0].prefix / "bin")
        launches = [
            isolated.Launch(
                f"k{i}", [np.zeros_like(inputs["x"]), *inputs.values()], inputs["x"].shape
            )
            for i in range(len(functions))
        ]
        launches = isolated.execute(device, module.read_bytes(), launches)

    faults, worst = [], []
    for function, launch in zip(functions, launches, strict=True):
        columns = [inputs[v].astype(np.longdouble) for v in function.variables]
        wanted = function.reference(*columns, *[kind] * function.takes_type).astype(np.longdouble)
        got = np.asarray(launch.arguments[0])
        error = errors(got, wanted, function.floor)
        at = int(np.argmax(error))
        worst.append(f"{function.call.split('(')[0]} {error[at]:.2f}")
        if not error[at] <= (min(function.ulps, 2) if kind == "half" else function.ulps):
            faults.append(
                f"FAILED {kind} {function.call} at {[float(c[at]) for c in columns]}: "
                f"{got[at]} is {error[at]:.2f} ULP from {wanted[at]}"
            )
    print("  " + ", ".join(worst))
    title = f"{kind} functions within their bounds" + ", computed loosely" * is_loose
    return tally(" ".join([title, *flags]), len(functions), faults)


def in_ulps(setup: Setup) -> bool:
    """The mathematical functions are within OpenCL's bounds under Vulkan."""
    results = []
    with np.errstate(all="ignore"):
        for is_loose in (False, True):
            results += [
                measure(setup, kind, FUNCTIONS + STRICT * (kind == "double"), is_loose)
                for kind in TYPES
            ]
            results.append(
                measure(setup, "float", STRICT, is_loose, "-cl-fp32-correctly-rounded-divide-sqrt")
            )
    return all(results)
