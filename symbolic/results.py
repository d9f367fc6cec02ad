"""Verdicts and the proofs behind them, as plain data. Only the kernel issues a verdict other than unknown."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from symbolic.questions import Question
from symbolic.statements import Axiom
from symbolic.terms import Condition, Term
from symbolic.witnesses import Witness

Certificate = dict[str, Any]
# Words and mathematics in turn, so that a display can typeset the mathematics.
Phrase = tuple[str | Term | Condition, ...]


@dataclass(frozen=True)
class Step:
    """A statement, and the rule by which it follows from its premises."""

    statement: Phrase
    rule: str
    argument: Phrase
    premises: tuple[Step, ...] = ()
    smtlib: str | None = field(default=None, repr=False)  # the query, if the step rests on Z3's `unsat`

    def walk(self) -> Iterator[Step]:
        """Each step, premises first."""
        for premise in self.premises:
            yield from premise.walk()
        yield self


@dataclass(frozen=True)
class Verdict:
    """Whether a function meets an axiom: "proved", "refuted", "bounded" or "unknown"."""

    question: Question
    axiom: Axiom
    status: str
    reason: str
    nodes: int | None = None
    witness: Witness | None = None
    certificate: Certificate | None = field(default=None, repr=False)
    proof: Step | None = field(default=None, repr=False)
