"""A value that one thread takes from an atomic and hands on, and that no other has set."""

from collections.abc import Callable, Sequence

from conformance.random_kernels import syntax
from conformance.random_kernels.generator import RANK, Generator, atomic_add
from conformance.random_kernels.syntax import Expression, Statement, Threads, advanced, inert

TICKET = syntax.variable("ticket")


def ticket(
    generator: Generator,
    leader: Expression,
    hand_over: str,
    received: Callable[[Threads], Sequence[int]],
) -> Statement:
    """`leader` is the rank that sets TICKET, and `hand_over` is the call that passes it on."""
    array, amount = generator.random.choice(generator.arrays), generator.value(0)
    leads, counter = RANK.equals(leader), advanced(array.pointer, leader)
    take = syntax.branch(leads, syntax.assign(TICKET, atomic_add(generator, counter, amount)))
    give = syntax.collective(TICKET, hand_over, received)
    unset, done = inert("uint ticket;"), inert("return ticket;")

    of = generator.parameter_type(array.space)
    parameters, arguments = (
        f"bool leads, {of} counter, uint amount",
        f"{leads}, {counter}, {amount}",
    )
    add = f"{generator.ATOMIC_ADD}(counter, amount);"
    match generator.random.randrange(6):
        case 0:
            name = generator.function("uint", "hand_over", "uint ticket", give, done)
            give = Statement(f"ticket = {name}(ticket);", give.run)
        case 1:
            body = inert(f"if (leads) *ticket = {add}")
            name = generator.function("void", "take", f"uint *ticket, {parameters}", body)
            take = Statement(f"{name}(&ticket, {arguments});", take.run)
        case 2:
            body = inert(f"if (leads) ticket = {add}")
            name = generator.function("uint", "draw", parameters, unset, body, give, done)
            take = Statement(f"ticket = {name}({arguments});", take.run)
            give = Statement("", give.run)
    return syntax.braced(unset, take, give, generator.mix(TICKET))
