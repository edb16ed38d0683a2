"""Random HIP kernels whose threads diverge around shuffles, votes and barriers.

Each statement is both printed as HIP and carried out here, for all threads at once under a mask,
as a GPU with warps of 32 would.
"""

import dataclasses
import pathlib
import random
import subprocess
import tempfile
from collections.abc import Callable
from typing import Any

import numpy as np

from conformance.setup import Runtime, Setup, in_parallel, run, tally

#: A 32-bit word for each thread, and a truth value for each.
Words = Any
Mask = Any
SHAPES = [(64, 1), (16, 4), (5, 9), (48, 2)]
NAMES = "abc"
WARP = 32


class Block:
    """The state of one block of threads."""

    def __init__(self, size: int) -> None:
        self.rank = np.arange(size, dtype=np.uint32)
        self.values = {name: self.rank * np.uint32(3 + 2 * i) for i, name in enumerate(NAMES)}
        self.shared: dict[int, Words] = {}
        self.continuing = np.zeros(size, np.bool_)
        self.breaking = np.zeros(size, np.bool_)


@dataclasses.dataclass
class Expression:
    text: str
    value: Callable[[Block, Mask], Words]


@dataclasses.dataclass
class Statement:
    text: str
    #: Returns the threads that go on to the next statement.
    run: Callable[[Block, Mask], Mask]


