"""Seeded random kernels of tangled control flow and pointers, with one right result each.

A work-item owns 64 bytes of each of two buffers, of local memory and of private memory. It reads
a neighbour's only between two barriers. Every loop and jump uses up fuel, so all of them end.
"""

import random

ITEMS, GROUP, SLICE = 32, 16, 64

PRELUDE = f"""\
#define SLICE {SLICE}
#define GROUP {GROUP}
#define ANY(type) typedef type __attribute__((may_alias)) any_##type;
ANY(char) ANY(uchar) ANY(short) ANY(ushort) ANY(uint) ANY(ulong) ANY(float)
ANY(uchar4) ANY(ushort2) ANY(uint2) ANY(uint4)
typedef struct __attribute__((packed, may_alias)) {{ uchar tag; uint word; ushort low; }} Packed;
typedef struct __attribute__((may_alias)) {{ uint words[3]; }} Triple;
typedef struct {{ uchar *place; uint step; }} Cursor;
constant uint primes[16] = {{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53}};
constant ushort squares[32] = {{{", ".join(str(n * n) for n in range(32))}}};
constant uchar *constant tables[2] = {{(constant uchar *)primes, (constant uchar *)squares}};
static uchar *either(uint n, uchar *odd, uchar *even) {{ return n & 1 ? odd : even; }}
static __attribute__((noinline)) Cursor advance(Cursor at) {{ at.place += at.step; return at; }}
"""

