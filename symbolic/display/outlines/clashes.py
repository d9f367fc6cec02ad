"""Clashes, models and the atlas as blocks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

from symbolic.display import evidence
from symbolic.display.drawings import charts
from symbolic.display.outlines import verdicts
from symbolic.display.outlines.blocks import (
    Block,
    Cell,
    Fold,
    Grid,
    Heading,
    Items,
    Line,
    Picture,
    Styled,
    quiet,
    words,
)
from symbolic.graphs import SETTINGS
from symbolic.reports import Table
from symbolic.saving import label
from symbolic.set_results import Atlas, AtlasEntry, Clash, Model, Play, SetVerdict
from symbolic.statements import Axiom


def _names(axioms: Iterable[Axiom]) -> str:
    return ", ".join(axiom.name for axiom in axioms) or "no axiom"


def _graphs(result: Clash | Model | SetVerdict) -> Block:
    return quiet(f"Graphs: N ≥ {result.from_nodes}, {SETTINGS[result.setting]}.")


def headline(result: SetVerdict) -> str:
    return f"{_names(result.axioms)}: {result.status} for N ≥ {result.from_nodes}, {SETTINGS[result.setting]}"


def clash(result: Clash) -> Iterator[Block]:
    yield Heading([f"{_names(result.axioms)}: ", Styled("impossible", "impossible")])
    yield _graphs(result)
    yield verdicts.steps(result.proof)


def model(result: Model) -> Iterator[Block]:
    yield from verdicts.function(result.function)
    yield _graphs(result)
    yield verdicts.verdict_grid(result.verdicts)


def set_verdict(result: SetVerdict) -> Iterator[Block]:
    yield Heading([f"{_names(result.axioms)}: ", Styled(result.status, result.status)])
    if result.model:
        yield from model(result.model)
    else:
        yield _graphs(result.clash or result)
    if result.clash:
        yield words(Styled("Minimal core: ", "strong"), _names(result.core))
        yield verdicts.steps(result.clash.proof)
    if result.without:
        rows = [
            [
                Cell([axiom.name]),
                Cell([label(found.function)], partial(model, found)) if found else Cell(["none was found"]),
            ]
            for axiom, found in result.without
        ]
        yield Grid(
            [Cell(["without"]), Cell(["a function that meets the rest of the core"])], rows, wraps=(0, 1)
        )
    if result.status == "unknown":
        yield from (words(f"Tried: {each}") for each in result.tried)
    for each in result.plays:
        yield Fold([f"The argument, played on {label(each.function)}"], [*_play(each)])
    if result.functions:
        yield Fold(["How each function fares"], [*verdicts.table(Table(result.functions))])


def _play(result: Play) -> Iterator[Block]:
    entries = []
    for step in result.steps:
        status = Styled(*(("holds", "proved") if step.holds else ("breaks", "refuted")))
        lines: list[Line] = [[f"{step.axiom} ", status, f" {step.remark}"]]
        lines += [[f"{key} {evidence.equals(value)}"] for key, value in step.scalars]
        lines += [[f"{key} = [{graph}]"] for key, graph in step.graphs]
        lines += [
            [f"f({key}, {partition}) {evidence.equals(value)}"] for key, partition, value in step.values
        ]
        entries.append((f"({step.number})", lines))
    yield Items(entries)
    if result.broken:
        yield from verdicts.opened(result.broken)


def entry(result: AtlasEntry) -> Iterator[Block]:
    if result.clash:
        yield from clash(result.clash)
        return
    yield Heading([f"{_names(result.axioms)}: ", Styled(result.status, result.status)])
    if result.model:
        yield from model(result.model)


def atlas(result: Atlas) -> Iterator[Block]:
    counts = ", ".join(
        f"{count} {status}" for status, count in sorted(Counter(each.status for each in result.sets).items())
    )
    yield Heading([f"{len(result.sets)} sets of axioms, for N ≥ {result.from_nodes}: {counts}"])
    yield Picture(charts.boundary(result))
    yield quiet(charts.KEY)
    for setting, meaning in SETTINGS.items():
        rows = [
            [
                Cell([_names(each.axioms)]),
                Cell([Styled(each.status, each.status)], partial(entry, each)),
                Cell([label(each.model.function)] if each.model else []),
            ]
            for each in charts.on_boundary(result, setting)
        ]
        if rows:
            grid = Grid([Cell([text]) for text in ("axioms", "verdict", "met by")], rows, wraps=(0, 2))
            yield Fold([f"Proofs and models, {setting}: {meaning}"], [grid])
