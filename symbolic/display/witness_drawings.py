"""A witness as before and after: a panel for each value that the axiom compares, all with the same node positions."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, permutations
from math import atan2, cos, dist, pi, sin
from typing import NamedTuple

from symbolic.display import evidence
from symbolic.display.shapes import (
    BLUE,
    GREY,
    INK,
    MIST,
    SKY,
    VERMILION,
    WHITE,
    Circle,
    Drawing,
    Label,
    Path,
    Position,
    Shape,
    box,
    text_width,
)
from symbolic.errors import InputError, Undecided
from symbolic.exact import Exact, compare, show
from symbolic.partitions import Partition
from symbolic.saving import label
from symbolic.semantics import Rows
from symbolic.statements import Continuity, Universal
from symbolic.terms import term
from symbolic.witnesses import Witness

_MOST_LABELS = 15
_TOP, _GAP = 0.55, 0.5
Pair = tuple[int, int]


class Edge(NamedTuple):
    label: str
    changed: bool = False
    gone: bool = False


class Panel(NamedTuple):
    edges: Mapping[Pair, Edge]
    communities: Sequence[Sequence[int]]
    caption: str


class Strip(NamedTuple):
    """Panels side by side, with a sign between each two."""

    title: str
    panels: Sequence[Panel]
    signs: Sequence[str] = ()
    remark: str = ""


def drawings(witness: Witness) -> list[Drawing]:
    ring = _Ring(witness)
    return [ring.draw(strip) for strip in _strips(witness)]


def key(witness: Witness) -> str:
    """How to read the drawings, and the values that they do not show."""
    edges = [[*panel.edges.values()] for strip in _strips(witness) for panel in strip.panels]
    notes = ["Shaded: communities."]
    notes += ["Thick: changed edges."] * any(
        edge.changed and not edge.gone for each in edges for edge in each
    )
    notes += ["Dashed: removed edges."] * any(edge.gone for each in edges for edge in each)
    if witness.node_sets and (statement := _universal(witness)):
        notes.append(f"Black nodes: {statement.names_of('nodes')[0]}.")
    if any(len(each) > _MOST_LABELS for each in edges):
        notes.append("Not all weights are shown.")
    named = evidence.variables(witness)
    start = len(witness.params) + len(witness.graphs) + len(witness.partitions)
    given = [f"{name} = {value}" for name, value in named[: len(witness.params)] + named[start:]]
    return " ".join(notes + [", ".join(given) + "."] * bool(given))


def title(witness: Witness) -> str:
    if witness.function and witness.axiom:
        return f"{label(witness.function)} breaks {witness.axiom.name}"
    return "A case"


def _universal(witness: Witness) -> Universal | None:
    statement = witness.axiom and witness.axiom.statement
    return statement if isinstance(statement, Universal) else None


def _strips(witness: Witness) -> list[Strip]:
    if not witness.graphs:
        return [
            Strip("Strictly best on no graph", [Panel({}, witness.partitions[0], str(witness.partitions[0]))])
        ]
    with suppress(Undecided, InputError):
        if witness.axiom and isinstance(witness.axiom.statement, Continuity):
            return _jump(witness)
        if (statement := _universal(witness)) and (compared := evidence.comparisons(witness, statement)):
            return _compared(compared)
    # No value of f is at hand, so show what the witness is made of.
    names = [name for name, _ in evidence.variables(witness)][len(witness.params) :]
    first = _weights(witness.graphs[0].rows, range(witness.nodes))
    partitions = witness.partitions or [Partition([range(witness.nodes)])]
    return [
        Strip(
            name,
            [
                Panel(_edges(_weights(graph.rows, range(len(graph))), first), each, str(each))
                for each in partitions
            ],
        )
        for name, graph in zip(names, witness.graphs, strict=False)
    ]


def _compared(comparisons: Sequence[evidence.Comparison]) -> list[Strip]:
    values = [value for each in comparisons for value in each.values]
    weights = {value.graph: _weights(value.rows, value.nodes) for value in values}
    first = values[0].graph

    def panel(value: evidence.Value) -> Panel:
        # Four graphs are two and their images, as W, V, α·W and α·V are.
        source = next((name for name in weights if name != value.graph and name in value.graph), first)
        before = weights[value.graph if len(weights) > 3 and value.graph.isidentifier() else source]
        kept = {pair: weight for pair, weight in before.items() if set(pair) <= set(value.nodes)}
        communities = [[value.nodes[i] for i in block] for block in value.blocks]
        return Panel(_edges(weights[value.graph], kept), communities, str(value))

    strips = []
    for each in comparisons:
        names = [*dict.fromkeys(value.graph for value in each.values)]
        roles = (
            ["Before: " if name == first else "After: " for name in names]
            if len(weights) == 2
            else [""] * len(names)
        )
        title = ".  ".join(role + name for role, name in zip(roles, names, strict=True))
        strips.append(Strip(title, [*map(panel, each.values)], each.signs, each.remark))
    return strips


def _jump(witness: Witness) -> list[Strip]:
    (at, start), partition = witness.graphs, witness.partitions[0]
    values = evidence.approach(witness)
    before, away = (_weights(graph.rows, range(len(at))) for graph in (at, start))
    edges = _edges(before, before)
    nudged = dict(edges)
    for pair in sorted(before.keys() | away.keys()):
        if slope := start[pair] - at[pair]:
            base = _short(at[pair]) + "−+"[slope > 0] if at[pair] else ""
            nudged[pair] = Edge(base + ("ε" if abs(slope) == 1 else f"{_short(abs(slope))}·ε"), changed=True)
    digits = max(values)
    near = f"f {evidence.equals(values[digits].value)} at ε = 1e-{digits}" if digits else "f jumps"
    panels = [Panel(edges, partition, str(values[0])), Panel(nudged, partition, near)]
    return [Strip("Before: W.  After: W + ε·(V − W)", panels, ["≠"], "the gap stays as ε → 0")]


def _weights(rows: Rows[Exact], nodes: Sequence[int]) -> dict[Pair, Exact]:
    return {
        (nodes[i], nodes[j]): weight
        for i, row in enumerate(rows)
        for j, weight in row.items()
        if i <= j and weight != 0
    }


def _edges(after: Mapping[Pair, Exact], before: Mapping[Pair, Exact]) -> dict[Pair, Edge]:
    edges = {}
    for pair in sorted(after.keys() | before.keys()):
        old, new = before.get(pair, Fraction(0)), after.get(pair, Fraction(0))
        changed = compare(old, new) != 0
        edges[pair] = Edge(f"{_short(old)}→" * changed + _short(new), changed, new == 0)
    return edges


def _short(weight: Exact) -> str:
    if isinstance(weight, Fraction) and len(text := show(weight)) <= 7:
        return text
    rounded = show(term(weight), 3).replace("e+", "e").replace(".00e", "e")
    return "≈" * (Fraction(rounded) != weight) + rounded


class _Ring:
    """Nodes on a circle. There no edge runs through a node, and no community's shade covers a stranger."""

    def __init__(self, witness: Witness) -> None:
        count = witness.nodes
        self.marked = witness.node_sets[0] if witness.node_sets else frozenset()
        self.radius = 0.8 if count == 2 else 1.1 if count <= 4 else min(1.1 + 0.12 * (count - 4), 2.4)
        spacing = 2 * self.radius * sin(pi / count)
        self.dot = min(0.2, 0.3 * spacing)
        self.shade = min(0.36, 0.46 * spacing)
        # The first two nodes lie level, at the top.
        self.angles = {
            node: -pi / 2 + (2 * place - 1) * pi / count for place, node in enumerate(_order(witness))
        }
        margin = self.shade + 0.1 + 0.55 * (witness.setting == "self-loops")
        xs, ys = zip(*(self.at(node, (0, 0)) for node in self.angles), strict=True)
        self.width, self.height = max(xs) - min(xs) + 2 * margin, max(ys) - min(ys) + 2 * margin
        self.above = margin - min(ys)

    def at(self, node: int, centre: Position, further: float = 0) -> Position:
        return _towards(centre, self.angles[node], self.radius + further)

    def draw(self, strip: Strip) -> Drawing:
        room = max(self.width, *(text_width(panel.caption) for panel in strip.panels))
        needed = len(strip.panels) * (room + _GAP) - _GAP + 0.2
        width = max(needed, text_width(strip.title, 10) + 0.3, text_width(strip.remark) + 0.3)
        base = _TOP + self.height + 0.3
        height = base + 0.35 + 0.42 * bool(strip.remark)
        shapes: list[Shape] = [
            Path(box(0.02, 0.02, width - 0.02, height - 0.02), MIST, 1, WHITE),
            Label((0.15, 0.3), strip.title, bold=True, centred=False),
        ]
        for place, panel in enumerate(strip.panels):
            x = (width - needed) / 2 + 0.1 + place * (room + _GAP) + room / 2
            shapes += [*self.panel(panel, (x, _TOP + self.above)), Label((x, base), panel.caption)]
            if place < len(strip.signs):
                shapes.append(Label((x + (room + _GAP) / 2, base), strip.signs[place], 13, bold=True))
        if strip.remark:
            shapes.append(Label((width / 2, base + 0.42), strip.remark))
        return Drawing(width, height, shapes)

    def panel(self, panel: Panel, centre: Position) -> Iterator[Shape]:
        outlines = [self.outline(block, centre) for block in sorted(panel.communities, key=len, reverse=True)]
        # Outlines go over all the shades, so that communities which cross can still be followed.
        yield from (Path(outline, None, 0, SKY) for outline in outlines)
        yield from (Path([*outline, outline[0]], BLUE, 0.6) for outline in outlines)
        crowded = len(panel.edges) > _MOST_LABELS
        for (i, j), edge in sorted(panel.edges.items(), key=lambda item: item[1].changed):
            colour = VERMILION if edge.changed else GREY if crowded else INK
            width = (2.4 if edge.changed and not edge.gone else 0.9) / (1 + crowded)
            if i == j:
                yield Circle(self.at(i, centre, 1.6 * self.dot), self.dot, colour, width, None, edge.gone)
            else:
                yield Path([self.at(i, centre), self.at(j, centre)], colour, width, dashed=edge.gone)
        for node in sorted(node for block in panel.communities for node in block):
            ink, fill = (WHITE, INK) if node in self.marked else (INK, WHITE)
            yield Circle(self.at(node, centre), self.dot, fill=fill)
            yield Label(self.at(node, centre), str(node), min(8, 42 * self.dot), ink)
        labelled = {pair: edge for pair, edge in panel.edges.items() if edge.changed or not crowded}
        if len(labelled) <= _MOST_LABELS:
            yield from self.labels(labelled, centre)

    def labels(self, edges: Mapping[Pair, Edge], centre: Position) -> Iterator[Label]:
        """Each at its edge's middle or, if another edge crosses there, where the edge is most clear."""
        taken: list[Position] = []
        for (i, j), edge in edges.items():
            spot = self.at(i, centre, 1.6 * self.dot + self.dot + 0.14)
            if i != j:
                others = [[self.at(end, centre) for end in pair] for pair in edges if not {i, j} & set(pair)]
                avoided = taken + [_along(*ends, tenths / 10) for ends in others for tenths in range(1, 10)]
                spots = [
                    _along(self.at(i, centre), self.at(j, centre), share)
                    for share in (0.5, 0.4, 0.6, 0.3, 0.7)
                ]
                spot = max(spots, key=lambda each: min([0.4, *(dist(each, other) for other in avoided)]))
            taken.append(spot)
            yield Label(spot, edge.label, 7.5, bold=edge.changed, halo=True)

    def outline(self, block: Sequence[int], centre: Position) -> list[Position]:
        """The convex hull of the nodes, widened and with round corners."""
        corners = [self.at(node, centre) for node in sorted(block, key=self.angles.__getitem__)]
        points = []
        for place, corner in enumerate(corners):
            before, after = corners[place - 1], corners[(place + 1) % len(corners)]
            start = _direction(before, corner) - pi / 2
            turn = (_direction(corner, after) - pi / 2 - start) % (2 * pi) if len(corners) > 1 else 2 * pi
            steps = max(round(turn / 0.3), 1)
            points += [_towards(corner, start + turn * step / steps, self.shade) for step in range(steps + 1)]
        return points


