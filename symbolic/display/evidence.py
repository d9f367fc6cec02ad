"""A witness in words and numbers: its graphs and partitions, and the values that disagree."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from typing import Any

from symbolic.cases import Case, ExactLogic, Reading
from symbolic.errors import InputError, Undecided, Undefined
from symbolic.exact import EXACT, Exact, compare, show
from symbolic.graphs import Graph, free_pairs
from symbolic.statements import Continuity, Node, Universal, walk
from symbolic.terms import term
from symbolic.witnesses import Witness

_RELATION = {-1: "<", 0: "=", 1: ">"}
_LONGEST_FRACTION = 24
_MOST_EDGES = 60
_STEPS_TOWARDS_A_JUMP = (3, 9)


def variables(witness: Witness) -> list[tuple[str, str]]:
    """Each variable's name, with its value as text."""
    statement = witness.axiom and witness.axiom.statement
    values: dict[str, Any] = {
        "graph": map(_edges, witness.graphs),
        "partition": map(str, witness.partitions),
        "scalar": map(str, witness.scalars),
        "nodes": ("{" + ",".join(map(str, sorted(nodes))) + "}" for nodes in witness.node_sets),
        "relabelling": (str(list(order)) for order in witness.relabellings),
    }
    usual = {"graph": ["W", "V"], "partition": ["σ", "τ"]}
    named = [(key, str(value)) for key, value in sorted(witness.params.items())]
    for kind, texts in values.items():
        names = statement.names_of(kind) if isinstance(statement, Universal) else usual.get(kind, [])
        named += zip(names, texts, strict=False)
    return named


def _edges(graph: Graph) -> str:
    edges = [f"{i}-{j}: {weight}" for i, j, weight in graph.edges()]
    rest = [f"and {len(edges) - _MOST_EDGES} more (see --json)"] * (len(edges) > _MOST_EDGES)
    return ", ".join(edges[:_MOST_EDGES] + rest) or "no edges"


def disagreement(witness: Witness) -> list[str]:
    """The values of f that the axiom compares, a line for each comparison."""
    statement = witness.axiom and witness.axiom.statement
    with suppress(Undecided, InputError):
        if isinstance(statement, Universal):
            return _comparisons(witness, statement)
        if isinstance(statement, Continuity):
            return _jump(witness)
    return []


def _number(value: Exact) -> str:
    if isinstance(value, Fraction) and len(text := show(value)) <= _LONGEST_FRACTION:
        return f"= {text}"
    return f"≈ {show(term(value), 9)}"


def _comparisons(witness: Witness, statement: Universal) -> list[str]:
    assert witness.function is not None
    rows = [graph.rows for graph in witness.graphs]
    case: Case[Exact] = Case(
        rows, witness.partitions, witness.scalars, witness.node_sets, witness.relabellings
    )
    reading = Reading(witness.function, case, witness.setting, ExactLogic())
    asked = [node[1:] for node in walk(statement.body) if node[0] in ("f", "optimal")]
    best = [node[1:] for node in walk(statement.body) if node[0] == "optimal"]
    values: dict[Node, Exact] = {}
    # The witness's own graphs come first, in their order, and then those derived from them.
    for graph, partition in sorted(asked, key=lambda pair: (len(pair[0]), str(pair))):
        with suppress(LookupError):  # a quantified partition has no one value
            value, defined = reading.value(graph, reading.discrete(partition))
            if defined:
                values[graph, partition] = value
    # Compare the partitions on each graph or, if each graph has only one, the graphs under each partition.
    side = 0 if len({graph for graph, _ in values}) < len(values) else 1
    groups: dict[Node, list[Node]] = {}
    for pair in values:
        groups.setdefault(pair[side], []).append(pair)
    subtracts = any(
        node[:2] == ("apply", "neg") and node[2][0] == "f" for node in walk(statement.body) if len(node) > 2
    )

    def text(pair: Node) -> str:
        return f"f({_name(pair[0], statement)}, {_name(pair[1], statement)}) {_number(values[pair])}"

    lines = []
    for group in groups.values():
        line = text(group[0])
        for left, right in pairwise(group):
            line += f"  {_RELATION[compare(values[left], values[right])]}  {text(right)}"
        if subtracts and len(group) == 2:
            gap = EXACT.apply("+", [values[group[0]], EXACT.apply("neg", [values[group[1]]])])
            line += f", difference {_number(gap)}"
        if len(group) == 1 and group[0] in best and _is_best(reading, group[0]):
            line += ", which no partition beats"
        lines.append(line)
    return lines


def _is_best(reading: Reading[Exact], pair: Node) -> bool:
    return len(reading.case.graphs[0]) <= 7 and bool(reading.holds(("optimal", *pair)))


def _name(node: Node, statement: Universal) -> str:
    """A graph, partition or number of the statement, as its author would write it."""

    def inner(part: Node) -> str:
        text = _name(part, statement)
        return f"({text})" if part[0] in ("shift", "add", "apply") else text

    match node:
        case ("number", value):
            return str(value)
        case ("weight",):
            return "w"
        case (kind, int(index)):
            return statement.names_of(kind)[index]
        case ("scale", graph, factor):
            return f"{inner(factor)}·{inner(graph)}"
        case ("shift" | "add", left, right):
            return f"{_name(left, statement)} + {_name(right, statement)}"
        case ("map", graph, change):
            return f"{inner(graph)}[w → {_name(change, statement)}]"
        case ("subgraph" | "restrict", whole, nodes):
            return f"{inner(whole)} on {inner(nodes)}"
        case ("apply", "neg", part):
            return f"-{inner(part)}"
        case ("apply", op, left, right):
            return f"{inner(left)}{op}{inner(right)}"
    op, *parts = node[1:] if node[0] == "apply" else node
    return f"{op}({', '.join(_name(part, statement) for part in parts)})"


def _jump(witness: Witness) -> list[str]:
    assert witness.function is not None
    function, (at, start), partition = witness.function, witness.graphs, witness.partitions[0]
    lines = [f"f(W, σ) {_number(function.value(at, partition))}, and f jumps there, coming from V:"]
    for digits in _STEPS_TOWARDS_A_JUMP:
        step = Fraction(1, 10**digits)
        weights = {
            pair: at[pair] + step * (start[pair] - at[pair]) for pair in free_pairs(len(at), "self-loops")
        }
        with suppress(Undefined):
            value = function.value(Graph.from_weights(len(at), weights), partition)
            lines.append(f"f(W + 1e-{digits}·(V - W), σ) {_number(value)}")
    return lines
