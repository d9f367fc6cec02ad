"""Where a function is defined."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from proofs.kernel.forms import Assumptions
from proofs.kernel.formulas import Always, open_domain
from proofs.kernel.requirements import requirements
from proofs.kernel.views import shapes_for
from symbolic.errors import Undecided, Undefined
from symbolic.exact import EXACT
from symbolic.graphs import Graph, free_pairs
from symbolic.partitions import Partition, shapes
from symbolic.questions import Question
from symbolic.terms import SIGNS, Condition

_WEIGHTS = [
    Fraction(1),
    Fraction(0),
    Fraction(1, 2),
    Fraction(2),
    Fraction(1, 1000),
    Fraction(1000),
    Fraction(10**40),
]


class Domain(NamedTuple):
    """`total` is None if neither a proof nor an undefined case was found. `nowhere` is True only if proved."""

    total: bool | None
    conditions: tuple[Condition, ...]
    nowhere: bool


def describe(question: Question) -> Domain:
    if question.function.formula is None:
        return Domain(False if _finds_undefined(question) else None, (), False)
    assumptions, formula = Assumptions.of(question), question.function.term
    try:
        unmet = [goal for goal in open_domain(assumptions, formula) if not _plainly(goal)]
    except Undecided:
        return Domain(None, tuple(each.condition for each in requirements(formula)), False)
    if not unmet:
        return Domain(True, (), False)
    conditions = tuple(dict.fromkeys(goal.claim for goal in unmet))
    return Domain(False if _finds_undefined(question) else None, conditions, _is_empty(question))


def _plainly(goal: Always) -> bool:
    sequents = (goal.sequent(shape) for shape in shapes_for(goal.within))
    return all(sequent.context.shows(sequent.claim) for sequent in sequents)


def _is_empty(question: Question) -> bool:
    """Whether what the formula needs is contradictory."""
    formula = question.function.term
    try:
        form = Assumptions.on_domain(question).form
        needed = (each.condition for each in requirements(formula) if each.necessary)
        form.normal(formula)
        return any(form.signs(term).isdisjoint(SIGNS[relation]) for term, relation in needed)
    except Undefined:
        return True
    except Undecided:
        return False


def _finds_undefined(question: Question) -> bool:
    function = question.function
    values = [Fraction(n, 2) for n in (2, 0, 1, 4, -2)]
    points = (
        dict(zip(function.params.varying, each, strict=True))
        for each in product(values, repeat=len(function.params.varying))
    )
    for _, point in zip(range(5), filter(function.params.admits, points), strict=False):
        for graph in _small_graphs(question):
            value = function.at(point).on(graph.rows, EXACT)
            for _, shape in zip(range(12), shapes(len(graph)), strict=False):
                try:
                    value(Partition.of_shape(shape))
                except Undefined:
                    return True
                except Undecided:
                    continue
    return False


def _small_graphs(question: Question) -> Iterator[Graph]:
    for count in range(question.from_nodes, question.from_nodes + 3):
        first, *others = free_pairs(count, question.setting)
        for one, other in product(_WEIGHTS, _WEIGHTS[:2]):
            graph = Graph.from_weights(count, {first: one} | dict.fromkeys(others, other))
            if graph.fits(question.setting):
                yield graph
