"""Makes types and signatures from a seed, and makes a failing one smaller."""

import dataclasses
import random
from collections.abc import Callable, Iterator

from conformance.abi.model import Array, Case, Field, Record, Scalar, Type, Vector, is_trivial

INTEGER_BITS = {
    "char": 8,
    "signed char": 8,
    "unsigned char": 8,
    "short": 16,
    "unsigned short": 16,
    "int": 32,
    "unsigned": 32,
    "i64": 64,
    "u64": 64,
}
NUMBERS = [*INTEGER_BITS, "half", "float", "float", "double"]


@dataclasses.dataclass(frozen=True)
class Features:
    dialect: str
    variadic: bool
    #: Leave out what has no value that a host could send and check.
    runnable: bool

    variadic_records: bool = True
    #: Those of half and double that the device lacks. A float takes their place.
    lacking: tuple[str, ...] = ()


class Generator:
    def __init__(self, seed: int, features: Features) -> None:
        self.random = random.Random(f"{seed} {features.dialect}")
        self.seed, self.features, self.names = seed, features, 0
        self.is_cxx, self.is_hip = features.dialect != "cl", features.dialect == "hip"

    def chance(self, odds: float) -> bool:
        return self.random.random() < odds

    def name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.seed}_{self.names}"

    def alias(self, spelling: str) -> Scalar:
        name = self.name("T")
        return Scalar(name, f"typedef {spelling} {name};\n")

    def number(self) -> Scalar:
        name = self.random.choice(NUMBERS)
        return Scalar("float" if name in self.features.lacking else name)

    def scalar(self) -> Scalar:
        if self.chance(0.78):
            return self.number()
        widths = [2, 7, 9, 17, 24, 31, 33, 63] + [65, 128, 129, 200] * (not self.features.runnable)
        sign = self.random.choice(["", "unsigned "])
        choices = [Scalar("bool"), Scalar("pointer"), Scalar("i128")]
        choices.append(self.alias(f"{sign}_BitInt({self.random.choice(widths)})"))
        if not self.features.runnable:
            base = f" : {self.random.choice(['char', 'bool', 'u64'])}" if self.is_cxx else ""
            choices.append(self.alias(f"enum {self.name('E')}{base} {{ {self.name('e')} }}"))
            if self.is_hip:
                choices.append(self.alias(f"_Complex {self.random.choice(['float', 'double'])}"))
                owner, name = self.name("C"), self.name("T")
                choices.append(Scalar(name, f"struct {owner}; typedef int ({owner}::*{name})();\n"))
        return self.random.choice(choices)

    def vector(self) -> Vector:
        lanes = self.random.choice([1, 5, 6, 7] if self.chance(0.1) else [2, 2, 3, 3, 4, 4, 8, 16])
        return Vector(self.name("V"), self.number(), lanes)

    def field(self, depth: int, in_union: bool, bit_field_odds: float) -> Field:
        if self.chance(bit_field_odds):
            name, bits = self.random.choice([*INTEGER_BITS.items(), ("bool", 1)])
            if self.chance(0.15):
                return Field("", Scalar(name), self.random.randint(0, bits))
            return Field(self.name("m"), Scalar(name), self.random.randint(1, bits))
        kind = self.type(depth)
        while in_union and not is_trivial(kind):
            kind = self.type(depth)
        if self.chance(0.2):
            lengths = [0, 1, 1, 2, 3] + [5, 9, 17] * isinstance(kind, Scalar)
            kind = Array(self.name("A"), kind, self.random.choice(lengths))
        attribute = ""
        if self.chance(0.04):
            attribute = f" __attribute__((aligned({self.random.choice([8, 16, 32])})))"
        elif self.is_cxx and isinstance(kind, Record) and self.chance(0.2):
            attribute = " [[no_unique_address]]"
        return Field(self.name("m"), kind, None, attribute)

    def special(self, name: str) -> str:
        copy = f"DEVICE {name}(const {name} &o) {{ __builtin_memcpy(this, &o, sizeof o); }}"
        choices = [f" DEVICE ~{name}() {{}}"]
        if self.is_hip and not self.features.runnable:
            choices += [f" {name}() = default; {copy}", " DEVICE virtual void f() {}"]
        return self.random.choice(choices)

    def record(self, depth: int, is_base: bool = False) -> Record:
        name, is_union = self.name("R"), not is_base and self.chance(0.25)
        count = self.random.choice([0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 5][: 13 if depth else 11])
        odds = 0.7 if self.chance(0.15) else 0.02
        fields = tuple(self.field(depth, is_union, odds) for _ in range(count))
        attribute = ""
        if self.chance(0.12):
            attribute += " __attribute__((packed))"
        if self.chance(0.08):
            attribute += f" __attribute__((aligned({self.random.choice([2, 4, 8, 16, 32, 64])})))"
        record = Record(name, "union" if is_union else "struct", fields, (), attribute)
        if self.is_cxx and not is_union:
            if depth and self.chance(0.25):
                bases = [self.record(depth - 1, True) for _ in range(self.random.randint(1, 2))]
                record = dataclasses.replace(record, bases=tuple(bases))
            if self.chance(0.05):
                record = dataclasses.replace(record, special=self.special(name))
        return record

    def type(self, depth: int) -> Type:
        if depth and self.chance(0.3):
            return self.record(depth - 1)
        return self.vector() if self.chance(0.17) else self.scalar()

    def argument(self, record_odds: float) -> Type:
        if not self.chance(record_odds):
            return self.type(0)
        record = self.record(2)
        if self.features.runnable or self.chance(0.92):
            return record
        if not self.is_cxx and self.chance(0.5):
            names = self.random.choice([("int", "unsigned"), ("short",), ("pointer", "pointer")])
            fields = tuple(Field(self.name("m"), Scalar(name)) for name in names)
            return Record(record.name, "union", fields, (), " __attribute__((transparent_union))")
        first = Field(self.name("m"), self.scalar())
        return Record(record.name, "struct", (first,), tail=" int rest[];")

    def variadic_argument(self) -> Type:
        """What the default promotions leave as it is."""
        kind = self.record(2)
        if self.chance(0.4) or not is_trivial(kind) or not self.features.variadic_records:
            return Scalar(self.random.choice(["int", "u64", "double"]))
        return kind

    def case(self) -> Case:
        is_long = self.chance(0.1)
        count = self.random.randint(8, 24) if is_long else self.random.randint(1, 4)
        arguments = [self.argument(0.25 if is_long else 0.7) for _ in range(count)]
        result = self.random.randrange(count) if self.chance(0.9) else None
        if not (self.features.variadic and self.chance(0.12)):
            return Case(self.seed, tuple(arguments), result)
        rest = [self.variadic_argument() for _ in range(self.random.randint(0, 4))]
        return Case(self.seed, (*arguments, Scalar("int"), *rest), result, count + 1)


