"""Virtual calls in HIP, on objects of a random hierarchy among which each thread chooses."""

import dataclasses
from collections.abc import Callable

from conformance.random_kernels import syntax
from conformance.random_kernels.generator import Generator, Makers, Scope, Topic, mentions
from conformance.random_kernels.machine import Thread
from conformance.random_kernels.syntax import WORD, Expression, Statement, each, inert

#: The members of an object, by name.
Members = dict[str, int]


@dataclasses.dataclass(frozen=True)
class Class:
    name: str
    members: Members
    #: The final overriders of the root's `step`, and of the other base's `peek` if it has that.
    step: Callable[[Members, int], int]
    peek: Callable[[Members], int] | None = None


def root_step(members: Members, x: int) -> int:
    members["total"] = members["total"] + x & WORD
    return members["total"]


class Classes(Topic):
    def __init__(self, generator: Generator) -> None:
        super().__init__(generator)
        self.root, self.other = (
            Class(generator.name("Root"), {}, root_step),
            generator.name("Other"),
        )
        step = "__device__ virtual uint step(uint x) { return total += x; }"
        peek = "__device__ virtual uint peek() const { return secret; }"
        self.define(self.root.name, "", "uint total;", step)
        self.define(self.other, "", "uint secret = 5;", peek)
        self.classes: list[Class] = []
        if generator.chance(0.3):
            sides = [self.derive([self.root], virtual=True, mixed=mixed) for mixed in (False, True)]
            self.classes = [self.random.choice(sides), self.derive(sides)]
        while len(self.classes) < 3:
            parent = self.random.choice([self.root, self.root, *self.classes])
            virtual = parent is self.root and generator.chance(0.4)
            self.classes.append(self.derive([parent], virtual, generator.chance(0.4)))

    def makers(self, scope: Scope) -> Makers:
        return [] if scope.in_helper else [(6, self.call), (1, self.swap)]

    def define(self, name: str, bases: str, *members: str) -> None:
        self.generator.definitions[name] = (
            f"struct {name}{bases} {syntax.braced(*map(inert, members))};"
        )

    def derive(self, parents: list[Class], virtual: bool = False, mixed: bool = False) -> Class:
        """With `mixed`, the class has the other base too."""
        name, field = self.generator.name("Class"), self.generator.temporary("field").text
        parent, factor = parents[-1], self.random.randrange(3, 99)
        members = {key: value for p in parents for key, value in p.members.items()}
        members[field] = self.random.randrange(99)
        lines, bases = [f"uint {field} = {members[field]};"], [p.name for p in parents]
        bases = ["virtual " * virtual + base for base in bases]
        step, peek = parent.step, parent.peek
        if mixed and not peek:
            bases.insert(self.random.randrange(2), self.other)
            members["secret"], peek = 5, lambda m: m["secret"]

        def own_peek(m: Members) -> int:
            return m["secret"] ^ m[field]

        if peek and self.generator.chance(0.5):
            lines.append(f"__device__ uint peek() const override {{ return secret ^ {field}; }}")
            peek = own_peek
        calls_peek = peek is not None

        def own_step(m: Members, x: int) -> int:
            m[field] = m[field] * factor + x & WORD
            seen = self.class_of(m).peek if calls_peek else None
            return parent.step(m, m[field]) + (seen(m) if seen else 0) & WORD

        # Two parents that override need a final overrider.
        if len(parents) > 1 or self.generator.chance(0.75):
            result = f"{parent.name}::step({field})" + " + peek()" * calls_peek
            body = f"{field} = {field} * {factor} + x; return {result};"
            lines.append(f"__device__ uint step(uint x) override {{ {body} }}")
            step = own_step
        self.define(name, f" : {', '.join(bases)}", *lines)
        return Class(name, members, step, peek)

    def class_of(self, members: Members) -> Class:
        return self.classes[members["class"]]

    def chosen(self, scope: Scope) -> syntax.Place:
        index = self.generator.small(scope, self.generator.chance(0.7)) % len(self.classes)
        return syntax.element(
            syntax.variable("objects"), self.random.choice([index, index, syntax.word(0)])
        )

    def call(self, scope: Scope) -> Statement:
        target: Expression = self.chosen(scope)
        if self.generator.chance(0.2):
            target = syntax.choice(
                self.generator.condition(scope, True), target, self.chosen(scope)
            )
        text = "{}->step({})"
        if self.generator.chance(0.25):
            parameters, body = f"{self.root.name} &object, uint x", inert("return object.step(x);")
            text = self.generator.function("uint", "visit", parameters, body) + "(*{}, {})"

        def dispatch(members: Members, x: int) -> int:
            return self.class_of(members).step(members, x)

        return self.generator.mix(syntax.formula(text, dispatch, target, self.generator.value()))

    def swap(self, scope: Scope) -> Statement:
        x, y, held = self.chosen(scope), self.chosen(scope), syntax.variable("held")
        start = syntax.declare(held, x, f"{self.root.name} *")
        return syntax.braced(start, syntax.assign(x, y), syntax.assign(y, held))

    def around(self, body: Statement) -> Statement:
        totals = [self.generator.value(0) for _ in self.classes]
        if not mentions(body, "objects"):
            return body
        lines = [
            f"{of.name} object{i};\nobject{i}.total = {total};"
            for i, (of, total) in enumerate(zip(self.classes, totals, strict=True))
        ]
        addresses = ", ".join(f"&object{i}" for i in range(len(self.classes)))
        lines.append(f"{self.root.name} *objects[] = {{{addresses}}};")

        def construct(thread: Thread) -> None:
            thread.values["objects"] = [
                of.members | {"class": i, "total": totals[i].value(thread)}
                for i, of in enumerate(self.classes)
            ]

        return syntax.sequence(each("\n".join(lines), construct), body)