def _order(witness: Witness) -> Sequence[int]:
    """An order around the circle that keeps communities together and, if it can, edges from crossing."""
    labels = [each.labels for each in sorted(witness.partitions, key=len)]
    order = sorted(range(witness.nodes), key=lambda node: [each[node] for each in labels])
    if witness.nodes > 6:
        return order
    edges = {(i, j) for graph in witness.graphs for i, j, _ in graph.edges()}
    apart = [(one, other) for one, other in combinations(edges, 2) if len({*one, *other}) == 4]

    def clutter(ring: Sequence[int]) -> tuple[int, int]:
        breaks = sum(
            each[ring[place - 1]] != each[node] for each in labels for place, node in enumerate(ring)
        )
        spans = ((sorted(map(ring.index, one)), map(ring.index, other)) for one, other in apart)
        return breaks, sum(sum(low < end < high for end in ends) == 1 for (low, high), ends in spans)

    return min(((order[0], *rest) for rest in permutations(order[1:])), key=clutter)


def _towards(start: Position, angle: float, length: float) -> Position:
    return start[0] + length * cos(angle), start[1] + length * sin(angle)


def _along(start: Position, end: Position, share: float) -> Position:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def _direction(start: Position, end: Position) -> float:
    return atan2(end[1] - start[1], end[0] - start[0])
