"""Writes random HIP kernels, and a program that launches several of them."""

import dataclasses
import enum

from conformance.random_kernels import syntax
from conformance.random_kernels.classes import Classes
from conformance.random_kernels.generator import (
    GROUPS,
    RANK,
    TILES,
    Generator,
    Makers,
    Program,
    Scope,
)
from conformance.random_kernels.machine import WARP
from conformance.random_kernels.sharing import Sharing
from conformance.random_kernels.structs import StructArgument
from conformance.random_kernels.syntax import Statement, braced, branch, inert
from conformance.random_kernels.warps import Warps

SHAPES = [(64, 1), (16, 4), (5, 9), (48, 2), (32, 1)]
PRELUDE = """\
#include <hip/hip_runtime.h>
typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
struct Buffer {
  const char *name;
  uint size, *words;
  Buffer(const char *name, uint size) : name(name), size(size) {
    if (hipMallocManaged(&words, 4 * size)) exit(1);
    for (uint i = 0; i < size; ++i) words[i] = i * 2654435761u >> 12;
  }
  ~Buffer() {
    if (hipGetLastError() || hipDeviceSynchronize()) exit(1);
    printf("%s =", name);
    for (uint i = 0; i < size; ++i) printf(" %u", words[i]);
    puts("");
  }
};
"""


class Barriers(enum.Enum):
    """Where a kernel's barriers are. Hardware pairs those of different warps by their count."""

    #: In uniform code, from which threads may have returned.
    AFTER_RETURNS = enum.auto()
    #: Also under conditions that hold for the first lane of every warp.
    IN_EVERY_WARP = enum.auto()
    #: In any code, so that they order nothing between warps.
    ANYWHERE = enum.auto()


class HIPGenerator(Generator):
    FUNCTION = "static __device__"
    RESTRICT = "__restrict__"
    ATOMIC_ADD = "atomicAdd"
    CONSTANT = "__constant__"
    HAS_WARPS = True

    def __init__(self, seed: int, omitted: frozenset[int]) -> None:
        super().__init__(seed, SHAPES[seed % len(SHAPES)], omitted)
        self.barriers = self.random.choice(list(Barriers))
        anywhere = self.barriers == Barriers.ANYWHERE
        sharing = Sharing(self, WARP if anywhere else self.size, anywhere)
        self.topics = [sharing, Warps(sharing)]
        self.topics += [topic(self) for topic in (StructArgument, Classes) if self.chance(0.3)]

    def pointer_type(self, space: str) -> str:
        return "const uint *" if space == "constant" else "uint *"

    def barrier_text(self, space: str) -> str:
        return "__syncthreads();"

    def allocate_local(self, name: str, words: int) -> None:
        self.local_arrays.append(f"__shared__ uint {name}[{words}];")

    def diverges(self, scope: Scope) -> bool:
        return self.chance(0.75) if self.barriers == Barriers.ANYWHERE else super().diverges(scope)

    def helper_scope(self, scope: Scope) -> Scope:
        inner = super().helper_scope(scope)
        apart = self.barriers == Barriers.ANYWHERE
        return dataclasses.replace(inner, divergent=True) if apart else inner

    def early_return(self, scope: Scope) -> Statement:
        leave = braced(self.result(), syntax.jump("end", "return;"))
        return branch(self.varying().equals(self.random.randrange(4)), leave)

    def in_some_lanes(self, scope: Scope) -> Statement:
        test = self.random.choice(
            [self.random.randint(1, WARP * 3 // 4) > RANK % WARP, RANK % 4 < 3]
        )
        return branch(test, self.block(scope.inner(exits=())))

    def makers(self, scope: Scope) -> Makers:
        makers = super().makers(scope)
        if self.barriers != Barriers.IN_EVERY_WARP:
            return makers if scope.in_helper else [*makers, (1, self.early_return)]
        return [*makers, (2, self.in_some_lanes)] if scope.depth and not scope.divergent else makers


def program(seed: int, omitted: frozenset[int] = frozenset()) -> Program:
    return HIPGenerator(seed, omitted).program(length=3)


def kernel(of: Program) -> str:
    parameters = "".join(f"{p.type} {p.name}, " for p in of.parameters)
    rank = "threadIdx.y * blockDim.x + threadIdx.x" if of.shape[1] > 1 else "threadIdx.x"
    start = f"uint rank = {rank}, group = blockIdx.x, groups = gridDim.x;"
    body = braced(*map(inert, (*of.local_arrays, start)), of.body)
    return "\n".join(
        [*of.definitions, f"__global__ void k{of.seed}({parameters}uint tiles) {body}"]
    )


def launch(of: Program) -> Statement:
    """The buffers are temporaries, which print themselves at the end of the statement."""
    arguments = "".join(
        f'Buffer("{p.name}", {len(p.contents)}).words, ' if p.contents else f"{p.argument}, "
        for p in of.parameters
    )
    return inert(f"k{of.seed}<<<{GROUPS}, dim3{of.shape}>>>({arguments}{TILES});")


def source(programs: list[Program]) -> str:
    kernels = "\n".join(map(kernel, programs))
    return f"{PRELUDE}{kernels}\nint main() {braced(*map(launch, programs))}\n"
