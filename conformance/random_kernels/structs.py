"""Statements that write to a struct argument, of which each thread has a copy of its own."""

from conformance.random_kernels import syntax
from conformance.random_kernels.generator import Generator, Makers, Parameter, Scope, Topic
from conformance.random_kernels.machine import Thread
from conformance.random_kernels.syntax import (
    WORD,
    Expression,
    Place,
    Statement,
    assign,
    each,
    inert,
    sequence,
    word,
)

MASKS = {"uchar": 0xFF, "ushort": 0xFFFF, "uint": WORD, "ulong": WORD}


class StructArgument(Topic):
    """In the model it is a list: the elements of the row, and then the head."""

    def __init__(self, generator: Generator) -> None:
        super().__init__(generator)
        self.box, self.type = syntax.variable(generator.name("box")), generator.name("Box")
        self.length, element = self.random.randint(2, 5), self.random.choice([*MASKS, "uint"])
        self.mask = MASKS[element]
        self.first = [self.random.randrange(256) for _ in range(self.length + 1)]
        row = f"{element} row[{self.length}];"
        listed = f"{{{','.join(map(str, self.first[:-1]))}}}"
        self.row = "row"
        if generator.chance(0.3):
            row, listed, self.row = f"struct {{ {row} }} inner;", f"{{{listed}}}", "inner.row"
        generator.definitions[self.type] = f"typedef struct {{ uint head; {row} }} {self.type};"
        self.argument = f"{{{self.first[-1]},{listed}}}"

    def makers(self, scope: Scope) -> Makers:
        return [] if scope.in_helper else [(2, self.write), (1, self.read), (1.5, self.lend)]

    def member(self, index: Expression | None) -> Place:
        """The head, or an element of the row."""
        position, mask = (index, self.mask) if index else (word(self.length), WORD)
        place = syntax.element(self.box, position)
        text = f"{self.box}.{self.row}[{syntax.bare(index)}]" if index else f"{self.box}.head"
        return Place(text, place.value, lambda t, new: place.store(t, new & mask))

    def index(self, scope: Scope) -> Expression:
        return self.generator.small(scope, self.generator.chance(0.6)) % self.length

    def any_member(self, scope: Scope) -> Place:
        return self.member(self.random.choice([None, word(1), *[self.index(scope)] * 4]))

    @staticmethod
    def widened(member: Place) -> Expression:
        return Expression(f"(uint){member}", member.value)

    def write(self, scope: Scope) -> Statement:
        member = self.any_member(scope)
        return assign(member, self.widened(member) + self.generator.value())

    def read(self, scope: Scope) -> Statement:
        return self.generator.mix(self.widened(self.any_member(scope)))

    def lend(self, scope: Scope) -> Statement:
        """A helper writes to the struct through its address, or to a copy of it."""
        generator, by_address = self.generator, self.generator.chance(0.7)
        index, amount, result = self.index(scope), generator.value(), generator.state()
        row, head = (f"box{'->' if by_address else '.'}{name}" for name in (self.row, "head"))
        name = generator.function(
            "uint",
            "bump",
            f"{self.type} {'*' * by_address}box, uint i, uint by",
            inert(f"{row}[i] += by;\nreturn {head}++ + (uint){row}[i] + (uint){row}[0];"),
        )

        def bump(thread: Thread) -> None:
            box = self.box.value(thread) if by_address else self.box.value(thread).copy()
            i = index.value(thread)
            box[i] = box[i] + amount.value(thread) & self.mask
            result.store(thread, result.value(thread) + box[-1] + box[i] + box[0] & WORD)
            box[-1] = box[-1] + 1 & WORD

        return each(f"{result} += {name}({'&' * by_address}{self.box}, {index}, {amount});", bump)

    def around(self, body: Statement) -> Statement:
        if self.box.text not in body.text:
            return body
        self.generator.parameters.append(Parameter(self.type, self.box.text, self.argument))
        total = self.widened(self.member(None))
        for index in range(self.length):
            total = total * 3 + self.widened(self.member(word(index)))
        start = each("", lambda t: self.box.store(t, self.first.copy()))
        return sequence(start, body, self.generator.mix(total))