def shuffled(block: Block, active: Mask, values: Words, lanes: Words) -> Words:
    padded = np.zeros(len(values) + WARP, np.uint32)
    padded[: len(values)] = np.where(active, values, 0)
    return padded[block.rank // WARP * WARP + lanes % WARP]


def ballots(block: Block, votes: Mask) -> Words:
    bits = votes.astype(np.uint32) << block.rank % WARP
    return np.add.reduceat(bits, range(0, len(bits), WARP), dtype=np.uint32)[block.rank // WARP]


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.sites = 0

    def small(self) -> Expression:
        """A number below 4 that depends on the thread, on its warp, or on neither."""
        name, shift = self.random.choice(NAMES), self.random.randrange(3)
        return self.random.choice(
            [
                Expression(f"({name} >> {shift}) % 4", lambda b, _: (b.values[name] >> shift) % 4),
                Expression("rank / 32 % 4", lambda b, _: b.rank // WARP % 4),
                Expression(
                    f"(rank < {9 << shift})", lambda b, _: np.uint32(1) * (b.rank < 9 << shift)
                ),
                Expression(f"(six >> {shift}) % 4", lambda b, _: b.rank * 0 + (6 >> shift) % 4),
            ]
        )

    def expression(self) -> Expression:
        x, y = self.random.choices(NAMES, k=2)
        # Each has memory of its own, because the arms of a branch run in no set order.
        site, self.sites = self.sites, self.sites + 1

        def exchange(b: Block, active: Mask) -> Words:
            shared = b.shared.setdefault(site, np.zeros_like(b.rank))
            shared[active] = b.values[x][active]
            return shared[b.values[y] % len(b.rank)]

        def odd(b: Block, active: Mask) -> Mask:
            return np.logical_and(active, b.values[x] % 2)

        return self.random.choice(
            [
                Expression(f"{x} ^ {y} >> 3", lambda b, _: b.values[x] ^ b.values[y] >> 3),
                Expression(
                    f"__shfl({x}, {y} % 32)", lambda b, m: shuffled(b, m, b.values[x], b.values[y])
                ),
                Expression(f"unsigned(__ballot({x} % 2))", lambda b, m: ballots(b, odd(b, m))),
                Expression(
                    f"__syncthreads_count({x} % 2)", lambda b, m: b.rank * 0 + int(odd(b, m).sum())
                ),
                Expression(f"exchange(shared + {96 * site}, rank, {x}, {y} % size)", exchange),
            ]
        )

    def assignment(self) -> Statement:
        name, e = self.random.choice(NAMES), self.expression()

        def assign(b: Block, active: Mask) -> Mask:
            new = b.values[name] * 5 + 1 + e.value(b, active)
            b.values[name] = np.where(active, new, b.values[name])
            return active

        return Statement(f"{name} = {name} * 5 + 1 + ({e.text});", assign)

    def branch(self, depth: int, in_loop: bool) -> Statement:
        test, then = self.small(), self.sequence(depth, in_loop)
        other = self.sequence(depth, in_loop, self.random.randrange(2))

        def choose(b: Block, active: Mask) -> Mask:
            taken = np.logical_and(active, test.value(b, active) % 2)
            return then.run(b, taken) | other.run(b, active & ~taken)

        text = f"if (({test.text}) % 2) {{\n{then.text}\n}} else {{\n{other.text}\n}}"
        return Statement(text, choose)

    def loop(self, depth: int) -> Statement:
        count, body = self.small(), self.sequence(depth, in_loop=True)

        def repeat(b: Block, active: Mask) -> Mask:
            outer, limit = (b.breaking, b.continuing), count.value(b, active)
            b.breaking = np.zeros_like(active)
            for round_ in range(4):
                b.continuing = np.zeros_like(active)
                b.breaking = b.breaking | (active & (limit <= round_))
                active = body.run(b, active & (limit > round_)) | b.continuing
            done = b.breaking
            b.breaking, b.continuing = outer
            return done

        return Statement(f"for (unsigned n = {count.text}; n; --n) {{\n{body.text}\n}}", repeat)

    def jump(self, in_loop: bool) -> Statement:
        test = self.small()
        kind = self.random.choice(["return", "break", "continue"] if in_loop else ["return"])

        def leave(b: Block, active: Mask) -> Mask:
            leaving = np.logical_and(active, test.value(b, active) == 1)
            if kind == "break":
                b.breaking = b.breaking | leaving
            elif kind == "continue":
                b.continuing = b.continuing | leaving
            return active & ~leaving

        return Statement(f"if (({test.text}) == 1) {kind};", leave)

    def sequence(self, depth: int, in_loop: bool, length: int | None = None) -> Statement:
        makers: list[Callable[[], Statement]] = [self.assignment] * 4
        makers.append(lambda: self.jump(in_loop))
        if depth:
            makers += [lambda: self.branch(depth - 1, in_loop), lambda: self.loop(depth - 1)] * 2
        length = self.random.randint(1, 3) if length is None else length
        parts = [self.random.choice(makers)() for _ in range(length)]

        def in_turn(b: Block, active: Mask) -> Mask:
            for part in parts:
                active = part.run(b, active)
            return active

        return Statement("\n".join(part.text for part in parts), in_turn)


PROGRAM = """#include <hip/hip_runtime.h>
__device__ unsigned exchange(unsigned *shared, unsigned rank, unsigned value, unsigned from) {{
  shared[rank] = value;
  __syncthreads();
  value = shared[from];
  __syncthreads();
  return value;
}}
__device__ void body(unsigned &a, unsigned &b, unsigned &c, unsigned *shared, unsigned rank,
                     unsigned size, unsigned six) {{
{body}
}}
__global__ void k(unsigned *out, unsigned six) {{
  __shared__ unsigned shared[96 * {sites} + 1];
  unsigned rank = threadIdx.y * blockDim.x + threadIdx.x, a = 3 * rank, b = 5 * rank, c = 7 * rank;
  for (int i = 0; i < {sites}; ++i) shared[96 * i + rank] = 0;
  __syncthreads();
  body(a, b, c, shared, rank, blockDim.x * blockDim.y, six);
  out[rank] = a + 3 * b + 5 * c;
}}
int main() {{
  unsigned *out;
  if (hipMallocManaged(&out, 4 * 96)) return 1;
  k<<<1, dim3({x}, {y})>>>(out, 6);
  if (hipDeviceSynchronize()) return 1;
  for (int i = 0; i < {x} * {y}; ++i) printf("%u\\n", out[i]);
}}
"""


def case(seed: int) -> tuple[str, list[int]]:
    """A program, and what it has to print."""
    generator = Generator(seed)
    x, y = generator.random.choice(SHAPES)
    body, block = generator.sequence(2, in_loop=False, length=3), Block(x * y)
    body.run(block, np.ones(x * y, np.bool_))
    a, b, c = block.values.values()
    return PROGRAM.format(body=body.text, x=x, y=y, sites=generator.sites), (
        a + 3 * b + 5 * c
    ).tolist()


def fault(setup: Setup, seed: int) -> str | None:
    source, expected = case(seed)

    def agrees(runtime: Runtime, program: pathlib.Path) -> bool:
        try:
            done = subprocess.run(
                program, env=runtime.environment(), capture_output=True, timeout=300
            )
        except subprocess.TimeoutExpired:
            return False
        return [int(word) for word in done.stdout.split()] == expected

    with tempfile.TemporaryDirectory() as folder:
        program = pathlib.Path(folder, "program")
        level = "-O0" if seed % 4 == 0 else "-O2"
        run(setup.gpucc, level, "-x", "hip", "-", "-o", program, text=source)
        wrong = [runtime.name for runtime in setup.runtimes if not agrees(runtime, program)]
    return f"seed {seed} is wrong on {', '.join(wrong)} at {level}:\n{source}" if wrong else None


def divergence(setup: Setup) -> bool:
    """Random divergent HIP kernels, against a model of warps in lock step."""
    seeds = range(setup.seed, setup.seed + (setup.count or 300))
    faults = in_parallel(lambda seed: fault(setup, seed), seeds)
    return tally("divergent kernels", len(seeds), [text for text in faults if text])
