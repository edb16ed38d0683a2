"""OpenCL C's integers and vectors of every width, their conversions and their built-ins.

Arithmetic that could overflow is done unsigned, divisors are odd and positive, shift counts are
masked, and floats only meet correctly rounded operations. In the model a value is a tuple of lanes.
"""

import dataclasses
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from conformance.random_kernels import syntax
from conformance.random_kernels.generator import (
    RANK,
    Generator,
    Makers,
    Parameter,
    Scope,
    Topic,
    mentions,
)
from conformance.random_kernels.machine import Thread
from conformance.random_kernels.syntax import Expression, Place, Statement, assign, formula, inert

BITS = {"char": 8, "short": 16, "int": 32, "long": 64}
ROW = 4


@dataclasses.dataclass(frozen=True)
class Type:
    base: str
    signed: bool
    lanes: int = 1

    def __str__(self) -> str:
        return f"{'' if self.signed else 'u'}{self.base}{self.suffix}"

    @property
    def suffix(self) -> str:
        return str(self.lanes) if self.lanes > 1 else ""

    @property
    def scalar(self) -> "Type":
        return Type(self.base, self.signed)

    @property
    def bits(self) -> int:
        return BITS[self.base]

    @property
    def least(self) -> int:
        return -(self.signed << self.bits - 1)

    def unsigned(self, number: int) -> int:
        return number % (1 << self.bits)

    def wrap(self, number: int) -> int:
        return self.unsigned(number - self.least) + self.least

    def saturate(self, number: int) -> int:
        return max(self.least, min(number, self.least + (1 << self.bits) - 1))

    def rotate(self, number: int, by: int) -> int:
        return (self.unsigned(number) * ((1 << self.bits) + 1)) >> self.bits - by % self.bits


UINT, ULONG = Type("int", False), Type("long", False)
Function = Callable[..., Any]


def quotient(x: int, y: int) -> int:
    return abs(x) // y * (-1 if x < 0 else 1)


ARITHMETIC: dict[str, Function] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
}
DIVISIONS: dict[str, Function] = {"/": quotient, "%": lambda x, y: x - quotient(x, y) * y}
COMPARISONS: dict[str, Function] = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">": operator.gt,
    ">=": operator.ge,
}
ROUNDINGS: dict[str, Function] = {"floor": np.floor, "fabs": abs, "rint": np.rint, "": float}


def builtins(of: Type) -> list[tuple[str, int, Function]]:
    """Each with the number of its arguments."""
    return [
        ("min", 2, min),
        ("max", 2, max),
        ("add_sat", 2, lambda x, y: of.saturate(x + y)),
        ("sub_sat", 2, lambda x, y: of.saturate(x - y)),
        ("hadd", 2, lambda x, y: x + y >> 1),
        ("rhadd", 2, lambda x, y: x + y + 1 >> 1),
        ("mul_hi", 2, lambda x, y: x * y >> of.bits),
        ("rotate", 2, of.rotate),
        ("popcount", 1, lambda x: of.unsigned(x).bit_count()),
        ("clz", 1, lambda x: of.bits - of.unsigned(x).bit_length()),
        ("select", 3, lambda x, y, c: y if (c >> of.bits - 1 if of.lanes > 1 else c) else x),
        ("bitselect", 3, lambda x, y, c: x & ~c | y & c),
    ]


def lanewise(to: Type, text: str, function: Function, *operands: Expression) -> Expression:
    return formula(text, lambda *values: tuple(map(to.wrap, map(function, *values))), *operands)


