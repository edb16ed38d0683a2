"""Writes a random OpenCL C kernel whose result the language defines exactly.

Arithmetic that could overflow is done unsigned, divisors are odd and positive, shift counts and
indices are masked, loops are bounded, and floats only meet correctly rounded operations.
"""

import dataclasses
import random

BITS = {"char": 8, "short": 16, "int": 32, "long": 64}
WORK_ITEMS, GROUP, INPUTS = 8, 4, 64


@dataclasses.dataclass(frozen=True)
class Type:
    base: str
    signed: bool
    lanes: int = 1

    def __str__(self) -> str:
        return f"{'' if self.signed else 'u'}{self.base}{self.lanes if self.lanes > 1 else ''}"

    @property
    def scalar(self) -> "Type":
        return Type(self.base, self.signed)


UINT, ULONG = Type("int", False), Type("long", False)


class Generator:
    def __init__(self, seed: int) -> None:
        self.seed, self.random = seed, random.Random(seed)
        #: What can be read, and what of that can be assigned.
        self.values: list[tuple[str, Type]] = [("id", UINT)]
        self.places: list[tuple[str, Type]] = []
        self.helpers: list[tuple[str, Type, list[Type]]] = []
        self.names = 0

    def name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.seed}_{self.names}"

    def type(self) -> Type:
        pick = self.random.choice
        return Type(pick(list(BITS)), pick([True, False]), pick([1] * 8 + [2, 3, 4, 8]))

    def constant(self, to: Type) -> str:
        top = 1 << BITS[to.base]
        choices = [0, 1, 2, top // 2 - 1, top // 2, top - 1, self.random.randrange(top)]
        return f"({to})(({to.scalar}){self.random.choice(choices)}UL)"

    def convert(self, text: str, source: Type, to: Type) -> str:
        if source.lanes == to.lanes:
            return f"convert_{to}{self.random.choice(['', '', '_sat'])}({text})"
        if source.lanes > 1:
            text = f"({text}).s{self.random.randrange(source.lanes)}"
        return f"({to})(({to.scalar})({text}))"

    def indexed(self, text: str) -> str:
        """Gives an element of an array a subscript."""
        return text.replace("[]", self.random.choice(["[id & 3]", "[1]", "[(id >> 1) & 3]"]))

    def condition(self, depth: int) -> str:
        of = self.type().scalar
        operator = self.random.choice(["<", "<=", "==", "!=", ">", ">="])
        test = f"{self.expression(of, depth)} {operator} {self.expression(of, depth)}"
        if depth and self.random.random() < 0.3:
            return f"({test}) {self.random.choice(['&&', '||'])} ({self.condition(depth - 1)})"
        return test

    def expression(self, to: Type, depth: int) -> str:
        pick = self.random.choice
        if depth == 0:
            if self.random.random() < 0.2:
                return self.constant(to)
            text, source = pick(self.values)
            return self.convert(self.indexed(text), source, to)

        def part(of: Type = to) -> str:
            return self.expression(of, self.random.randrange(depth))

        wide = Type("long" if to.base == "long" else "int", False, to.lanes)
        real = f"float{to.lanes if to.lanes > 1 else ''}"
        match self.random.randrange(13):
            case 0 | 1 | 2:
                return f"convert_{to}({part(wide)} {pick('+-*&|^')} {part(wide)})"
            case 3:
                divisor = f"(({part()} & ({to})(63)) | ({to})(1))"
                return f"convert_{to}({part()} {pick('/%')} {divisor})"
            case 4:
                of, operator = pick([(to, ">>"), (wide, "<<")])
                return f"convert_{to}({part(of)} {operator} ({part(of)} & ({of})(7)))"
            case 5:
                names = ["min", "max", "add_sat", "sub_sat", "hadd", "rhadd", "mul_hi", "rotate"]
                return f"{pick(names)}({part()}, {part()})"
            case 6:
                return f"{pick(['popcount', 'clz'])}({part()})"
            case 7:
                return f"convert_{to}(({self.condition(depth - 1)}) ? {part()} : {part()})"
            case 8:
                return f"{pick(['select', 'bitselect'])}({part()}, {part()}, {part()})"
            case 9:
                short = Type("short", True, to.lanes)
                a, b = (f"convert_{real}({part(short)})" for _ in range(2))
                result = f"{pick(['floor', 'fabs', 'rint', ''])}({a} {pick('+-*')} {b} * 0.375f)"
                return self.convert(
                    f"convert_int{real[5:]}({result})", Type("int", True, to.lanes), to
                )
            case 10 if to.lanes > 1:
                order = "".join(str(self.random.randrange(to.lanes)) for _ in range(to.lanes))
                return pick([f"({part()}).s{order}", f"convert_{to}({part()} < {part()})"])
            case 11 if self.helpers:
                name, result_type, parameters = pick(self.helpers)
                arguments = ", ".join(map(part, parameters))
                return self.convert(f"{name}(id, {arguments})", result_type, to)
        source = self.type()
        return self.convert(part(source), source, to)

    def statement(self, depth: int, in_loop: bool) -> str:
        match self.random.randrange(8) if depth else -1:
            case 0 | 1:
                then, otherwise = (self.block(depth - 1, in_loop) for _ in range(2))
                return f"if ({self.condition(1)}) {then} else {otherwise}"
            case 2 | 3:
                counter = self.name("i")
                trips = self.random.choice(["3", "(id & 7)", f"({self.expression(UINT, 0)} & 7)"])
                self.values.append((counter, UINT))
                body = self.block(depth - 1, True)
                self.values.pop()
                return f"for (uint {counter} = 0; {counter} < {trips}; ++{counter}) {body}"
            case 4:
                cases = "".join(
                    f"case {label}: {self.block(0, False)} {self.random.choice(['break;', ''])}\n"
                    for label in self.random.sample(range(8), 3)
                )
                return f"switch ({self.expression(UINT, 1)} & 7) {{\n{cases}}}"
            case 5 if in_loop:
                return f"if ({self.condition(0)}) {self.random.choice(['break', 'continue'])};"
        place, of = self.random.choice(self.places)
        return f"{self.indexed(place)} = {self.expression(of, 2)};"

    def block(self, depth: int, in_loop: bool) -> str:
        count = self.random.randint(1, 2)
        return "{\n" + "\n".join(self.statement(depth, in_loop) for _ in range(count)) + "\n}"

    def helper(self) -> str:
        name, result = self.name("f"), self.type()
        self.places = [(self.name("p"), self.type()) for _ in range(2)]
        self.values = [("id", UINT), *self.places]
        parameters = ", ".join(f"{of} {parameter}" for parameter, of in self.places)
        inlining = self.random.choice(["", "__attribute__((noinline)) "])
        body = f"{self.statement(1, False)}\nreturn {self.expression(result, 2)};"
        self.helpers.append((name, result, [of for _, of in self.places]))
        return f"{inlining}{result} {name}(uint id, {parameters}) {{\n{body}\n}}\n"

    def kernel(self) -> str:
        helpers = "".join(self.helper() for _ in range(self.random.randrange(3)))
        a, b, element, other = (self.type() for _ in range(4))
        self.places = [("s.a", a), ("s.b", b), ("s.row[]", element), ("v", other), ("w", ULONG)]
        self.values = [("id", UINT), *self.places]
        parts = [(place.replace("[]", f"[{i}]"), of) for place, of in self.places for i in range(4)]
        parts = list(dict.fromkeys(parts))

        lines = [f"struct {{ {a} a; {element} row[4]; {b} b; }} s, copy;", f"{other} v; ulong w;"]
        for place, of in parts:
            starts = (self.random.randrange(INPUTS - WORK_ITEMS) for _ in range(of.lanes))
            lanes = ", ".join(f"({of.scalar})in[id + {start}]" for start in starts)
            lines.append(f"{place} = ({of})({lanes});")
        lines += [self.statement(2, False) for _ in range(3)]
        if self.random.random() < 0.3:
            lines += [
                f"shared[id % {GROUP}] = {self.expression(ULONG, 1)};",
                "barrier(CLK_LOCAL_MEM_FENCE);",
                f"w += shared[(id + 1) % {GROUP}];",
            ]
        lines.append("copy = s;")
        for place, of in parts:
            suffixes = [f".s{lane}" for lane in range(of.lanes)] if of.lanes > 1 else [""]
            place = place.replace("s.", "copy.")
            lines += [f"sum = sum * 31 + (ulong){place}{suffix};" for suffix in suffixes]
        body = "\n".join(lines)
        return f"""{helpers}kernel void k{self.seed}(global const ulong *in, global ulong *out) {{
local ulong shared[{GROUP}];
uint id = get_global_id(0);
ulong sum = 0;
{body}
out[id] = sum;
}}
"""


def source(seeds: list[int]) -> str:
    """The kernel of seed N is named kN."""
    return "#pragma OPENCL FP_CONTRACT OFF\n" + "".join(Generator(s).kernel() for s in seeds)
