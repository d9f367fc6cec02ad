"""The strategy for one function and one axiom, cheapest engine first."""

from __future__ import annotations

from collections.abc import Iterator

from counterexamples.finding import sample_deeply, sample_quickly
from counterexamples.searches import Search
from proofs import kernel
from symbolic.questions import Question
from symbolic.results import Verdict
from symbolic.statements import Axiom, Richness


def decide(
    question: Question,
    axiom: Axiom,
    *,
    max_nodes: int | None = None,
    seed: int = 0,
    engine: str | None = None,
) -> Iterator[Verdict]:
    """Ever better verdicts. The last one stands."""
    search = Search(question, axiom, seed)
    if not isinstance(axiom.statement, Richness) and (
        witness := sample_quickly(search, max_nodes) or sample_deeply(search, max_nodes)
    ):
        yield kernel.refuted(question, axiom, witness)
    else:
        yield Verdict(question, axiom, "unknown", "sampling found no witness")
