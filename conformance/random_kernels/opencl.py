"""Writes random OpenCL C programs, and a kernel that is several of them in a row."""

from conformance.random_kernels import pointers, syntax, tickets
from conformance.random_kernels.generator import (
    GROUPS,
    TILES,
    Generator,
    Makers,
    Parameter,
    Program,
    Scope,
)
from conformance.random_kernels.integers import Integers
from conformance.random_kernels.jumps import Jumps
from conformance.random_kernels.sharing import Sharing
from conformance.random_kernels.structs import StructArgument
from conformance.random_kernels.syntax import Statement, Threads, braced, inert

#: How many consecutive seeds share a kernel, and so the shape of their work-groups.
BATCH = 8
SHAPES = [(8, 1), (4, 1), (16, 1), (4, 3), (20, 1)]


class OpenCLGenerator(Generator):
    FUNCTION = "static"
    RESTRICT = "restrict"
    ATOMIC_ADD = "atomic_add"
    CONSTANT = "constant"
    HAS_WARPS = False

    def __init__(self, seed: int, omitted: frozenset[int]) -> None:
        super().__init__(seed, SHAPES[seed // BATCH % len(SHAPES)], omitted)
        self.topics = [Sharing(self, self.size)]

    def pointer_type(self, space: str) -> str:
        return f"{space} uint *"

    def barrier_text(self, space: str) -> str:
        both = "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE"
        return f"barrier({both if self.chance(0.2) else f'CLK_{space.upper()}_MEM_FENCE'});"

    def allocate_local(self, name: str, words: int) -> None:
        if self.chance(0.6):
            self.parameters.append(Parameter(self.parameter_type("local"), name, f"local:{words}"))
        else:
            self.local_arrays.append(f"local uint {name}[{words}];")

    def broadcast(self, _: Scope) -> Statement:
        leader = self.random.choice([0, self.random.randrange(self.size)])
        y, x = divmod(leader, self.shape[0])
        call = f"work_group_broadcast(ticket, {f'{x}, {y}' if self.shape[1] > 1 else x})"

        def received(threads: Threads) -> list[int]:
            return [tickets.TICKET.value(threads[leader])] * len(threads)

        return tickets.ticket(self, syntax.word(leader), call, received)

    def fence(self, _: Scope) -> Statement:
        return inert(f"mem_fence(CLK_{self.random.choice(['LOCAL', 'GLOBAL'])}_MEM_FENCE);")

    def makers(self, scope: Scope) -> Makers:
        return [*super().makers(scope), (0.2, self.fence), (not scope.divergent, self.broadcast)]


def program(seed: int, omitted: frozenset[int] = frozenset()) -> Program:
    generator = OpenCLGenerator(seed, omitted)
    for topic, share in ((StructArgument, 0.3), (Integers, 0.25), (pointers.Pointers, 0.1)):
        if generator.chance(share):
            generator.topics.append(topic(generator))
    if generator.chance(0.2):
        generator.topics.append(Jumps(generator, depth=2, weight=4))
    return generator.program(length=3)


def tangled_program(seed: int, omitted: frozenset[int] = frozenset()) -> Program:
    """Mostly what a shader has no form for. Without pointers there is far more control flow."""
    generator, has_pointers = OpenCLGenerator(seed, omitted), seed % 2 == 0
    if has_pointers:
        generator.topics.append(pointers.Pointers(generator))
    generator.topics.append(Jumps(generator, depth=2 if has_pointers else 4, weight=40))
    return generator.program(length=3)


def source(programs: list[Program]) -> str:
    definitions = dict.fromkeys(text for p in programs for text in p.definitions)
    parameters = "".join(f"{p.type} {p.name}, " for one in programs for p in one.parameters)
    rank = "get_local_id(1) * get_local_size(0) + " * (programs[0].shape[1] > 1) + "get_local_id(0)"
    body = braced(
        *(inert(array) for p in programs for array in p.local_arrays),
        inert(f"uint rank = {rank}, group = get_group_id(0), groups = get_num_groups(0);"),
        *(braced(p.body) for p in programs),
    )
    return "\n".join([*definitions, f"kernel void k({parameters}uint tiles) {body}\n"])


def arguments(programs: list[Program]) -> list[str]:
    """What `gpucc run` needs to launch the kernel."""
    x, y = programs[0].shape
    values = [f"{p.name}={p.argument}" for one in programs for p in one.parameters]
    return ["--global", f"{GROUPS * x},{y}", "--local", f"{x},{y}", *values, f"tiles={TILES}"]
