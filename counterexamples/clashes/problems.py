"""Constraints on the values of f, in Z3: which of them contradict one another, and what each one adds."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import z3

from counterexamples.clashes.instances import Constraint, Writer

_EFFORT = 2_000_000


class Problem:
    """Constraints are known by their places, and each check names those that it assumes."""

    def __init__(self, writer: Writer, context: Any) -> None:
        self.writer, self.context = writer, context
        self.solver = z3.SimpleSolver(ctx=context)
        self.solver.set("rlimit", _EFFORT)
        for method in ("nra", "grobner", "horner"):  # on products of values, these overrun that effort
            self.solver.set(f"arith.nl.{method}", False)
        self._switches: list[Any] = []
        self._declared = 0

    def add(self, constraints: Sequence[Constraint]) -> list[int]:
        names = [*self.writer.unknowns.values()]
        lines = [f"(declare-const {name} Real)" for name in names[self._declared :]]
        places = [*range(len(self._switches), len(self._switches) + len(constraints))]
        for place, constraint in zip(places, constraints, strict=True):
            text = constraint if isinstance(constraint, str) else str(constraint).lower()
            lines.append(f"(declare-const s{place} Bool)(assert (=> s{place} {text}))")
            self._switches.append(z3.Bool(f"s{place}", self.context))
        self._declared = len(names)
        self.solver.from_string("\n".join(lines))
        return places

    def contradictory(self, places: Iterable[int]) -> bool:
        return bool(self.solver.check(*(self._switches[place] for place in places)) == z3.unsat)

    def core(self, places: Sequence[int], kept: Sequence[int] = ()) -> list[int] | None:
        """A minimal part of `places` that contradicts `kept`, without the later ones where there is a choice."""
        if not self.contradictory([*places, *kept]):
            return None
        core = sorted({int(str(switch)[1:]) for switch in self.solver.unsat_core()} - {*kept})
        for place in core[::-1]:
            if self.contradictory([*(rest := [each for each in core if each != place]), *kept]):
                core = rest
        return core
