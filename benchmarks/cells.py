"""Single cells against the baselines, and exact richness against direct Z3."""

from __future__ import annotations

import resource
import time
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from statistics import median
from typing import Any, NamedTuple

from benchmarks import baselines
from benchmarks.measuring import show
from proofs.workers import run_all
from symbolic import ValueFunction, axioms, catalog
from symbolic.questions import Question
from symbolic.statements import Axiom, Richness, Universal

LIMIT = 10.0
_IMPORTS = ("proofs.deciding", "benchmarks.cells")


class Result(NamedTuple):
    status: str
    nodes: int | None
    seconds: float
    megabytes: float


def _ours(function: ValueFunction, axiom: Axiom) -> Iterator[tuple[str, int | None]]:
    from proofs.deciding import decide

    return ((verdict.status, verdict.nodes) for verdict in decide(Question(function), axiom))


def _timed(side: Callable[..., Any], *cell: Any) -> Iterator[Result]:
    start = time.perf_counter()
    status, nodes = "unknown", None
    for status, nodes in side(*cell):
        yield Result(status, nodes, LIMIT, 0)
    yield Result(
        status, nodes, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3
    )


def _results(side: Callable[..., Any], cells: list[tuple[ValueFunction, Axiom]]) -> list[Result]:
    outcomes = run_all([partial(_timed, side, *cell) for cell in cells], LIMIT, imports=_IMPORTS)
    for outcome in outcomes:
        if outcome.error:
            raise outcome.error
    return [outcome.value or Result("unknown", None, LIMIT, 0) for outcome in outcomes]


def _row(name: str, results: list[Result]) -> list[object]:
    counts = [sum(result.status == status for result in results) for status in ("proved", "refuted")]
    reached = [result.nodes or 1 for result in results if result.status not in ("proved", "refuted")]
    seconds, peak = sum(result.seconds for result in results), max(result.megabytes for result in results)
    return [
        name,
        len(results),
        *counts,
        f"{median(reached):g}" if reached else "",
        f"{seconds:.1f}",
        f"{peak:.0f}",
    ]


def against_baselines(title: str, functions: list[ValueFunction], count: int, seed: int) -> None:
    """A seeded sample of the cells that Z3 can state. Each side gets 10 s for a cell, in a warm process."""
    every = [(f, axiom) for f in functions for axiom in axioms.DEFAULT if baselines.z3_can_state(f, axiom)]
    cells = Random(seed).sample(every, min(count, len(every)))
    universal = [index for index, (_, axiom) in enumerate(cells) if isinstance(axiom.statement, Universal)]
    ours, direct = _results(_ours, cells), _results(baselines.direct_z3, cells)
    sampled = _results(baselines.sampling, [cells[index] for index in universal])
    header = ["side", "cells", "proved", "refuted", "median N on the rest", "seconds", "peak MB"]
    show(title, header, map(_row, ("community-axioms", "direct Z3", "sampling"), (ours, direct, sampled)))
    ratio = sum(result.seconds for result in direct) / sum(result.seconds for result in ours)
    theirs = [*enumerate(direct), *zip(universal, sampled, strict=True)]
    missed = sorted({index for index, result in theirs if result.status == "refuted" != ours[index].status})
    print(f"\nDirect Z3 takes {ratio:.0f} times as long. Refuted by a baseline and not here: {len(missed)}.")
    for index in missed:
        print(f"- {cells[index][0].name}, {cells[index][1].name}: {ours[index].status}")


def _exact_richness(function: ValueFunction, axiom: Axiom, nodes: int) -> Iterator[tuple[str, int | None]]:
    from counterexamples.searches import Search
    from proofs.bounding import bound

    search = Search(Question(function, from_nodes=nodes), axiom, 0)
    return ((verdict.status, verdict.nodes) for verdict in bound(search, nodes))


def _z3_richness(function: ValueFunction, axiom: Axiom, nodes: int) -> Iterator[tuple[str, int]]:
    assert isinstance(axiom.statement, Richness)
    answers = set(baselines.richness_queries(function, axiom.statement, nodes, by_shape=True))
    yield "bounded" if answers == {"sat"} else "unknown", nodes


def linear_richness(limit: float = 60) -> None:
    """A winning graph for every shape, without the rules for every N."""

    def measure(side: Callable[..., Any], *cell: Any) -> str:
        outcome = run_all([partial(_timed, side, *cell)], limit, imports=_IMPORTS)[0]
        done = not outcome.timed_out and outcome.value and outcome.value.status == "bounded"
        return f"{outcome.value.seconds:.1f} s" if done else f"no answer in {limit:g} s"

    cases = [("modularity-density", "richness-one-singleton"), ("constant-potts", "richness")]
    rows = (
        [name, axiom, measure(_exact_richness, *cell, 12), measure(_z3_richness, *cell, 7)]
        for name, axiom in cases
        for cell in [(catalog.get(name), axioms.get(axiom))]
    )
    show("Exact richness, every shape", ["function", "axiom", "here, N = 12", "direct Z3, N = 7"], rows)
