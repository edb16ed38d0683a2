"""The types and signatures that the generator makes, and their source text."""

import dataclasses
from collections.abc import Iterator

PRELUDE = """\
#ifdef __HIP__
#define DEVICE __attribute__((device))
#define KERNEL extern "C" __attribute__((global))
#define GLOBAL
#define BITS(type, value) __builtin_bit_cast(type, value)
typedef _Float16 half;
typedef long long i64;
typedef unsigned long long u64;
#else
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION __cl_clang_bitfields : enable
#pragma OPENCL EXTENSION __cl_clang_variadic_functions : enable
#pragma OPENCL EXTENSION __cl_clang_non_portable_kernel_param_types : enable
#define DEVICE
#define KERNEL kernel
#define GLOBAL global
#define BITS(type, value) __builtin_astype(value, type)
typedef long i64;
typedef unsigned long u64;
#endif
#ifdef __AMDGCN__
typedef __int128 i128;
#else
typedef _BitInt(128) i128;
#endif
typedef GLOBAL int *pointer;
"""


@dataclasses.dataclass(frozen=True)
class Scalar:
    name: str
    #: Declares the name, if the language does not.
    declaration: str = ""


@dataclasses.dataclass(frozen=True)
class Vector:
    name: str
    element: Scalar
    lanes: int


@dataclasses.dataclass(frozen=True)
class Array:
    name: str
    element: "Type"
    length: int


@dataclasses.dataclass(frozen=True)
class Field:
    #: Empty for a bit-field that is only padding.
    name: str
    type: "Type"
    bits: int | None = None
    attribute: str = ""


@dataclasses.dataclass(frozen=True)
class Record:
    name: str
    keyword: str
    fields: tuple[Field, ...]
    bases: tuple["Record", ...] = ()
    attribute: str = ""
    #: Members that make the class non-trivial.
    special: str = ""
    #: A flexible array member.
    tail: str = ""


Type = Scalar | Vector | Array | Record


@dataclasses.dataclass(frozen=True)
class Case:
    """One signature. Its seed and its dialect make it again."""

    seed: int
    arguments: tuple[Type, ...]
    #: The argument that the function returns, if any.
    result: int | None
    #: The arguments from this one on match an ellipsis.
    fixed: int | None = None


def parts(kind: Type) -> list[Type]:
    if isinstance(kind, Record):
        return [*kind.bases, *(field.type for field in kind.fields)]
    return [] if isinstance(kind, Scalar) else [kind.element]


def within(kind: Type) -> Iterator[Type]:
    """The type and all that it is made of, each after its own parts."""
    for part in parts(kind):
        yield from within(part)
    yield kind


def is_trivial(kind: Type) -> bool:
    return not any(isinstance(part, Record) and part.special for part in within(kind))


def declaration(kind: Type) -> str:
    if isinstance(kind, Scalar):
        return kind.declaration
    if isinstance(kind, Vector):
        shape = f"__attribute__((ext_vector_type({kind.lanes})))"
        return f"typedef {kind.element.name} {kind.name} {shape};\n"
    if isinstance(kind, Array):
        return f"typedef {kind.element.name} {kind.name}[{kind.length}];\n"
    bases = " : " + ", ".join(base.name for base in kind.bases) if kind.bases else ""
    members = "".join(
        f" {field.type.name} {field.name}{field.attribute}"
        + (";" if field.bits is None else f" : {field.bits};")
        for field in kind.fields
    )
    head = f"{kind.keyword}{kind.attribute} {kind.name}{bases}"
    return f"typedef {head} {{{members}{kind.special}{kind.tail} }} {kind.name};\n"


def declarations(case: Case) -> str:
    used = dict.fromkeys(part for argument in case.arguments for part in within(argument))
    return "".join(map(declaration, used))


def prototype(case: Case, name: str, first: list[str]) -> str:
    listed = [*first, *(f"{kind.name} a{i}" for i, kind in enumerate(case.arguments[: case.fixed]))]
    if case.fixed is not None:
        listed.append("...")
    result = "void" if case.result is None else case.arguments[case.result].name
    return f"DEVICE {result} {name}({', '.join(listed) or 'void'})"


def read_variadic(case: Case) -> str:
    """Statements that give the variadic arguments the names that fixed ones would have.

    HIP device code cannot use va_arg, so these walk AMDGPU's buffer of 4-byte slots themselves.
    """
    if case.fixed is None:
        return ""
    text = f"  __builtin_va_list rest; __builtin_va_start(rest, a{case.fixed - 1});\n"
    for index, kind in list(enumerate(case.arguments))[case.fixed :]:
        text += f"  {kind.name} a{index}; __builtin_memcpy(&a{index}, rest, sizeof a{index});"
        text += f" rest += (sizeof a{index} + 3) / 4 * 4;\n"
    return text + "  __builtin_va_end(rest);\n"


def fits_kernel(kind: Type, dialect: str) -> bool:
    """Whether the language lets a kernel take the type by value."""
    if dialect == "hip":
        return True
    has_bool = any(part.name == "bool" for part in within(kind))
    return not has_bool and is_trivial(kind)
