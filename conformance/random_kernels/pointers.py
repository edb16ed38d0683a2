"""OpenCL C's pointers of every address space: cast, compared, chosen and kept in memory.

A thread owns a slice of each of two buffers, of two local arrays and of private memory. Every
pointer variable points to the start of a slice, and in the model it is that slice.
"""

import operator
import struct

from conformance.random_kernels import syntax
from conformance.random_kernels.generator import (
    GROUPS,
    RANK,
    Generator,
    Makers,
    Parameter,
    Scope,
    Topic,
    mentions,
)
from conformance.random_kernels.machine import Thread
from conformance.random_kernels.syntax import (
    WORD,
    Expression,
    Place,
    Statement,
    assign,
    each,
    formula,
    variable,
)

SLICE = 32
PRIMES, SQUARES = [2, 3, 5, 7, 11, 13, 17, 19], [n * n for n in range(16)]
TABLES = [struct.pack("<8I", *PRIMES), struct.pack("<16H", *SQUARES)]
PRELUDE = f"""\
#define ANY(type) typedef type __attribute__((may_alias)) any_##type;
ANY(char) ANY(uchar) ANY(short) ANY(ushort) ANY(uint) ANY(ulong) ANY(float)
ANY(uchar4) ANY(ushort2) ANY(uint2) ANY(uint4)
typedef struct __attribute__((packed, may_alias)) {{ uchar tag; uint word; ushort low; }} Packed;
typedef struct __attribute__((may_alias)) {{ uint words[3]; }} Triple;
typedef struct {{ uchar *place; uint step; }} Cursor;
constant uint primes[8] __attribute__((aligned(8))) = {{{", ".join(map(str, PRIMES))}}};
constant ushort squares[16] __attribute__((aligned(8))) = {{{", ".join(map(str, SQUARES))}}};
constant uchar *constant tables[2] = {{(constant uchar *)primes, (constant uchar *)squares}};
static uchar *either(uint n, uchar *odd, uchar *even) {{ return n & 1 ? odd : even; }}
static __attribute__((noinline)) Cursor advance(Cursor at) {{ at.place += at.step; return at; }}"""

#: With their formats for `struct`.
SCALARS = {"char": "b", "uchar": "B", "short": "h", "ushort": "H", "uint": "I", "ulong": "Q"}
VECTORS = {"uchar4": "4B", "ushort2": "2H", "uint2": "2I", "uint4": "4I"}
MINE_A, MINE_B, FIRST, SECOND, OWN = SLICES = [
    variable(name) for name in ("mine_a", "mine_b", "first", "second", "own")
]
P, Q, KEPT = variable("p"), variable("q"), variable("kept")
NAMED = {"global": variable("in_global"), "local": variable("in_local"), "private": OWN}
TABLE = variable("in_constant")


def access(text: str, form: str, base: Expression, offset: Expression) -> Place:
    """The text has {} for the address. The value is a tuple of lanes."""
    layout = struct.Struct("<" + form)
    return Place(
        text.format(f"({base} + {offset})"),
        lambda t: layout.unpack_from(base.value(t), offset.value(t)),
        lambda t, new: layout.pack_into(base.value(t), offset.value(t), *new),
    )


def lane(place: Place, index: int = 0, suffix: str = "", shift: int = 0) -> Expression:
    return formula(f"(uint)({{}}{suffix})", lambda lanes: lanes[index] >> shift & WORD, place)


