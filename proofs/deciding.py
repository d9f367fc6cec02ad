"""The strategy for one function and one axiom, cheapest engine first."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from counterexamples.finding import sample_deeply, sample_quickly
from counterexamples.lifting import lift
from counterexamples.richness import suspects
from counterexamples.richness.suspects import Suspect
from counterexamples.richness.winning import search_graph
from counterexamples.scales import Lead
from counterexamples.searches import Search
from proofs import kernel
from proofs.bounding import bound
from proofs.kernel.goals import Holds, NeverWins
from proofs.tactics import leads, prove
from symbolic.errors import Undecided
from symbolic.questions import Question
from symbolic.results import Verdict
from symbolic.statements import Axiom, Richness
from symbolic.witnesses import Witness

# What an engine is called in the reason of an unknown verdict, and the engine.
Stage = tuple[str, Callable[[], Verdict | None]]
_SUSPECTS = 3  # for each stage, how many get a thorough attempt at a proof that they never win


def decide(
    question: Question,
    axiom: Axiom,
    *,
    max_nodes: int | None = None,
    seed: int = 0,
    engine: str | None = None,
) -> Iterator[Verdict]:
    """Ever better verdicts, of which the last stands."""
    cell = _Cell(Search(question, axiom, seed), max_nodes)
    tried: list[str] = []
    for title, stage in cell.stages(engine):
        if verdict := _attempt(stage):
            yield verdict
            return
        tried.append(title)
        yield cell.unknown(tried)
    if engine == "sampling":
        return
    best = None
    for best in bound(cell.search, max_nodes):
        yield best
    if engine is None and (verdict := _attempt(lambda: cell.solve_beyond(best))):
        yield verdict
    elif best is None:
        yield cell.unknown([*tried, f"a proof on {question.from_nodes} nodes"])


def _attempt(stage: Callable[[], Verdict | None]) -> Verdict | None:
    """An engine that gives up costs only its own turn."""
    with suppress(Undecided, kernel.Rejected):
        return stage()
    return None


class _Cell:
    def __init__(self, search: Search, max_nodes: int | None) -> None:
        self.search, self.max_nodes = search, max_nodes
        self.question, self.axiom = search.question, search.axiom
        self.open_suspects: list[Witness] = []

    def stages(self, engine: str | None) -> list[Stage]:
        solving, quick, deep, far = self._searches(engine)
        if engine == "z3":
            return [("Z3 on small graphs", solving)]
        stages: list[Stage] = [
            ("sampling", quick),
            ("the rules for every N", lambda: self.prove(False)),
            ("deeper sampling", deep),
            ("the rules with Z3", lambda: self.prove(True)),
            ("large graphs and extreme weights", far),
        ]
        return stages[::2] if engine == "sampling" else stages

    def _searches(self, engine: str | None) -> list[Callable[[], Verdict | None]]:
        search, reach = self.search, self.max_nodes
        if isinstance(self.axiom.statement, Richness):
            return [
                lambda: self.accuse(suspects.solved_suspects(search, reach)),
                lambda: self.accuse(suspects.first_suspects(search, reach)),
                lambda: self.accuse(suspects.deeper_suspects(search, reach)),
                lambda: self.accuse(suspects.large_suspects(search, self.leads(engine), reach)),
            ]
        return [
            lambda: self.solve(search, 600),
            lambda: self.refute(sample_quickly(search, reach)),
            lambda: self.refute(sample_deeply(search, reach)),
            lambda: self.refute(lift(search, self.leads(engine), reach)),
        ]

    def unknown(self, tried: list[str]) -> Verdict:
        reason = "tried " + ", ".join(tried)
        if self.open_suspects:
            reason += f"; no winning graph was found for {self.open_suspects[0].partitions[0]}"
        return Verdict(self.question, self.axiom, "unknown", reason)

    def prove(self, thorough: bool) -> Verdict | None:
        certificate = prove(Holds(self.question, self.axiom), thorough=thorough)
        return kernel.proved(self.question, self.axiom, certificate) if certificate else None

    def leads(self, engine: str | None) -> list[Lead]:
        with suppress(Undecided, kernel.Rejected):
            return [] if engine else list(leads(self.question, self.axiom))
        return []

    def refute(self, witness: Witness | None) -> Verdict | None:
        return kernel.refuted(self.question, self.axiom, witness) if witness else None

    def solve(self, search: Search, queries: int) -> Verdict | None:
        from counterexamples.small_graphs import solve_small

        return self.refute(solve_small(search, self.max_nodes, queries))

    def solve_beyond(self, bounded: Verdict | None) -> Verdict | None:
        """Z3's search, on the first size that has no proof, if that is small."""
        nodes = (bounded.nodes or 0) + 1 if bounded else self.question.from_nodes
        if nodes > min(4, self.max_nodes or 4) or isinstance(self.axiom.statement, Richness):
            return None
        self.max_nodes = nodes
        return self.solve(replace(self.search, question=replace(self.question, from_nodes=nodes)), 30)

    def accuse(self, candidates: Iterable[Suspect]) -> Verdict | None:
        """A refutation of richness by the first suspect that provably never wins."""
        known = len(self.open_suspects)
        for suspect in islice((each for each in candidates if each.witness not in self.open_suspects), 40):
            contest = suspect.contest
            goal = NeverWins(contest.search.question, self.axiom, contest.partition)
            certificate = prove(goal, thorough=False)
            if not certificate and contest.partition.nodes <= 12 and search_graph(contest):
                continue
            if certificate := certificate or prove(goal):
                return kernel.refuted(self.question, self.axiom, suspect.witness, certificate)
            self.open_suspects.append(suspect.witness)
            if len(self.open_suspects) == known + _SUSPECTS:
                break
        return None
