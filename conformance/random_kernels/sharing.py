"""Statements in which threads work together through local and global memory.

Between statements a thread may use its own word of an array, and no other. So an algorithm
waits before it first reads another's word, and again after it last does.
"""

import dataclasses
from collections.abc import Callable

from conformance.random_kernels import syntax
from conformance.random_kernels.generator import (
    RANK,
    Array,
    Generator,
    Makers,
    Scope,
    Topic,
    atomic_add,
)
from conformance.random_kernels.machine import Pointer
from conformance.random_kernels.syntax import (
    Expression,
    Place,
    Statement,
    advanced,
    assign,
    braced,
    branch,
    declare,
    element,
    for_loop,
    repeat,
    sequence,
    variable,
)


@dataclasses.dataclass(frozen=True)
class Team:
    """Consecutive threads that share a row of an array, and have a way to wait for each other."""

    row: Expression
    wait: Statement
    width: int


def pointer_array(
    generator: Generator, of: str, pointers: list[Expression]
) -> tuple[Place, Statement]:
    """An array of the thread's own, and its declaration."""
    array = generator.temporary("ways")
    if generator.chance(0.5):
        text = f"{of}{array}[{len(pointers)}] = {{{', '.join(map(syntax.bare, pointers))}}};"
    else:
        stores = (f" {array}[{i}] = {syntax.bare(p)};" for i, p in enumerate(pointers))
        text = f"{of}{array}[{len(pointers)}];{''.join(stores)}"
    return array, syntax.each(text, lambda t: array.store(t, [p.value(t) for p in pointers]))


