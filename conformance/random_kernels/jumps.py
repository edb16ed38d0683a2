"""Tangles of gotos and loops, in which each thread goes its own way until its fuel is used up."""

import dataclasses

from conformance.random_kernels import syntax
from conformance.random_kernels.generator import BREAK, CONTINUE, Generator, Makers, Scope, Topic
from conformance.random_kernels.machine import Thread
from conformance.random_kernels.syntax import Expression, Statement, braced, branch, sequence

FUEL = syntax.variable("fuel")


def burn(thread: Thread) -> bool:
    FUEL.store(thread, FUEL.value(thread) - 1)
    return bool(FUEL.value(thread) > 0)


class Jumps(Topic):
    def __init__(self, generator: Generator, depth: int, weight: float) -> None:
        super().__init__(generator)
        self.depth, self.weight = depth, weight
        self.labels: list[str] = []
        self.unplaced: list[str] = []

    def makers(self, scope: Scope) -> Makers:
        return [(self.weight, self.tangle)] if scope.depth else []

    def tangle(self, scope: Scope) -> Statement:
        self.labels = [self.generator.name("label") for _ in range(self.random.randint(1, 4))]
        self.unplaced = self.labels.copy()
        inner = dataclasses.replace(scope, depth=self.depth, divergent=True, exits=())
        parts = [self.statement(inner) for _ in range(self.random.randint(2, 4))]
        body = syntax.revisited(sequence(*parts, *map(syntax.label, self.unplaced)))
        return braced(syntax.declare(FUEL, 12, "int"), body)

    def test(self, scope: Scope) -> Expression:
        return syntax.both(self.generator.condition(scope, True), Expression("--fuel > 0", burn))

    def statement(self, scope: Scope) -> Statement:
        # A label may be anywhere, so that a jump can enter a loop in its middle.
        placed = [self.unplaced.pop()] if self.unplaced and self.generator.chance(0.25) else []
        makers: Makers = [(3.5, self.simple), (2, self.leave)]
        if scope.depth:
            makers += [(1.7, self.conditional), (1.8, self.loop), (1, self.switch)]
        return sequence(*map(syntax.label, placed), self.generator.statement(scope, makers))

    def block(self, scope: Scope) -> Statement:
        return braced(*(self.statement(scope) for _ in range(self.random.randint(1, 2))))

    def simple(self, scope: Scope) -> Statement:
        return self.generator.statement(dataclasses.replace(scope, depth=0, exits=()))

    def leave(self, scope: Scope) -> Statement:
        target = self.random.choice(self.labels)
        goto = syntax.jump(target, f"goto {target};")
        return branch(self.test(scope), self.random.choice([goto, goto, *scope.exits]))

    def conditional(self, scope: Scope) -> Statement:
        test, then = self.generator.condition(scope, True), self.block(scope.inner())
        return branch(test, then, self.block(scope.inner()) if self.generator.chance(0.5) else None)

    def loop(self, scope: Scope) -> Statement:
        test, body = self.test(scope), self.block(scope.inner(exits=(BREAK, CONTINUE)))
        return self.random.choice([syntax.while_loop(test, body), syntax.do_loop(body, test)])

    def switch(self, scope: Scope) -> Statement:
        arms = {
            case: sequence(self.block(scope.inner()), self.random.choice([BREAK, syntax.inert()]))
            for case in self.random.sample([0, 1, 2, 3, None], 3)
        }
        return syntax.switch(self.generator.varying(), arms)
