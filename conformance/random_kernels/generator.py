"""What random OpenCL and HIP programs share: their frame, their control flow and their helpers.

A program mixes everything that it computes into three words for each thread. Its simple
statements come from topics, each in a file of its own.
"""

import abc
import dataclasses
import random
import re
from collections.abc import Callable
from typing import Any

from conformance.random_kernels import syntax
from conformance.random_kernels.machine import Block, Pointer, Thread
from conformance.random_kernels.syntax import (
    WORD,
    Expression,
    Place,
    Statement,
    Threads,
    advanced,
    assign,
    braced,
    branch,
    declare,
    inert,
    jump,
    repeat,
    sequence,
    variable,
    word,
)

#: The blocks of a launch, and the tiles that a grid-stride loop shares among them.
GROUPS, TILES = 2, 3
RANK, GROUP = variable("rank"), variable("group")
A, B, C = STATE = variable("a"), variable("b"), variable("c")
DIGEST = A + B * 3 + C * 5


@dataclasses.dataclass
class Parameter:
    type: str
    name: str
    #: As `gpucc run` takes it.
    argument: str
    #: For a buffer that the kernel may write, what it holds in the model.
    contents: list[int] | bytearray | None = None


@dataclasses.dataclass
class Program:
    """The parts of a kernel. Names that lie outside the body carry the seed."""

    seed: int
    shape: tuple[int, int]
    definitions: list[str]
    parameters: list[Parameter]
    local_arrays: list[str]
    body: Statement
    #: The statements that a reduction can try to leave out, the outer before the inner.
    removable: list[int]


@dataclasses.dataclass(frozen=True)
class Scope:
    """Where a statement stands."""

    depth: int
    #: Whether some threads may be elsewhere.
    divergent: bool = False
    in_helper: bool = False
    #: The jumps that may be taken from here.
    exits: tuple[Statement, ...] = ()
    #: The counters of the loops around, if all threads agree on them.
    counters: tuple[Expression, ...] = ()

    def inner(self, **changes: Any) -> "Scope":
        return dataclasses.replace(self, depth=self.depth - 1, **changes)

    def apart(self) -> "Scope":
        """Inside a branch on which threads disagree, from which not all jumps are safe."""
        return self.inner(divergent=True, exits=self.exits if self.divergent else ())


#: Ways to make a statement, each with its weight.
Makers = list[tuple[float, Callable[[Scope], Statement]]]
BREAK, CONTINUE = jump("break"), jump("continue")


@dataclasses.dataclass
class Array:
    """Words that a block shares, in rows that have one word for each thread."""

    pointer: Place
    space: str
    rows: int = 1


class Topic(abc.ABC):
    """A family of statements, and the variables that they need."""

    def __init__(self, generator: "Generator") -> None:
        self.generator, self.random = generator, generator.random

    @abc.abstractmethod
    def makers(self, scope: Scope) -> Makers: ...

    def around(self, body: Statement) -> Statement:
        """Sets the variables up before the body, and mixes them into the result after it."""
        return body


def pattern(count: int) -> list[int]:
    """What a buffer of words holds at first."""
    return [i * 2654435761 % (1 << 32) >> 12 for i in range(count)]


def mentions(text: object, name: object) -> bool:
    return re.search(rf"\b{name}\b", str(text)) is not None


