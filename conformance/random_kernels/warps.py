"""HIP's warps: shuffles, votes, exchanges in lock step, and warps with different roles."""

import collections
import dataclasses
import functools
import operator
from collections.abc import Callable

from conformance.random_kernels import syntax, tickets
from conformance.random_kernels.generator import RANK, Makers, Scope, Topic
from conformance.random_kernels.machine import WARP
from conformance.random_kernels.sharing import Sharing, Team, pointer_array
from conformance.random_kernels.syntax import (
    Expression,
    Statement,
    Threads,
    assign,
    braced,
    branch,
    collective,
    inert,
    sequence,
    word,
)

LANE, GOT = RANK % WARP, syntax.variable("got")
Results = Callable[[Threads], list[int]]
REDUCTIONS: dict[str, Callable[[int, int], int]] = {
    "add": operator.add,
    "min": min,
    "max": max,
    "xor": operator.xor,
}


def shuffled(value: Expression, lane: Expression) -> Results:
    """A lane that takes no part gives zero."""

    def results(threads: Threads) -> list[int]:
        present = {t.rank: t for t in threads}
        sources = [present.get(t.rank // WARP * WARP + lane.value(t)) for t in threads]
        return [value.value(source) if source else 0 for source in sources]

    return results


def voted(vote: Expression, verdict: Callable[[int, int], int]) -> Results:
    """The verdict is given the lanes that are for, and those that take part."""

    def results(threads: Threads) -> list[int]:
        ayes, present = {t.rank // WARP: 0 for t in threads}, {t.rank // WARP: 0 for t in threads}
        for thread in threads:
            warp, lane = divmod(thread.rank, WARP)
            ayes[warp] |= bool(vote.value(thread)) << lane
            present[warp] |= 1 << lane
        return [int(verdict(ayes[t.rank // WARP], present[t.rank // WARP])) for t in threads]

    return results


def pass_fence(threads: Threads) -> None:
    threads[0].block.fences += 1


class Warps(Topic):
    def __init__(self, sharing: Sharing) -> None:
        super().__init__(sharing.generator)
        self.sharing = sharing

    def makers(self, scope: Scope) -> Makers:
        makers: Makers = [
            (2.5, self.shuffle),
            (1.5, self.vote),
            (1.5, self.ticket),
            (1, self.reduce),
        ]
        makers += [(0.7, self.fenced), (0.7, self.volatile)]
        if not scope.divergent and not self.sharing.anywhere:
            makers += [(0.7, self.count), (0.8 * (self.generator.size > WARP), self.roles)]
        return makers

    def received(self, text: str, results: Results) -> Statement:
        call = collective(GOT, text, results)
        return braced(Statement(f"uint {call}", call.run), self.generator.mix(GOT))

    def shuffle(self, _: Scope) -> Statement:
        value, lane = self.generator.state(), self.generator.state() % WARP
        by = self.random.choice([1, 2, 5, WARP // 2])
        name, operand, source = self.random.choice(
            [
                ("__shfl", lane, lane),
                ("__shfl", word(by), word(by)),
                ("__shfl_xor", word(by), LANE ^ by),
                ("__shfl_up", word(by), syntax.choice(by <= LANE, LANE - by, LANE)),
                ("__shfl_down", word(by), syntax.choice(LANE + by < WARP, LANE + by, LANE)),
            ]
        )
        return self.received(f"{name}({value}, {operand})", shuffled(value, source))

    def vote(self, scope: Scope) -> Statement:
        vote = self.generator.condition(scope, True)
        verdicts: list[tuple[str, Callable[[int, int], int]]] = [
            (f"__ballot({vote})", lambda ayes, _: ayes),
            (f"__popcll(__ballot({vote}))", lambda ayes, _: ayes.bit_count()),
            (f"!!__any({vote})", lambda ayes, _: ayes != 0),
            (f"!!__all({vote})", lambda ayes, present: ayes == present),
        ]
        text, verdict = self.random.choice(verdicts)
        return self.received(text, voted(vote, verdict))

    def reduce(self, _: Scope) -> Statement:
        value = self.generator.state()
        name, join = self.random.choice(list(REDUCTIONS.items()))

        def results(threads: Threads) -> list[int]:
            warps = collections.defaultdict(list)
            for thread in threads:
                warps[thread.rank // WARP].append(value.value(thread))
            return [functools.reduce(join, warps[t.rank // WARP]) % 2**32 for t in threads]

        mask = self.random.choice(["~0ULL", "__activemask()"])
        return self.received(f"__reduce_{name}_sync({mask}, (uint)({value}))", results)

    def count(self, scope: Scope) -> Statement:
        vote = self.generator.condition(scope, True)

        def results(threads: Threads) -> list[int]:
            return [sum(bool(vote.value(t)) for t in threads)] * len(threads)

        return self.received(f"__syncthreads_count({vote})", results)

    def ticket(self, _: Scope) -> Statement:
        lane = self.random.choice([0, 0, 3])
        calls = [f"__shfl(ticket, {lane})", f"__shfl_sync(__activemask(), ticket, {lane})"]
        results = shuffled(tickets.TICKET, word(lane))
        leader = RANK // WARP * WARP + lane
        return tickets.ticket(self.generator, leader, self.random.choice(calls), results)

    def fenced(self, scope: Scope) -> Statement:
        fence = self.random.choice(["__threadfence_block();", "__threadfence();", "__syncwarp();"])
        row = self.sharing.row(self.sharing.array(), scope.divergent)
        return self.sharing.algorithm(Team(row, Statement(fence, pass_fence), WARP))

    def volatile(self, scope: Scope) -> Statement:
        """The rows are fresh, so that no plain access can move among the volatile ones."""
        generator, sharing, of = self.generator, self.sharing, "volatile uint *"
        row, start = sharing.row(sharing.array(), fresh=True), inert()
        if generator.chance(0.4):
            ways, start = pointer_array(generator, of, [row, sharing.row(sharing.array(), True)])
            row = syntax.element(ways, generator.uniform(scope) % 2)
        pointer = generator.temporary("v")
        cast = syntax.formula("{}", lambda p: dataclasses.replace(p, volatile=True), row)
        work = sharing.algorithm(Team(pointer, inert(), WARP))
        if generator.chance(0.3):
            # Every lane loads before any stores.
            work = sequence(work, assign(pointer[RANK], pointer[sharing.partner(WARP)] + RANK))
            work = sequence(work, generator.mix(pointer[RANK]))
        return braced(start, syntax.declare(pointer, cast, of), work)

    def roles(self, scope: Scope) -> Statement:
        """One warp produces and the others consume, each side between barriers of its own."""
        generator, array = self.generator, self.sharing.array()
        row, wait, i = array.pointer, generator.barrier(array.space), generator.temporary("i")
        producer = self.random.randrange(generator.size // WARP)
        produces, trips = (RANK // WARP).equals(producer), generator.uniform(scope) + 1
        produce = assign(row[RANK], generator.value() + i)
        consume = generator.mix(row[(RANK + self.random.randrange(3)) % WARP + producer * WARP])
        meanwhile = generator.mix(i)
        if generator.chance(0.5):
            sides = braced(produce, wait, meanwhile, wait), braced(wait, consume, wait)
            text = syntax.repeat(i, trips, branch(produces, *sides)).text
        else:
            producing = braced(syntax.repeat(i, trips, produce, wait, meanwhile, wait))
            text = branch(
                produces, producing, braced(syntax.repeat(i, trips, wait, consume, wait))
            ).text
        paired = (branch(produces, produce), wait, branch(produces, meanwhile, consume), wait)
        return Statement(text, syntax.repeat(i, trips, *paired).run)