class Pointers(Topic):
    def __init__(self, generator: Generator) -> None:
        super().__init__(generator)
        generator.definitions["tables"] = PRELUDE
        self.first = generator.name("slices")

    def makers(self, scope: Scope) -> Makers:
        if scope.in_helper:
            return []
        makers: Makers = [(5, self.load), (7, self.store), (4, self.redirect)]
        return makers if scope.divergent else [*makers, (1, self.neighbour)]

    def generic(self) -> Place:
        return self.random.choice([P, Q])

    def base(self) -> Expression:
        return formula("(uchar *){}", lambda bytes_: bytes_, self.random.choice(SLICES))

    def offset(self, size: int, alignment: int = 0) -> Expression:
        step = alignment or size
        return self.generator.state() % ((SLICE - size) // step + 1) * step

    def place(self, of: str, form: str, alignment: int = 0) -> Place:
        """Through a generic pointer, or one of a named address space."""
        space, base = self.random.choice([("", P), ("", Q), *NAMED.items()])
        offset = self.offset(struct.calcsize("<" + form), alignment)
        return access(f"(*({f'{space} {of}'.strip()} *){{}})", form, base, offset)

    def load(self, _: Scope) -> Statement:
        scalar, form = self.random.choice(list(SCALARS.items()))
        vector, lanes = self.random.choice(list(VECTORS.items()))
        p, x, y = self.generic(), self.offset(1), self.offset(1)
        index, size = self.random.randrange(int(lanes[0])), struct.calcsize(form)
        other = self.random.choice([Q, self.base()])
        values = [
            lane(self.place(f"any_{scalar}", form)),
            lane(self.place("any_ulong", "Q"), suffix=" >> 19", shift=19),
            lane(self.place(f"any_{vector}", lanes), index, f".s{index}"),
            lane(self.place("Packed", "BIH", 1), 1, ".word"),
            lane(access(f"*(constant any_{scalar} *){{}}", form, TABLE, self.offset(size))),
            lane(access("vload3(0, {})", "3B", p, self.offset(3)), 2, ".s2"),
            lane(access("*(uchar *)(uintptr_t){}", "B", p, x)),
            formula("(uint)*(uchar *)((uintptr_t){} + {})", operator.getitem, p, x),
            formula("(uint)*advance((Cursor){{{}, {}}}).place", operator.getitem, p, x),
            Expression(f"(uint)(({p} + {x}) - ({p} + {y}))", (x - y).value),
            Expression(f"(uint)({p} + {x} < {p} + {y})", (x < y).value),
            formula("(uint)({} == {})", operator.is_, P, other),
        ]
        return self.generator.mix(self.random.choice(values))

    def store(self, _: Scope) -> Statement:
        scalar, form = self.random.choice(list(SCALARS.items()))
        vector, lanes = self.random.choice(list(VECTORS.items()))
        value, state, p = self.generator.value(), self.generator.state(), self.generic()
        mask, lane_mask = ((1 << 8 * struct.calcsize(f[-1])) - 1 for f in (form, lanes))
        narrow = self.place(f"any_{scalar}", form.upper())
        wide, packed = self.place(f"any_{vector}", lanes), self.place("Packed", "BIH", 1)
        source, target = self.place("Triple", "3I", 4), self.place("Triple", "3I", 4)
        counter = access("(global uint *){}", "I", NAMED["global"], self.offset(4))

        def add(text: str, place: Place, amount: Expression, mask: int) -> Statement:
            return each(
                text, lambda t: place.store(t, [x + amount.value(t) & mask for x in place.value(t)])
            )

        def set_word(thread: Thread) -> None:
            tag, _, low = packed.value(thread)
            packed.store(thread, (tag, value.value(thread), low))

        def walk(thread: Thread) -> None:
            passed = p.value(thread)[: state.value(thread) % 9]
            state.store(thread, state.value(thread) + sum(passed) & WORD)

        return self.random.choice(
            [
                assign(narrow, formula(f"({scalar}){{}}", lambda x: [x & mask], value)),
                add(f"{wide} += ({vector})77;", wide, syntax.word(77), lane_mask),
                assign(self.place("any_float", "f"), formula("{}", lambda x: [x], state % 4096)),
                each(f"{packed}.word = {value};", set_word),
                Statement(f"{{ Triple t = {source}; {target} = t; }}", assign(target, source).run),
                each(f"for (uchar *e = {p} + {state} % 9; e != {p};) {state} += *--e;", walk),
                add(f"atomic_add({counter}, {value});", counter, value, WORD),
            ]
        )

    def redirect(self, _: Scope) -> Statement:
        p, base, state = self.generic(), self.base(), self.generator.state()
        kept = syntax.element(KEPT, state % 3)
        chosen = formula("either({}, {}, {})", lambda n, x, y: x if n & 1 else y, state, Q, base)
        return self.random.choice(
            [
                *(assign(p, new) for new in (base, chosen, kept)),
                assign(kept, self.random.choice([p, base])),
                assign(NAMED["global"], syntax.choice(state & 2, MINE_A, MINE_B)),
                assign(NAMED["local"], syntax.choice(state & 4, FIRST, SECOND)),
                assign(TABLE, formula("tables[{}]", TABLES.__getitem__, state % 2)),
            ]
        )

    def neighbour(self, _: Scope) -> Statement:
        rank, offset = (RANK + 3) % self.generator.size, self.offset(4)

        def theirs(thread: Thread) -> int:
            slice_ = FIRST.value(thread.block.threads[rank.value(thread)])
            return int(struct.unpack_from("<I", slice_, offset.value(thread))[0])

        text = f"*(local any_uint *)((local uchar *){self.first} + {rank * SLICE} + {offset})"
        wait = self.generator.barrier("local")
        return syntax.sequence(wait, self.generator.mix(Expression(text, theirs)), wait)

    def around(self, body: Statement) -> Statement:
        generator, size = self.generator, self.generator.size
        a, b, second = (generator.name(stem) for stem in ("bytes", "bytes", "slices"))
        buffers = [bytearray(self.random.randbytes(GROUPS * size * SLICE)) for _ in range(2)]
        arguments = [",".join(map(str, buffer)) for buffer in buffers]
        # Sometimes the two buffers are one.
        if same := generator.chance(0.3):
            buffers[1], arguments[1] = buffers[0], f"same:{a}"
        if not any(mentions(body, x) for x in (*SLICES, P, Q, KEPT, TABLE, r"in_\w+", self.first)):
            return body
        generator.parameters += [
            Parameter("global uchar *", a, arguments[0], buffers[0]),
            Parameter("global uchar *", b, arguments[1], None if same else buffers[1]),
            Parameter("local uint4 *", second, f"local:{size * SLICE // 16}"),
        ]
        generator.local_arrays.append(f"local uint4 {self.first}[{size * SLICE // 16}];")
        start = (variable("group") * size + RANK) * SLICE

        def prepare(thread: Thread) -> None:
            at = start.value(thread)
            mine_a, mine_b = (memoryview(buffer)[at : at + SLICE] for buffer in buffers)
            mine_b = mine_a if same else mine_b
            first, second, own = (bytearray(mine_a) for _ in range(3))
            thread.values |= {"mine_a": mine_a, "mine_b": mine_b, "first": first, "second": second}
            thread.values |= {"own": own, "p": mine_b, "q": own, "kept": [mine_b, own, first]}
            thread.values |= {"in_global": mine_a, "in_local": first, "in_constant": TABLES[0]}

        declarations = f"""\
uint4 storage[{SLICE // 16}];
private uchar *own = (private uchar *)storage;
global uchar *mine_a = {a} + {start}, *mine_b = {b} + {start}, *in_global = mine_a;
local uchar *first = (local uchar *){self.first} + rank * {SLICE}, *in_local = first;
local uchar *second = (local uchar *){second} + rank * {SLICE};
constant uchar *in_constant = tables[0];
uchar *p = mine_b, *q = own, *kept[3] = {{p, q, first}};
for (int i = 0; i < {SLICE}; ++i) own[i] = first[i] = second[i] = mine_a[i];"""
        i = generator.temporary("i")
        first, second_, own = (
            lane(access("*(any_uint *){}", "I", x, i * 4)) for x in (FIRST, SECOND, OWN)
        )
        fold = syntax.repeat(i, SLICE // 4, generator.mix(first + second_ * 3 + own * 7))
        return syntax.sequence(each(declarations, prepare), body, fold)