class Generator(abc.ABC):
    #: How the language spells these.
    FUNCTION: str
    RESTRICT: str
    ATOMIC_ADD: str
    CONSTANT: str
    #: Whether divergent code can tell which threads run it together.
    HAS_WARPS: bool

    def __init__(self, seed: int, shape: tuple[int, int], omitted: frozenset[int]) -> None:
        self.seed, self.shape, self.omitted = seed, shape, omitted
        self.random, self.size = random.Random(seed), shape[0] * shape[1]
        self.topics: list[Topic] = []
        self.definitions: dict[str, str] = {}
        self.parameters: list[Parameter] = []
        self.local_arrays: list[str] = []
        #: What each block and thread has before the first statement.
        self.preparations: list[Callable[[Block], dict[str, Any]]] = []
        self.removable: list[int] = []
        self.names = self.statements = 0
        self.mode, self.out = variable(f"mode{seed}"), variable(f"out{seed}")
        spaces = {"s": "local", "r": "local", "g": "global", "h": "global"}
        self.arrays = [Array(variable(f"{stem}{seed}"), space) for stem, space in spaces.items()]
        #: How often a pointer parameter is restrict.
        self.restriction = self.random.choice([0, 0.7, 1])

    @abc.abstractmethod
    def pointer_type(self, space: str) -> str: ...

    @abc.abstractmethod
    def barrier_text(self, space: str) -> str: ...

    @abc.abstractmethod
    def allocate_local(self, name: str, words: int) -> None: ...

    def barrier(self, space: str) -> Statement:
        text = self.barrier_text(space)
        return Statement(text, lambda threads: threads[0].block.touched[space].clear())

    def name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.seed}_{self.names}"

    def temporary(self, stem: str) -> Place:
        self.names += 1
        return variable(f"{stem}_{self.names}")

    def chance(self, of: float) -> bool:
        return self.random.random() < of

    def parameter_type(self, space: str) -> str:
        return self.pointer_type(space) + (self.RESTRICT if self.chance(self.restriction) else "")

    def function(self, result: str, stem: str, parameters: str, *body: Statement) -> str:
        """Defines a helper, and returns its name."""
        name = self.name(stem)
        inlining = "__attribute__((noinline)) " if self.chance(0.4) else ""
        head = f"{self.FUNCTION} {inlining}{result} {name}({parameters})"
        self.definitions[name] = f"{head} {braced(*body)}"
        return name

    def state(self) -> Place:
        return self.random.choice(STATE)

    def value(self, depth: int = 1) -> Expression:
        if depth == 0:
            return self.random.choice([*STATE, *STATE, RANK, word(self.random.randrange(99))])
        x, y, shift = self.state(), self.value(depth - 1), self.random.randrange(1, 9)
        return self.random.choice([x + y, x - y, x * 3 + y, (x >> shift) ^ y, (x << shift) | y, x])

    def mix(self, new: Expression) -> Statement:
        place = self.state()
        return assign(place, place * 5 + new)

    def uniform(self, scope: Scope) -> Expression:
        """A number below 4 on which a block agrees."""
        bits = self.mode >> self.random.randrange(24)
        return self.random.choice([bits, bits, *(bits + x for x in (GROUP, *scope.counters))]) % 4

    def varying(self) -> Expression:
        """A number below 4 that depends on the thread."""
        bits = self.state() >> self.random.randrange(6)
        return self.random.choice([bits, bits, RANK, RANK // max(self.size // 3, 1)]) % 4

    def small(self, scope: Scope, divergent: bool) -> Expression:
        return self.varying() if divergent else self.uniform(scope)

    def condition(self, scope: Scope, divergent: bool) -> Expression:
        x, bound = self.small(scope, divergent), self.random.randrange(1, 4)
        test = self.random.choice([x < bound, x >= bound, x.equals(bound)])
        if self.chance(0.2):
            join = self.random.choice([syntax.both, syntax.either])
            return join(test, self.condition(scope, divergent))
        return test

    def diverges(self, scope: Scope) -> bool:
        return self.chance(0.75 if scope.divergent else 0.35)

    def conditional(self, scope: Scope) -> Statement:
        """An if, perhaps with a chain of else-ifs on one number."""
        divergent = self.diverges(scope)
        inner = scope.apart() if divergent else scope.inner()
        rest = self.block(inner) if self.chance(0.4) else None
        if self.chance(0.5):
            return branch(self.condition(scope, divergent), self.block(inner), rest)
        selector = self.small(scope, divergent)
        for case in self.random.sample(range(4), 2):
            rest = branch(selector.equals(case), self.block(inner), rest)
        assert rest
        return rest

    def switch(self, scope: Scope) -> Statement:
        divergent = self.diverges(scope)
        inner = scope.apart() if divergent else scope.inner()
        inner = dataclasses.replace(inner, exits=tuple(e for e in inner.exits if e is not BREAK))
        arms = {}
        for case in self.random.sample([0, 1, 2, 3, None], self.random.randint(2, 3)):
            # Lanes that fall into an arm need not join those that jumped to it.
            falls = not (divergent and self.HAS_WARPS) and self.chance(0.3)
            arms[case] = sequence(self.block(inner, 1), inert() if falls else BREAK)
        return syntax.switch(self.small(scope, divergent), arms)

    def loop(self, scope: Scope) -> Statement:
        counter, exits = self.temporary("i"), (BREAK, CONTINUE)
        if self.diverges(scope) or scope.divergent:
            inner = scope.inner(divergent=True, exits=exits)
            trips = self.varying()
            return syntax.for_loop(counter, trips, counter, counter - 1, self.statements_of(inner))
        inner = scope.inner(exits=exits, counters=(*scope.counters, counter))
        trips = self.random.choice([word(2), self.uniform(scope), self.uniform(scope) + 1])
        return repeat(counter, trips, self.statements_of(inner))

    def grid_stride(self, scope: Scope) -> Statement:
        tile, row = self.temporary("tile"), self.temporary("row")
        body = self.statements_of(scope.inner(exits=(), counters=(*scope.counters, tile)))
        return syntax.for_loop(
            tile,
            GROUP,
            tile < variable("tiles"),
            tile + variable("groups"),
            declare(row, advanced(self.out, tile * self.size), self.pointer_type("global")),
            self.mix(row[RANK]),
            body,
            assign(row[RANK], self.value()),
        )

    def guarded_in_loop(self, scope: Scope) -> Statement:
        """Threads leave the loop at different times, but all after the round that has barriers."""
        counter, end, when = self.temporary("i"), self.temporary("end"), self.random.randrange(2)
        guarded = branch(counter.equals(when), self.block(scope.inner(exits=()), 1))
        loop = repeat(counter, end, guarded, self.mix(counter))
        return braced(declare(end, self.varying() + (when + 1)), loop)

    def leave(self, scope: Scope) -> Statement:
        return branch(self.condition(scope, scope.divergent), self.random.choice(scope.exits))

    def helper_scope(self, scope: Scope) -> Scope:
        exits = (jump("return", f"return {syntax.bare(DIGEST)};"),)
        return scope.inner(in_helper=True, exits=exits, counters=())

    def call(self, scope: Scope) -> Statement:
        """Statements in a function of their own, which takes the arrays that they use."""
        body, result = self.statements_of(self.helper_scope(scope)), self.state()
        types = {str(x): "uint " for x in (*STATE, RANK, GROUP, self.mode)}
        types |= {str(x.pointer): self.parameter_type(x.space) + " " for x in self.arrays}
        end = inert(f"return {syntax.bare(DIGEST)};")
        names = [name for name in types if mentions(sequence(body, end), name)]
        name = self.function("uint", "part", ", ".join(types[n] + n for n in names), body, end)

        def run(threads: Threads) -> None:
            callers = [t.values.copy() for t in threads]
            body.run(threads)
            syntax.land(threads, "return")
            for thread, values in zip(threads, callers, strict=True):
                returned, thread.values = DIGEST.value(thread), values
                result.store(thread, returned)

        return Statement(f"{result} = {name}({', '.join(names)});", run)

    def makers(self, scope: Scope) -> Makers:
        makers: Makers = [(1.5, lambda _: self.mix(self.value(2)))]
        if scope.exits:
            makers.append((1, self.leave))
        if scope.depth:
            makers += [(3, self.conditional), (2, self.switch), (2, self.loop), (1.5, self.call)]
        if scope.depth and not scope.divergent:
            makers.append((0.5, self.guarded_in_loop))
            if not scope.in_helper:
                makers.append((1.5, self.grid_stride))
        return makers + [maker for topic in self.topics for maker in topic.makers(scope)]

    def statement(self, scope: Scope, makers: Makers | None = None) -> Statement:
        number, first = self.statements, len(self.removable)
        self.statements += 1
        weights, functions = zip(*(makers or self.makers(scope)), strict=True)
        made: Statement = self.random.choices(functions, weights)[0](scope)
        if made.labels:
            return made
        if number in self.omitted:
            del self.removable[first:]
            return inert()
        self.removable.insert(first, number)
        return made

    def statements_of(self, scope: Scope, most: int = 2) -> Statement:
        return sequence(*(self.statement(scope) for _ in range(self.random.randint(1, most))))

    def block(self, scope: Scope, most: int = 2) -> Statement:
        return braced(self.statements_of(scope, most))

    def buffer(self, pointer: Place, words: int) -> None:
        contents = pattern(words)
        argument = ",".join(map(str, contents))
        self.parameters.append(
            Parameter(self.parameter_type("global"), pointer.text, argument, contents)
        )
        self.preparations.append(lambda _: {pointer.text: Pointer("global", contents)})

    def with_array(self, array: Array, body: Statement) -> Statement:
        pointer, words = array.pointer, array.rows * self.size
        if array.space == "global":
            self.buffer(pointer, GROUPS * words)
            return sequence(assign(pointer, advanced(pointer, GROUP * words)), body)
        self.allocate_local(pointer.text, words)
        self.preparations.append(lambda _: {pointer.text: Pointer("local", [None] * words)})
        clear = [assign(pointer[RANK + row * self.size], A + row) for row in range(1, array.rows)]
        if clear:
            clear.append(self.barrier("local"))
        return sequence(*clear, assign(pointer[RANK], B), body, assign(C, C * 5 + pointer[RANK]))

    def result(self) -> Statement:
        place = self.out[GROUP * self.size + RANK]
        return assign(place, place + DIGEST)

    def program(self, length: int) -> Program:
        """Writes the program and runs it, which leaves the right values in its parameters."""
        mode = self.random.randrange(WORD)
        body = sequence(*(self.statement(Scope(2)) for _ in range(length)))
        for topic in self.topics:
            body = topic.around(body)
        for array in self.arrays:
            if mentions(body, array.pointer):
                body = self.with_array(array, body)
        self.buffer(self.out, TILES * self.size)
        self.parameters.append(Parameter("uint", self.mode.text, str(mode)))
        starts = (self.out[GROUP * self.size + RANK], RANK * 5 + GROUP, RANK * 7 ^ self.mode)
        body = sequence(*map(declare, STATE, starts), body, self.result())

        for group in range(GROUPS):
            block = Block(self.size)
            given = {"group": group, "groups": GROUPS, "tiles": TILES, self.mode.text: mode}
            for prepare in self.preparations:
                given |= prepare(block)
            for thread in block.threads:
                thread.values = given | {"rank": thread.rank}
            body.run(block.threads)

        # A definition comes after those that it uses.
        used: list[str] = []
        types = [parameter.type for parameter in self.parameters]
        for name, text in reversed(self.definitions.items()):
            if any(mentions(user, name) for user in (body, *types, *used)):
                used.insert(0, text)
        return Program(
            self.seed, self.shape, used, self.parameters, self.local_arrays, body, self.removable
        )


def atomic_add(generator: Generator, pointer: Expression, amount: Expression) -> Expression:
    def fetch_and_add(thread: Thread) -> int:
        old: int = pointer[0].value(thread)
        pointer[0].store(thread, old + amount.value(thread) & WORD)
        return old

    text = f"{generator.ATOMIC_ADD}({syntax.bare(pointer)}, {syntax.bare(amount)})"
    return Expression(text, fetch_and_add)