def generate(seed: int, features: Features) -> Case:
    return Generator(seed, features).case()


def simpler_types(kind: Type) -> Iterator[Type]:
    if isinstance(kind, Array):
        yield kind.element
        yield from (dataclasses.replace(kind, element=e) for e in simpler_types(kind.element))
    if not isinstance(kind, Record):
        return
    for change in ({"attribute": ""}, {"special": ""}, {"bases": ()}):
        if (plainer := dataclasses.replace(kind, **change)) != kind:
            yield plainer
    for index, field in enumerate(kind.fields):
        before, after = kind.fields[:index], kind.fields[index + 1 :]
        yield dataclasses.replace(kind, fields=before + after)
        for simpler in simpler_types(field.type):
            changed = dataclasses.replace(field, type=simpler)
            yield dataclasses.replace(kind, fields=(*before, changed, *after))


def simpler_cases(case: Case) -> Iterator[Case]:
    if case.result is not None:
        yield dataclasses.replace(case, result=None)
    for index, kind in enumerate(case.arguments):
        before, after = case.arguments[:index], case.arguments[index + 1 :]
        if index != case.result and index + 1 != case.fixed:
            result = case.result and case.result - (index < case.result)
            fixed = case.fixed and case.fixed - (index < case.fixed)
            yield Case(case.seed, before + after, result, fixed)
        for simpler in simpler_types(kind):
            yield dataclasses.replace(case, arguments=(*before, simpler, *after))


def minimize(case: Case, fails: Callable[[Case], bool]) -> Case:
    while smaller := next(filter(fails, simpler_cases(case)), None):
        case = smaller
    return case
