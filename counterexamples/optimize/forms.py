"""The forms of formula that allow a quicker search."""

from __future__ import annotations

from math import inf

from symbolic.separation import times
from symbolic.terms import AGGREGATES, ONE, ZERO, Term, add


def depends_on_partition(body: Term) -> bool:
    """Whether a community's term depends on how the other nodes are divided."""
    scopes = {AGGREGATES[part.op].scope for part in body.walk() if part.op in AGGREGATES}
    return "K" in body.free or not scopes.isdisjoint({"community", "other"})


def community_term(part: Term) -> Term | None:
    """A term whose sum over the communities differs from `part` by a constant, if there is one."""
    if is_constant(part):
        return ZERO
    if part.op == "name":  # K
        return ONE
    if part.op == "sum":
        return None if depends_on_partition(part.args[0]) else part.args[0]
    varying = [arg for arg in part.args if not is_constant(arg)]
    bodies = (
        [body for body in map(community_term, varying) if body is not None]
        if part.op not in AGGREGATES
        else []
    )
    if len(bodies) < len(varying):
        return None
    match part.op:
        case "+":
            return add(bodies)
        case "neg":
            return -bodies[0]
        case "*" if len(varying) == 1:
            return times(bodies[0], *filter(is_constant, part.args))
        case "/" if is_constant(part.args[1]):
            return bodies[0] / part.args[1]
    return None


def is_constant(part: Term) -> bool:
    """Whether a term depends on the graph alone."""
    return part.free <= {"N", "m"} and not any(each.op in AGGREGATES for each in part.walk())


def degree(part: Term) -> float:
    """The degree as a polynomial in the names other than N and m. Infinite for any other term."""
    if is_constant(part):
        return 0
    degrees = [degree(arg) for arg in part.args]
    match part.op:
        case "name":
            return 1
        case "+" | "neg":
            return max(degrees)
        case "*":
            return sum(degrees)
        case "/" if degrees[1] == 0:
            return degrees[0]
        case "**" if part.args[1].op == "number" and part.args[1].leaf in (1, 2):
            return degrees[0] * int(part.args[1].leaf)
    return inf