SIZES = {"char": 1, "uchar": 1, "short": 2, "ushort": 2, "uint": 4, "ulong": 8}
VECTORS = {"uchar4": (4, "s3"), "ushort2": (4, "s1"), "uint2": (8, "s1"), "uint4": (16, "s2")}
BASES = ("(uchar *)mine_a", "(uchar *)mine_b", "(uchar *)mine_local", "(uchar *)own")


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.labels: list[str] = []
        self.unplaced: list[str] = []
        self.names = 0
        #: An odd seed has no accesses, which are slow to compile, and far more control flow.
        self.has_pointers = seed % 2 == 0

    def fresh(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def variable(self) -> str:
        return self.random.choice("wxyz")

    def pointer(self) -> str:
        return self.random.choice("pq")

    def value(self, depth: int = 2) -> str:
        choose = self.random.choice
        if depth == 0:
            return choose([self.variable(), self.variable(), f"{self.random.randrange(99)}u"])
        a, b = self.value(depth - 1), self.value(depth - 1)
        return choose(
            [
                f"({a} {choose('+-*^|&')} {b})",
                f"({a} {choose(['<<', '>>'])} {self.random.randrange(1, 9)})",
                f"(uint)((int){a} {choose('/%')} (int)({b} % 7 + 1))",
                f"(uint)({choose(['char', 'short', 'uchar'])}){a}",
                f"rotate({a}, {b})",
                f"({a} + {self.load()})",
            ]
        )

    def offset(self, size: int, alignment: int = 0) -> str:
        step = alignment or size
        return f"{self.variable()} % {(SLICE - size) // step + 1} * {step}"

    def place(self, kind: str, size: int, alignment: int = 0) -> str:
        """Through a generic pointer, or one of a named address space."""
        space, base = self.random.choice(
            [("", self.pointer()), ("", self.pointer()), ("global ", "g"), ("local ", "l")]
            + [("private ", "(private uchar *)own")]
        )
        return f"(*({space}{kind} *)({base} + {self.offset(size, alignment)}))"

    def load(self) -> str:
        if not self.has_pointers:
            return self.variable()
        scalar, size = self.random.choice(list(SIZES.items()))
        vector, (width, lane) = self.random.choice(list(VECTORS.items()))
        p = self.pointer()
        return self.random.choice(
            [
                f"(uint){self.place('any_' + scalar, size)}",
                f"(uint)({self.place('any_ulong', 8)} >> 19)",
                f"(uint){self.place('any_' + vector, width)}.{lane}",
                f"{self.place('Packed', 7, 1)}.word",
                f"(uint)*(constant any_{scalar} *)(c + {self.offset(size)})",
                f"(uint)vload3({self.variable()} % 21, {p}).s2",
                f"(uint)(({p} + {self.offset(1)}) - ({p} + {self.offset(1)}))",
                f"(uint)({p} + {self.offset(1)} < {p} + {self.offset(1)})",
                f"(uint)(p == {self.random.choice(['q', *BASES])})",
                f"(uint)*(uchar *)((uintptr_t){p} + {self.offset(1)})",
                f"(uint)*advance((Cursor){{{p}, {self.offset(1)}}}).place",
            ]
        )

    def simple(self) -> str:
        if not self.has_pointers:
            v = self.variable()
            return f"{v} = {v} * 33 + {self.value(1)} + {self.random.randrange(999)};"
        scalar, size = self.random.choice(list(SIZES.items()))
        vector, (width, _) = self.random.choice(list(VECTORS.items()))
        v, p, base = self.variable(), self.pointer(), self.random.choice(BASES)
        return self.random.choice(
            [
                f"{v} = {v} * 33 + {self.value()};",
                f"{v} ^= {self.value(1)} + {self.load()};",
                f"{self.place('any_' + scalar, size)} = ({scalar}){self.value(1)} * 77;",
                f"{self.place('any_' + vector, width)} += ({vector})({self.random.randrange(99)});",
                f"{self.place('any_float', 4)} = {v} % 4096;",
                f"{self.place('Packed', 7, 1)}.word = {self.value(1)};",
                f"{{ Triple t = {self.place('Triple', 12, 4)};"
                f" {self.place('Triple', 12, 4)} = t; }}",
                f"for (uchar *e = {p} + {v} % 9; e-- != {p};) {self.variable()} += *e;",
                f"{p} = {self.random.choice([base, f'either({v}, q, {base})', f'kept[{v} % 3]'])};",
                f"kept[{v} % 3] = {self.random.choice([p, base])};",
                f"g = {v} & 2 ? mine_a : mine_b; c = tables[{v} >> 2 & 1];",
                f"l = {v} & 4 ? mine_local : second + id * SLICE;",
                f"atomic_add((global uint *)(g + {self.offset(4)}), {v});",
            ]
        )

    def condition(self) -> str:
        test = f"{self.value(1)} % {self.random.randrange(2, 5)} == 1"
        if self.random.random() < 0.3:
            return f"{test} {self.random.choice(['&&', '||'])} {self.variable()} & 8"
        return test

    def block(self, depth: int, in_loop: bool) -> str:
        count = self.random.randrange(1, 4)
        return "{\n" + "".join(self.statement(depth, in_loop) for _ in range(count)) + "}\n"

    def statement(self, depth: int, in_loop: bool) -> str:
        roll = self.random.random()
        text = ""
        # A label may be anywhere, so that a jump can enter a loop in its middle.
        if self.unplaced and self.random.random() < 0.25:
            text = f"{self.unplaced.pop()}:;\n"
        if depth == 0 or roll < 0.35:
            return f"{text}{self.simple()}\n"
        if roll < 0.55:
            jumps = [f"goto {self.random.choice(self.labels)}"] * 2
            jump = self.random.choice(jumps + ["break", "continue"] * in_loop)
            return f"{text}if (({self.condition()}) && --fuel > 0) {jump};\n"
        if roll < 0.72:
            other = f"else {self.block(depth - 1, in_loop)}" if roll < 0.63 else ""
            return f"{text}if ({self.condition()}) {self.block(depth - 1, in_loop)}{other}"
        if roll < 0.9:
            test, body = f"({self.condition()}) == 0 && --fuel > 0", self.block(depth - 1, True)
            return text + (
                f"while ({test}) {body}" if roll < 0.8 else f"do {body} while ({test});\n"
            )
        cases = "".join(
            f"{case}: {self.block(depth - 1, in_loop)}{self.random.choice(['break;', ''])}\n"
            for case in ("case 0", "case 3", "default", "case 1")
        )
        return f"{text}switch ({self.variable()} % 5) {{\n{cases}}}\n"

    def phase(self) -> str:
        self.labels = [self.fresh("label") for _ in range(self.random.randrange(1, 5))]
        self.unplaced = self.labels.copy()
        depth = 2 if self.has_pointers else 4
        body = "".join(self.statement(depth, False) for _ in range(self.random.randrange(2, 5)))
        return "fuel = 12;\n" + body + "".join(f"{label}:;\n" for label in self.unplaced)

    def kernel(self, name: str) -> str:
        return f"""\
kernel void {name}(global uchar *a, global uchar *b, local uchar *second, global uint4 *out,
                   uint rounds) {{
local uint4 first[GROUP * SLICE / 16];
uint4 own[SLICE / 16];
uint id = get_local_id(0), w = get_global_id(0), x = w * 2654435761u, y = x >> 7, z = 5;
int fuel;
global uchar *mine_a = a + w * SLICE, *mine_b = b + w * SLICE, *g = mine_a;
local uchar *mine_local = (local uchar *)first + id * SLICE, *l = mine_local;
constant uchar *c = tables[0];
uchar *p = mine_b, *q = (uchar *)own, *kept[3] = {{p, q, l}};
for (int i = 0; i < SLICE; ++i) q[i] = l[i] = second[id * SLICE + i] = mine_a[i] + i;
for (uint round = 0; round < rounds; ++round) {{
{self.phase()}
barrier(CLK_LOCAL_MEM_FENCE);
w += ((local any_uint *)first)[(id + 9) % GROUP * SLICE / 4 + x % 16];
barrier(CLK_LOCAL_MEM_FENCE);
}}
{self.phase()}
for (int i = 0; i < SLICE; ++i)
  z = z * 31 + mine_local[i] + 3 * ((uchar *)own)[i] + 7 * second[id * SLICE + i];
out[get_global_id(0)] = (uint4)(w, x, y, z);
}}
"""


def kernel(seed: int) -> str:
    return Generator(seed).kernel(f"k{seed}")
