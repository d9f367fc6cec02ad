"""The searches for a witness, from the cheapest to the dearest."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from counterexamples.continuity import find_jump
from counterexamples.sampling import DEEP, QUICK, WIDE, sample
from counterexamples.searches import Search
from counterexamples.shrinking import shrink
from symbolic import axioms
from symbolic.functions import ValueFunction
from symbolic.questions import Question
from symbolic.statements import Axiom, Continuity, Richness
from symbolic.witnesses import Witness


def _on(search: Search, count: int, deep: bool) -> Witness | None:
    if isinstance(search.axiom.statement, Continuity):
        return find_jump(search, count, 12 if deep else 4)
    return sample(search, count, QUICK if not deep else DEEP if count <= 5 else WIDE)


def smallest(search: Search, witness: Witness) -> Witness:
    """The witness shrunk, or one on fewer nodes if a harder look there finds one."""
    witness = shrink(search, witness)
    if search.question.from_nodes < witness.nodes <= 5 and (fewer := _on(search, witness.nodes - 1, True)):
        return smallest(search, fewer)
    return witness


def sample_quickly(search: Search, max_nodes: int | None = None) -> Witness | None:
    found = (_on(search, count, False) for count in search.sizes(4, max_nodes))
    return next((smallest(search, witness) for witness in found if witness), None)


def sample_deeply(search: Search, max_nodes: int | None = None) -> Witness | None:
    found = (_on(search, count, True) for count in search.sizes(8, max_nodes))
    return next((shrink(search, witness) for witness in found if witness), None)


def find(
    function: Any,
    axiom: Axiom | str,
    *,
    setting: str = "default",
    from_nodes: int = 2,
    max_nodes: int | None = None,
    seed: int = 0,
    engine: str | None = None,
) -> Witness | None:
    """A small witness, confirmed exactly, that the function breaks the axiom. None proves nothing."""
    function = function if isinstance(function, ValueFunction) else ValueFunction(function)
    search = Search(Question(function, setting, from_nodes), axioms.get(axiom), seed)
    if isinstance(search.axiom.statement, Richness):
        return None
    witness = sample_quickly(search, max_nodes) or sample_deeply(search, max_nodes)
    return witness and replace(
        witness, function=function.at(witness.params), axiom=search.axiom, setting=setting
    )
