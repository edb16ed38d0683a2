"""Expressions and statements, each with its text and with what it does in the model.

A statement is carried out for all the threads that reach it at once, as by one wide warp.
"""

import dataclasses
import operator
from collections.abc import Callable, Sequence
from typing import Any

from conformance.random_kernels.machine import Pointer, Thread

WORD = (1 << 32) - 1
Threads = list[Thread]
Operator = Callable[["Expression", "Expression | int"], "Expression"]


def infix(symbol: str, function: Callable[[int, int], int]) -> Operator:
    def apply(left: "Expression", right: "Expression | int") -> "Expression":
        other = word(right)
        x, y = left.value, other.value
        return Expression(f"({left} {symbol} {other})", lambda t: function(x(t), y(t)) & WORD)

    return apply


@dataclasses.dataclass(frozen=True)
class Expression:
    """The text binds as tightly as a cast. Operators are those of `uint`."""

    text: str
    value: Callable[[Thread], Any]

    def __str__(self) -> str:
        return self.text

    __add__ = infix("+", operator.add)
    __sub__ = infix("-", operator.sub)
    __mul__ = infix("*", operator.mul)
    __floordiv__ = infix("/", operator.floordiv)
    __mod__ = infix("%", operator.mod)
    __and__ = infix("&", operator.and_)
    __or__ = infix("|", operator.or_)
    __xor__ = infix("^", operator.xor)
    __lshift__ = infix("<<", operator.lshift)
    __rshift__ = infix(">>", operator.rshift)
    __lt__ = infix("<", operator.lt)
    __ge__ = infix(">=", operator.ge)
    equals = infix("==", operator.eq)

    def __getitem__(self, subscript: "Expression | int") -> "Place":
        """A word behind a pointer."""
        index = word(subscript)
        return Place(
            f"{self}[{bare(index)}]",
            lambda t: self.value(t).load(t, index.value(t)),
            lambda t, new: self.value(t).store(t, index.value(t), new),
        )


@dataclasses.dataclass(frozen=True)
class Place(Expression):
    store: Callable[[Thread, Any], None]


@dataclasses.dataclass(frozen=True)
class Statement:
    text: str
    run: Callable[[Threads], object]
    #: The labels inside, at which a thread that has jumped may enter.
    labels: frozenset[str] = frozenset()

    def __str__(self) -> str:
        return self.text


def bare(expression: Expression) -> str:
    """The text, without parentheses around the whole of it."""
    depth, text = 0, expression.text
    for character in text[:-1]:
        depth += (character == "(") - (character == ")")
        if depth == 0:
            return text
    return text[1:-1] or text


def word(value: Expression | int) -> Expression:
    return value if isinstance(value, Expression) else Expression(f"{value}u", lambda _: value)


def variable(name: str) -> Place:
    return Place(name, lambda t: t.values[name], lambda t, new: t.values.__setitem__(name, new))


def formula(text: str, function: Callable[..., Any], *operands: Expression) -> Expression:
    """The text has {} for each operand."""
    values = [operand.value for operand in operands]
    return Expression(text.format(*operands), lambda t: function(*[v(t) for v in values]))


def both(left: Expression, right: Expression) -> Expression:
    return Expression(f"({left} && {right})", lambda t: bool(left.value(t) and right.value(t)))


def either(left: Expression, right: Expression) -> Expression:
    return Expression(f"({left} || {right})", lambda t: bool(left.value(t) or right.value(t)))


def choice(test: Expression, yes: Expression, no: Expression) -> Expression:
    return Expression(f"({test} ? {yes} : {no})", lambda t: (yes if test.value(t) else no).value(t))


def advanced(pointer: Expression, by: Expression | int) -> Expression:
    def add(start: Pointer, words: int) -> Pointer:
        return Pointer(start.space, start.words, start.offset + words, start.volatile)

    return formula("({} + {})", add, pointer, word(by)) if by else pointer


def element(array: Expression, index: Expression) -> Place:
    """Of an array that is the thread's own, and so a plain list."""
    return Place(
        f"{array}[{bare(index)}]",
        lambda t: array.value(t)[index.value(t)],
        lambda t, new: array.value(t).__setitem__(index.value(t), new),
    )


def each(text: str, effect: Callable[[Thread], object]) -> Statement:
    return Statement(text, lambda threads: [effect(t) for t in threads])


def inert(text: str = "") -> Statement:
    """Text that the model has no need of."""
    return Statement(text, lambda _: None)