class Sharing(Topic):
    def __init__(self, generator: Generator, reach: int, anywhere: bool = False) -> None:
        """Threads share within runs of `reach`. Barriers may be `anywhere`, or only uniform."""
        super().__init__(generator)
        self.reach, self.anywhere, self.size = reach, anywhere, generator.size

    def makers(self, scope: Scope) -> Makers:
        makers: Makers = [(0.7, self.own_word), (0.4, self.tables)]
        if self.anywhere or not scope.divergent:
            makers += [(6, self.with_barriers), (0.7, self.double_buffer)]
        return makers

    def array(self) -> Array:
        return self.random.choices(self.generator.arrays, [3, 1, 3, 0.5])[0]

    def row(self, array: Array, fresh: bool) -> Expression:
        """The arms of a divergent branch run in no set order, so they need fresh rows."""
        if not fresh:
            return array.pointer
        array.rows += 1
        return advanced(array.pointer, (array.rows - 1) * self.size)

    def member(self, lane: Expression, width: int) -> Expression:
        """The rank of a thread in the same run of `width`, of which the last may be short."""
        if width >= self.size:
            return lane % self.size
        rank = RANK // width * width + lane % width
        return syntax.formula("min({}, {})", min, rank, syntax.word(self.size - 1))

    def partner(self, width: int) -> Expression:
        step = self.random.randint(1, 3)
        lanes = [RANK + step, RANK ^ step, self.generator.state(), syntax.word(step - 1)]
        return self.member(self.random.choice(lanes), width)

    def own_word(self, _: Scope) -> Statement:
        generator, pointer = self.generator, self.array().pointer
        added = atomic_add(generator, advanced(pointer, RANK), generator.value())
        return self.random.choice(
            [assign(pointer[RANK], generator.value()), *map(generator.mix, (pointer[RANK], added))]
        )

    def tables(self, scope: Scope) -> Statement:
        generator = self.generator

        def table() -> Expression:
            name, words = generator.name("table"), [self.random.randrange(999) for _ in range(4)]
            listed = ", ".join(map(str, words))
            generator.definitions[name] = f"{generator.CONSTANT} uint {name}[4] = {{{listed}}};"
            return Expression(name, lambda _: Pointer("constant", words))

        ways, start = pointer_array(
            generator, generator.pointer_type("constant"), [table(), table()]
        )
        chosen = element(ways, generator.small(scope, generator.chance(0.5)) % 2)
        return braced(start, generator.mix(chosen[generator.varying()]))

    def double_buffer(self, scope: Scope) -> Statement:
        generator, space = self.generator, self.random.choice(["local", "local", "global"])
        rows = [self.row(x, scope.divergent) for x in generator.arrays if x.space == space]
        ways, start = pointer_array(generator, generator.pointer_type(space), rows)
        i, wait = generator.temporary("i"), generator.barrier(space)
        old, new = element(ways, i % 2), element(ways, (i + 1) % 2)
        step = assign(new[RANK], old[self.partner(self.reach)] + generator.state())
        return braced(start, repeat(i, generator.uniform(scope), wait, step), wait)

    def with_barriers(self, scope: Scope) -> Statement:
        array = self.array()
        team = Team(
            self.row(array, scope.divergent), self.generator.barrier(array.space), self.reach
        )
        return self.algorithm(team)

    def algorithm(self, team: Team) -> Statement:
        algorithms: dict[Callable[[Team], Statement], float] = {
            self.exchange: 4,
            self.rotation: 3,
            self.counter: 1.5,
            self.reduction: 1,
            self.butterfly: 1,
            self.scan: 1,
            self.tree_scan: 0.5,
        }
        return self.random.choices(list(algorithms), list(algorithms.values()))[0](team)

    def segment(self, team: Team) -> int:
        """A power of two, mostly small, because each round of an unrolled loop costs time."""
        return self.random.choice([4, 4, 4, 1 << (team.width - 1).bit_length()])

    def publish(self, team: Team) -> Statement:
        return sequence(assign(team.row[RANK], self.generator.value()), team.wait)

    def collect(self, team: Team) -> Statement:
        return sequence(self.generator.mix(team.row[self.partner(team.width)]), team.wait)

    def exchange(self, team: Team) -> Statement:
        return sequence(self.publish(team), self.collect(team))

    def rotation(self, team: Team) -> Statement:
        moved = self.generator.temporary("moved")
        return braced(
            self.random.choice([team.wait, self.publish(team)]),
            declare(moved, team.row[self.partner(team.width)]),
            team.wait,
            assign(team.row[RANK], moved),
            self.generator.mix(moved),
        )

    def counter(self, team: Team) -> Statement:
        """One thread updates a word that all watch."""
        generator, first = self.generator, self.member(syntax.word(0), team.width)
        if team.width >= self.size:
            first = syntax.word(0)
        total, i = team.row[first], generator.temporary("i")
        update = branch(RANK.equals(first), assign(total, total + generator.value(0)))
        return repeat(i, 2, update, team.wait, generator.mix(total), team.wait)

    def reduction(self, team: Team) -> Statement:
        row, width, d = team.row, self.segment(team), self.generator.temporary("d")
        adds = syntax.both(RANK % width < d, RANK + d < self.size)
        step = branch(adds, assign(row[RANK], row[RANK] + row[RANK + d]))
        rounds = for_loop(d, width // 2, d, d // 2, step, team.wait)
        return sequence(self.publish(team), rounds, self.collect(team))

    def butterfly(self, team: Team) -> Statement:
        row, width, d = team.row, self.segment(team), self.generator.temporary("d")
        mine = self.generator.state()
        gather = assign(mine, mine + row[self.member(RANK ^ d, width)])
        step = (assign(row[RANK], mine), team.wait, gather, team.wait)
        return for_loop(d, 1, d < width, d * 2, *step)

    def scan(self, team: Team) -> Statement:
        row, width = team.row, self.segment(team)
        d, before = self.generator.temporary("d"), self.generator.temporary("before")
        step = (
            declare(before, syntax.choice(RANK % width >= d, row[RANK - d], syntax.word(0))),
            team.wait,
            assign(row[RANK], row[RANK] + before),
            team.wait,
        )
        rounds = for_loop(d, 1, d < width, d * 2, *step)
        return sequence(self.publish(team), rounds, self.generator.mix(row[RANK]))

    def tree_scan(self, team: Team) -> Statement:
        """Sweeps up a tree over the first words and down it, with two words to a thread."""
        row, width = team.row, 8 if self.size >= 8 and self.generator.chance(0.3) else 4
        d, old = self.generator.temporary("d"), variable("old")
        left, right = row[d * (RANK * 2 + 1) - 1], row[d * (RANK * 2 + 2) - 1]
        works = RANK * d < width // 2
        up = branch(works, assign(right, right + left))
        down = braced(declare(old, left), assign(left, right), assign(right, right + old))
        return sequence(
            self.publish(team),
            for_loop(d, 1, d < width, d * 2, up, team.wait),
            branch(RANK.equals(0), assign(row[width - 1], 0)),
            for_loop(d, width // 2, d, d // 2, team.wait, branch(works, down)),
            team.wait,
            self.generator.mix(row[RANK]),
        )