class Integers(Topic):
    def __init__(self, generator: Generator) -> None:
        super().__init__(generator)
        self.row, self.element = syntax.variable("typed.row"), self.type()
        types = {"typed.x": self.type(), "typed.y": self.type(), "v": self.type(), "w": ULONG}
        self.variables = [(syntax.variable(name), of) for name, of in types.items()]
        self.helpers: list[tuple[Callable[..., Expression], Type, list[Type]]] = []
        #: The parameters of the helper that is being written.
        self.arguments: list[tuple[Place, Type]] = []
        for _ in range(self.random.randrange(2)):
            self.define_helper()

    def makers(self, scope: Scope) -> Makers:
        return [] if scope.in_helper else [(12, self.assignment), (2, self.feedback)]

    def type(self) -> Type:
        pick = self.random.choice
        return Type(pick(list(BITS)), pick([True, False]), pick([1] * 8 + [2, 3, 4, 8]))

    def place(self) -> tuple[Place, Type]:
        index = self.random.choice([RANK % ROW, syntax.word(1), self.generator.varying()])
        in_row = (syntax.element(self.row, index), self.element)
        return self.random.choice(self.arguments or [*self.variables, in_row])

    def convert(self, x: Expression, source: Type, to: Type) -> Expression:
        if source.lanes != to.lanes:
            lane = self.random.randrange(source.lanes)
            text = f"({to})({to.scalar})" + (f"({{}}).s{lane}" if source.lanes > 1 else "{}")
            return formula(text, lambda lanes: (to.wrap(lanes[lane]),) * to.lanes, x)
        if self.generator.chance(0.3):
            return lanewise(to, f"convert_{to}_sat({{}})", to.saturate, x)
        return lanewise(to, f"convert_{to}({{}})", int, x)

    def leaf(self, to: Type) -> Expression:
        if self.generator.chance(0.2):
            top = 1 << to.bits
            choices = [0, 1, 2, top // 2 - 1, top // 2, top - 1, self.random.randrange(top)]
            number = self.random.choice(choices)
            return formula(f"({to})({to.scalar}){number}UL", lambda: (to.wrap(number),) * to.lanes)
        if not self.arguments and self.generator.chance(0.2):
            return self.convert(formula("{}", lambda x: (x,), self.generator.state()), UINT, to)
        return self.convert(*self.place(), to)

    def condition(self, depth: int) -> Expression:
        of, (symbol, compare) = self.type().scalar, self.random.choice(list(COMPARISONS.items()))
        operands = self.expression(of, depth), self.expression(of, depth)
        return formula(f"({{}} {symbol} {{}})", compare, *operands)

    def expression(self, to: Type, depth: int) -> Expression:
        if depth == 0:
            return self.leaf(to)

        def part(of: Type = to) -> Expression:
            return self.expression(of, self.random.randrange(depth))

        def infix(text: str, function: Function, *operands: Expression) -> Expression:
            return lanewise(to, f"convert_{to}({text})", function, *operands)

        pick = self.random.choice
        wide = Type("long" if to.base == "long" else "int", False, to.lanes)
        match self.random.randrange(13):
            case 0 | 1 | 2:
                symbol, function = pick(list(ARITHMETIC.items()))
                return infix(f"{{}} {symbol} {{}}", function, part(wide), part(wide))
            case 3:
                symbol, function = pick(list(DIVISIONS.items()))
                text = f"{{}} {symbol} ({{}} & ({to})63 | ({to})1)"
                return infix(text, lambda x, y: function(x, y & 63 | 1), part(), part())
            case 4:
                of, symbol, function = pick(
                    [(to, ">>", operator.rshift), (wide, "<<", operator.lshift)]
                )
                text = f"{{}} {symbol} ({{}} & ({of})7)"
                return infix(text, lambda x, y: function(x, y & 7), part(of), part(of))
            case 5 | 6 | 7:
                name, count, function = pick(builtins(to))
                text = f"{name}({', '.join(['{}'] * count)})"
                return lanewise(to, text, function, *(part() for _ in range(count)))
            case 8:
                return infix("{}", int, syntax.choice(self.condition(depth - 1), part(), part()))
            case 9:
                short = Type("short", True, to.lanes)
                return self.through_floats(part(short), part(short), to)
            case 10 if to.lanes > 1 and self.generator.chance(0.5):
                return infix("{} < {}", lambda x, y: -(x < y), part(), part())
            case 10 if to.lanes > 1:
                order = [self.random.randrange(to.lanes) for _ in range(to.lanes)]
                text = f"({{}}).s{''.join(map(str, order))}"
                return formula(text, operator.itemgetter(*order), part())
            case 11 if self.helpers:
                call, result, parameters = pick(self.helpers)
                return self.convert(call(*map(part, parameters)), result, to)
        source = self.type()
        return self.convert(part(source), source, to)

    def through_floats(self, x: Expression, y: Expression, to: Type) -> Expression:
        """The product of a short and 0.375 is exact, so contraction changes nothing."""
        symbol, rounding = self.random.choice("+-*"), self.random.choice(list(ROUNDINGS))
        whole, real = Type("int", True, to.lanes), f"convert_float{to.suffix}({{}})"

        def compute(left: int, right: int) -> int:
            exact = ARITHMETIC[symbol](left, right * 0.375)
            return int(ROUNDINGS[rounding](np.float32(exact)))

        text = f"convert_{whole}({rounding}({real} {symbol} ({real} * 0.375f)))"
        return self.convert(lanewise(whole, text, compute, x, y), whole, to)

    def assignment(self, _: Scope | None = None) -> Statement:
        place, of = self.place()
        store = assign(place, self.expression(of, 2))
        return syntax.branch(self.condition(0), store) if self.generator.chance(0.2) else store

    def feedback(self, _: Scope) -> Statement:
        return self.generator.mix(formula("{}", operator.itemgetter(0), self.expression(UINT, 2)))

    def define_helper(self) -> None:
        result = self.type()
        parameters = self.arguments = [(syntax.variable(name), self.type()) for name in "xy"]
        body, returned = self.assignment(), self.expression(result, 2)
        self.arguments = []
        listed = ", ".join(f"{of} {name}" for name, of in parameters)
        name = self.generator.function(str(result), "f", listed, body, inert(f"return {returned};"))

        def call(x: Expression, y: Expression) -> Expression:
            def value(caller: Thread) -> Any:
                callee = dataclasses.replace(caller, values={"x": x.value(caller)})
                callee.values["y"] = y.value(caller)
                body.run([callee])
                return returned.value(callee)

            return Expression(f"{name}({x}, {y})", value)

        self.helpers.append((call, result, [of for _, of in parameters]))

    def around(self, body: Statement) -> Statement:
        if not mentions(body, "(typed|v|w)"):
            return body
        generator, name = self.generator, self.generator.name("numbers")
        # Small values make comparisons go both ways.
        limits = [self.random.choice([5, 1 << 64, 1 << 64]) for _ in range(generator.size + 16)]
        numbers = [self.random.randrange(limit) for limit in limits]
        generator.parameters.append(
            Parameter("global const ulong *", name, ",".join(map(str, numbers)))
        )

        def start(place: Place, of: Type, skip: Expression | int) -> Statement:
            text = f"vload{of.lanes}(0, {name} + {{}})" if of.lanes > 1 else f"{name}[{{}}]"
            loaded = formula(text, lambda first: numbers[first : first + of.lanes], RANK + skip)
            return assign(place, lanewise(of, f"convert_{of}({{}})", int, loaded))

        def fold(place: Place, of: Type) -> Statement:
            """Reads the struct's members from a copy of it."""
            lanes = [f".s{lane}" for lane in range(of.lanes)] if of.lanes > 1 else [""]
            source = place.text.replace("typed.", "copy.")

            def run(thread: Thread) -> None:
                for lane in place.value(thread):
                    thread.values["sum"] = ULONG.wrap(thread.values["sum"] * 31 + lane)

            return syntax.each("\n".join(f"sum = sum * 31 + {source}{s};" for s in lanes), run)

        (_, x), (_, y), (_, v), _ = self.variables
        i, total = generator.temporary("i"), syntax.variable("sum")
        in_row = syntax.element(self.row, i)
        members = f"{x} x; {self.element} row[{ROW}]; {y} y;"
        return syntax.sequence(
            syntax.each(
                f"struct {{ {members} }} typed, copy;\n{v} v;\nulong w;",
                lambda t: self.row.store(t, [None] * ROW),
            ),
            *(start(place, of, self.random.randrange(8)) for place, of in self.variables),
            syntax.repeat(i, ROW, start(in_row, self.element, i * 2)),
            body,
            inert("copy = typed;"),
            syntax.declare(total, 0, "ulong"),
            *(fold(place, of) for place, of in self.variables),
            syntax.repeat(i, ROW, fold(in_row, self.element)),
            generator.mix(
                formula("(uint)({0} ^ {0} >> 32)", lambda s: UINT.wrap(s ^ s >> 32), total)
            ),
        )