def assign(place: Place, source: Expression | int) -> Statement:
    new = word(source)

    def load_all_then_store(threads: Threads) -> None:
        for thread, value in [(t, new.value(t)) for t in threads]:
            place.store(thread, value)

    return Statement(f"{place} = {bare(new)};", load_all_then_store)


def declare(place: Place, source: Expression | int, of: str = "uint") -> Statement:
    first = assign(place, source)
    return Statement(f"{of}{'' if of.endswith('*') else ' '}{first}", first.run)


def collective(place: Place, text: str, results: Callable[[Threads], Sequence[int]]) -> Statement:
    """Assigns a value that depends on which threads take part."""

    def run(threads: Threads) -> None:
        for thread, value in zip(threads, results(threads), strict=True):
            place.store(thread, value)

    return Statement(f"{place} = {text};", run)


def sequence(*parts: Statement) -> Statement:
    def in_turn(threads: Threads) -> None:
        for part in parts:
            if arriving := [t for t in threads if not t.jump or t.jump in part.labels]:
                part.run(arriving)

    labels = frozenset(label for part in parts for label in part.labels)
    return Statement("\n".join(part.text for part in parts if part.text), in_turn, labels)


def braced(*parts: Statement) -> Statement:
    inside = sequence(*parts)
    lines = "".join(f"  {line}\n" for line in inside.text.splitlines())
    return dataclasses.replace(inside, text=f"{{\n{lines}}}")


def land(threads: Threads, target: str) -> None:
    for thread in threads:
        if thread.jump == target:
            thread.jump = ""


def label(name: str, text: str = "") -> Statement:
    return Statement(text or f"{name}:;", lambda threads: land(threads, name), frozenset([name]))


def jump(target: str, text: str = "") -> Statement:
    return each(text or f"{target};", lambda t: setattr(t, "jump", target))


def revisited(body: Statement) -> Statement:
    """Statements among which a goto may lead backwards."""

    def run(threads: Threads) -> None:
        while threads:
            body.run(threads)
            threads = [t for t in threads if t.jump in body.labels]

    return Statement(body.text, run)


def branch(test: Expression, then: Statement, otherwise: Statement | None = None) -> Statement:
    other = otherwise or inert()

    def run(threads: Threads) -> None:
        taken = [t.jump in then.labels if t.jump else bool(test.value(t)) for t in threads]
        for arm, side in ((then, True), (other, False)):
            if arriving := [t for t, way in zip(threads, taken, strict=True) if way == side]:
                arm.run(arriving)

    text = f"if ({bare(test)}) {then}" + (f" else {otherwise}" if otherwise else "")
    return Statement(text, run, then.labels | other.labels)


def switch(selector: Expression, arms: dict[int | None, Statement]) -> Statement:
    """None is the default. An arm falls through unless it ends in a jump."""
    names = {case: "default" if case is None else f"case {case}" for case in arms}
    body = braced(*(sequence(label(n, f"{n}:"), arms[case]) for case, n in names.items()))

    def run(threads: Threads) -> None:
        for thread in threads:
            thread.jump = thread.jump or names.get(selector.value(thread), names.get(None, "break"))
        body.run(threads)
        land(threads, "break")

    return Statement(f"switch ({bare(selector)}) {body}", run, body.labels - set(names.values()))


def iterate(threads: Threads, test: Expression, body: Statement, step: Statement) -> None:
    while threads := [t for t in threads if t.jump or test.value(t)]:
        threads = go_round(threads, body)
        step.run(threads)


def go_round(threads: Threads, body: Statement) -> Threads:
    """Returns the threads that are still in the loop."""
    body.run(threads)
    land(threads, "continue")
    staying = [t for t in threads if not t.jump]
    land(threads, "break")
    return staying


def while_loop(test: Expression, body: Statement) -> Statement:
    text = f"while ({bare(test)}) {body}"
    return Statement(text, lambda threads: iterate(threads, test, body, inert()), body.labels)


def do_loop(body: Statement, test: Expression) -> Statement:
    def run(threads: Threads) -> None:
        iterate(go_round(threads, body), test, body, inert())

    return Statement(f"do {body} while ({bare(test)});", run, body.labels)


def for_loop(
    counter: Place, first: Expression | int, test: Expression, then: Expression, *parts: Statement
) -> Statement:
    start, step, body = declare(counter, first), assign(counter, then), braced(*parts)

    def run(threads: Threads) -> None:
        start.run(threads)
        iterate(threads, test, body, step)

    return Statement(f"for ({start} {bare(test)}; {step.text[:-1]}) {body}", run)


def repeat(counter: Place, times: Expression | int, *parts: Statement) -> Statement:
    return for_loop(counter, 0, counter < times, counter + 1, *parts)
