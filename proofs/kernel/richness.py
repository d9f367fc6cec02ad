"""Richness for every N: a family of graphs, and why the partition that it was built for beats each rival.

The whole and the singletons each get a graph of their own. Any other partition gets a clique on each community.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from proofs.kernel.cliques import (
    INTERNAL,
    SIZE,
    VOLUME,
    CommunityTerm,
    Link,
    Totals,
    community_term,
    joined,
    repeated,
)
from proofs.kernel.continuity import Continuous
from proofs.kernel.forms import Assumptions
from proofs.kernel.formulas import Meets, open_domain
from proofs.kernel.goals import Goal, Holds, Reduction, require, rule
from proofs.kernel.requirements import consequences
from proofs.kernel.sequents import Eventually, Sequent, Surely, Variables, open_requirements, read_term
from symbolic.functions import ValueFunction
from symbolic.results import Phrase
from symbolic.statements import Richness
from symbolic.terms import ONE, ZERO, Condition, Term, name

_TARGETS = {
    "whole": "the one-community partition",
    "singletons": "the partition into singletons",
    "mixed": "each other partition of the family",
}


@dataclass(frozen=True)
class Wins:
    """Each partition of the target, which is a key of _TARGETS, has the graph that the richness axiom asks for."""

    claim: Meets
    target: str

    @property
    def statement(self) -> Richness:
        assert isinstance(self.claim.axiom.statement, Richness)
        return self.claim.axiom.statement

    @property
    def most_singletons(self) -> int | None:
        return {"no-singletons": 0, "one-singleton": 1}.get(str(self.statement.family))

    @property
    def smallest_rival(self) -> int:
        """The least size of a community in a rival."""
        return 2 if self.most_singletons == 0 and not self.statement.strong else 1

    @property
    def term(self) -> CommunityTerm:
        return community_term(self.claim.form, self.claim.value)

    def read(self, text: str, *names: str) -> Term:
        return read_term(text, [*names, "N", *self.claim.question.function.params.varying])

    def defined_on(self, *facts: Condition, positive: bool = False) -> list[Goal]:
        """What is left to show for f to be defined on each rival, on any graph that meets the facts."""
        question = self.claim.question
        large = [Condition(name("size") - 2, ">=")] * (self.smallest_rival == 2)
        assumptions = Assumptions.of(question).given([*facts, *large])
        if positive:
            assumptions = replace(assumptions, positive=True, loops=False)
        return [*open_domain(assumptions, question.function.term)]

    def phrase(self) -> Phrase:
        return (f"{_TARGETS[self.target]} is strictly best on some graph",)


class _Graph(Variables):
    """The variables of one obligation about a family of graphs."""

    def __init__(self, goal: Wins) -> None:
        super().__init__(goal.claim.question.function.params)
        self.from_nodes = goal.claim.question.from_nodes

    def count(self, key: str, least: int = 0) -> Term:
        return self.new(key, "natural", least)

    def about(self, claim: Term, relation: str, label: str, nodes: Term, weight: Term) -> Sequent:
        """The claim on a graph with that N and m."""
        self.facts.append(Condition(nodes - self.from_nodes, ">="))
        totals = {"N": nodes, "m": weight.substitute({"N": nodes})}
        self.facts = [fact.substitute(totals) for fact in self.facts]
        return self.sequent(claim.substitute(totals), relation, label)


@rule(Meets)
def families(goal: Meets) -> Reduction:
    """A partition is the whole, the singletons, or neither."""
    statement = goal.axiom.statement
    require(isinstance(statement, Richness) and not callable(statement.family), "it needs a named family")
    require(goal.question.setting != "positive", "its graphs have missing edges")
    assert isinstance(statement, Richness)
    return Reduction((), [Wins(goal, target) for target in targets(statement)])


def targets(statement: Richness) -> list[str]:
    family = statement.family
    included = {
        "mixed": family != 1,
        "whole": family == 1 if isinstance(family, int) else family != "except-whole",
        "singletons": family != 1 if isinstance(family, int) else family in ("all", "except-whole"),
    }
    return [target for target, wanted in included.items() if wanted]


@rule(Meets)
def nearby_positive(goal: Meets) -> Reduction:
    """If a continuous function is defined on all positive graphs, a strict win carries over to the positive
    graphs near the one on which it happens."""
    require(
        isinstance(goal.axiom.statement, Richness) and goal.question.setting == "positive",
        "it needs positive graphs",
    )
    question, params = goal.question, goal.question.function.params
    names = goal.value.free
    require(all(each.names <= names for each in params.ranges), "a parameter has dropped out")
    extension = ValueFunction(goal.value, [each.text for each in params.ranges])
    wider = replace(question, function=extension, setting="default")
    subgoals = [
        Holds(wider, goal.axiom),
        Continuous(Assumptions.of(wider).given(consequences(goal.value)), goal.value),
        *Wins(goal, "mixed").defined_on(),
    ]
    return Reduction(("it is rich with zero weights allowed, and continuous",), subgoals)


@rule(Wins)
def no_rivals(goal: Wins) -> Reduction:
    """Among the partitions into one community, or into N, there is no rival."""
    alone = isinstance(goal.statement.family, int) and not goal.statement.strong and goal.target != "mixed"
    require(alone, "there are rivals")
    return Reduction(("it has no rival, and is defined on a complete graph",), goal.defined_on(positive=True))


@rule(Wins)
def complete_graph(goal: Wins, weight: str, loop: str) -> Reduction:
    """On a complete graph, a community's term depends on its size alone. If one size gives each node strictly
    more than any other size does, the partition into communities of that size wins."""
    require(goal.target != "mixed", "it applies to the whole and to the singletons")
    w, own, g = goal.read(weight), goal.read(loop), goal.term
    require(own == ZERO or goal.claim.assumptions.loops, "the setting has no self-loops")
    graph, whole = _Graph(goal), goal.target == "whole"
    require(g.exact or whole or w == ZERO, "edges between the singletons are charged")
    no_whole = goal.statement.family == "except-whole" and not goal.statement.strong
    size = graph.count("a", goal.smallest_rival if whole else 2)
    nodes = size + graph.count("rest", goal.smallest_rival if whole else int(no_whole))
    strength = (name("N") - 1) * w + own

    def share(count: Term) -> Term:
        links = [] if count == ONE else [Link(count - 1, w, strength)]
        return g.on(repeated(count, g.node(strength, links, own))) / count

    lead = share(nodes if whole else ONE) - share(size)
    label = "a node's share, less its share in a community of a nodes"
    subgoals: list[Goal] = [Surely(graph.about(lead, ">", label, nodes, nodes * strength))]
    subgoals += [_weight(goal, each) for each in (w, own) if each != ZERO]
    loaded = [Condition(name("s"), ">")] * (w != ZERO or own != ZERO)
    subgoals += goal.defined_on(*loaded, positive=w != ZERO and own == ZERO)
    loops = () if own == ZERO else (" and loops ", own)
    return Reduction(("it wins on the complete graph with weights ", w, *loops), subgoals)


def _weight(goal: Wins, weight: Term) -> Goal:
    graph = _Graph(goal)
    k = graph.count("k", 2)
    return Surely(
        graph.about(weight.substitute({"size": k}), ">", "the weight", k + graph.count("rest"), ZERO)
    )


@rule(Wins)
def star(goal: Wins, weight: str) -> Reduction:
    """On a star, leaves apart from the hub do best alone. The whole then has to beat the hub with some of its
    leaves and the rest alone."""
    require(goal.target == "whole", "it applies to the whole")
    w, g = goal.read(weight), goal.term
    hub = (name("N") - 1) * w
    leaf = g.node(w)

    def with_hub(leaves: Term) -> Totals:
        return joined(g.node(hub, [Link(leaves, w, w)]), repeated(leaves, g.node(w, [Link(ONE, w, hub)])))

    graph = _Graph(goal)
    a = graph.count("a", 2)
    nodes = a + graph.count("rest", 1)
    apart = graph.about(
        g.gain([(a, leaf)], repeated(a, leaf)), ">=", "the gain from parting a leaves", nodes, 2 * hub
    )
    graph = _Graph(goal)
    a, rest = graph.count("a"), graph.count("rest", 1)
    lead = -g.gain([(ONE, with_hub(a)), (rest, leaf)], with_hub(a + rest))
    together = graph.about(lead, ">", "the whole's lead over the hub with a leaves", a + rest + 1, 2 * hub)
    subgoals = [
        Surely(apart),
        Surely(together),
        _weight(goal, w),
        *goal.defined_on(Condition(name("s"), ">")),
    ]
    return Reduction(("it wins on the star with weights ", w), subgoals)


class _Cliques(_Graph):
    """Disjoint cliques, whose nodes have a strength that depends on the clique's size, and some singletons."""

    def __init__(self, goal: Wins, g: CommunityTerm, strength: Term, loop: Term) -> None:
        super().__init__(goal)
        self.g, self.strength, self.loop, self.most = g, strength, loop, goal.most_singletons
        self.single = g.node(loop, loop=loop)
        if self.most == 0:  # a singleton's terms need not be defined
            self.single = dict.fromkeys(self.single, ZERO)
        self.nodes, self.weight = ZERO, ZERO

    def strength_in(self, k: Term) -> Term:
        return self.strength.substitute({"size": k})

    def member(self, k: Term, a: Term) -> Totals:
        """A node of a k-clique, a of whose nodes are in its community."""
        s = self.strength_in(k)
        return self.g.node(s, [Link(a - 1, s / (k - 1), s)])

    def clique(self, k: Term) -> Totals:
        """Adds a k-clique to the graph."""
        self.nodes += k
        self.weight += k * self.strength_in(k)
        return repeated(k, self.member(k, k))

    def singletons(self, key: str, least: int = 0) -> Term:
        """Adds some singletons to the graph."""
        count = ZERO if self.most == 0 else self.count(key, least)
        self.facts += [Condition(self.most - count, ">=")] if self.most else []
        self.nodes += count
        self.weight += count * self.loop
        return count

    def members(self, key: str, least: int = 0) -> tuple[Term, Term]:
        """Adds some nodes of other cliques to the graph. Returns their number and their volume."""
        count = self.count(key, least)
        alike = "size" not in self.strength.free
        volume = (
            count * self.strength
            if alike
            else self.new(f"{key}_volume", "positive" if least else "nonnegative")
        )
        self.nodes += count
        self.weight += volume
        return count, volume

    def unknown(self, size: Term, volume: Term, suffix: str = "") -> Totals:
        """The totals of any set of nodes with that size and volume."""
        internal = self.new(f"internal{suffix}")
        self.facts.append(Condition(volume - internal, ">="))
        inner = {
            part: self.new(f"A{index + 1}{suffix}", "real") for index, part in enumerate(self.g.inner_sums)
        }
        return {INTERNAL: internal, VOLUME: volume, SIZE: size, **inner}

    def finish(self, claim: Term, relation: str, label: str, *, beside: Term | None = None) -> Sequent:
        """Adds the rest of the graph. `beside` is the size of a clique, which is not the whole graph."""
        if not any(term.free & {"m", "N"} for term in (claim, *(fact.term for fact in self.facts))):
            return self.sequent(claim, relation, label)
        self.members("far")
        self.singletons("far_singletons")
        self.facts += [] if beside is None else [Condition(self.nodes - beside - 1, ">=")]
        return self.about(claim, relation, label, self.nodes, self.weight)


def _by_shares(new: Callable[[], _Cliques], merged: str, smallest: int) -> list[Sequent]:
    """Jensen: g is convex in the totals, so a community does no better than if all its nodes were like one of them."""
    sequents = []
    for broken, foreign in ((True, False), (False, True), (False, False)):
        graph = new()
        a = graph.count("a", 1 if broken else 2)
        k = a + graph.count("missing", 1) if broken else a
        count = a + graph.members("foreign", int(foreign))[0] if broken or foreign else a
        clique, t = graph.clique(k), graph.singletons("t")
        graph.facts.append(Condition(count + t - smallest, ">="))
        alike = joined(repeated(count, graph.member(k, a)), repeated(t, graph.single))
        lead = graph.g.gain([(count / k, clique), *([(t, graph.single)] * (t != ZERO))], alike)
        label = "what nodes lose " + (
            "in a broken clique" if broken else "beside foreign nodes" if foreign else "beside singletons"
        )
        sequents.append(graph.finish(lead, ">" if broken else merged if foreign else ">=", label, beside=k))
    graph = new()
    (count, volume), t = graph.members("n", 1), graph.singletons("t")
    graph.facts.append(Condition(count + t - smallest, ">="))
    ends = []
    for suffix in ("_x", "_y"):
        own = graph.new(f"volume{suffix}", "positive") if "size" in graph.strength.free else volume
        ends.append(graph.unknown(count + t, own + t * graph.loop, suffix))
    middle = repeated(ONE / 2, joined(*ends))
    bend = graph.g.gain([(ONE / 2, end) for end in ends], middle)
    return [*sequents, graph.finish(bend, ">=", "g is convex in the totals")]


def _by_splitting(new: Callable[[], _Cliques], merged: str, smallest: int) -> list[Sequent]:
    """Part a community into its pieces of cliques, and then put each clique's pieces together."""
    graph = new()
    a = graph.count("a", 1)
    k = a + graph.count("missing", 1)
    lead = graph.g.gain([(a / k, graph.clique(k))], repeated(a, graph.member(k, a)))
    sequents = [graph.finish(lead, ">", "what a piece of a clique loses", beside=k)]
    for whole in (False, True):
        graph = new()
        a = graph.count("a", 1 + whole)
        k = a if whole else a + graph.count("missing")
        graph.facts.append(Condition(k - 2, ">="))
        graph.clique(k)
        (count, volume), t = graph.members("foreign", 1 + whole), graph.singletons("t")
        piece, rest = repeated(a, graph.member(k, a)), graph.unknown(count + t, volume + t * graph.loop)
        rest[INTERNAL] = rest[VOLUME] if whole else rest[INTERNAL]
        lead = graph.g.gain([(ONE, piece), (ONE, rest)], joined(piece, rest))
        label = f"the gain from parting {'a clique' if whole else 'a piece of a clique'} from foreign nodes"
        sequents.append(graph.finish(lead, merged if whole else ">=", label))
    if graph.most != 0:
        graph = new()
        a = graph.count("a", 1)
        k = a + graph.count("missing")
        graph.facts.append(Condition(k - 2, ">="))
        graph.clique(k)
        piece, t = repeated(a, graph.member(k, a)), graph.singletons("t", 1)
        lead = graph.g.gain([(ONE, piece), (t, graph.single)], joined(piece, repeated(t, graph.single)))
        sequents.append(graph.finish(lead, ">=", "the gain from parting a piece of a clique from singletons"))
    return sequents


def _singletons_part(new: Callable[[], _Cliques], relation: str, hung: bool) -> list[tuple[Sequent, Term]]:
    """Singletons leave a clique, and each other. If `hung`, each has an edge ε to each node of one host clique."""
    sequents = []
    for place in ("the host clique", "another clique", "each other") if hung else ("a clique", "each other"):
        graph = new()
        if place == "each other" and graph.most == 1:
            continue
        g, k = graph.g, graph.count("k", 2)
        clique, t = graph.clique(k), graph.singletons("t", 2 if place == "each other" else 1)
        single = inside = graph.single
        beside, epsilon = clique, ZERO
        if hung:
            epsilon, hanging = graph.new("ε", "positive"), t + graph.singletons("more")
            graph.most = 0  # all the singletons are now counted
            graph.weight += 2 * k * hanging * epsilon
            single = inside = g.node(k * epsilon)
            host = graph.strength_in(k) + hanging * epsilon
            within = Link(k - 1, graph.strength_in(k) / (k - 1), host)
            if place == "the host clique":
                clique = repeated(k, g.node(host, [within]))
                beside = repeated(k, g.node(host, [within, Link(t, epsilon, k * epsilon)]))
                inside = g.node(k * epsilon, [Link(k, epsilon, host)])
            elif place == "another clique":
                clique = beside = graph.clique(graph.count("k2", 2))
        if place == "each other":
            lead = g.gain([(t, single)], repeated(t, single))
        else:
            lead = g.gain([(ONE, clique), (t, single)], joined(beside, repeated(t, inside)))
        sequents.append((graph.finish(lead, relation, f"the gain when t singletons leave {place}"), epsilon))
    return sequents


@rule(Wins)
def cliques(goal: Wins, strength: str, loop: str, hung: bool, by_shares: bool) -> Reduction:
    """Put a clique on each community. No rival gives a node more than its share of its own clique's term, and a
    rival that breaks or joins cliques gives some node less. Singletons may hang on by edges of weight ε: by
    continuity the cliques stay intact for small ε, and the edges then break the ties among the singletons.
    In the inequalities a clique has k, or a + missing, nodes. A rival's community has a of them, some foreign
    nodes of other cliques, and t singletons."""
    require(goal.target == "mixed", "it applies to partitions with a clique and a second community")
    s, own, g, most = goal.read(strength, "size"), goal.read(loop), goal.term, goal.most_singletons
    require(s != ZERO, "a clique needs edges")
    require(
        own == ZERO or goal.claim.assumptions.loops and not hung, "it needs self-loops and no hanging edges"
    )
    require(not hung or most != 0 and g.exact, "there are no singletons to hang, or their edges are charged")

    def new() -> _Cliques:
        return _Cliques(goal, g, s, own)

    # With K fixed, no rival only merges communities, so merging need not cost anything.
    merged = ">=" if isinstance(goal.statement.family, int) and not goal.statement.strong else ">"
    sequents = (_by_shares if by_shares else _by_splitting)(new, merged, goal.smallest_rival)
    subgoals: list[Goal] = [*map(Surely, sequents)]
    if most != 0:
        subgoals += [
            Surely(sequent) for sequent, _ in _singletons_part(new, ">=" if hung else merged, hung=False)
        ]
    for sequent, epsilon in _singletons_part(new, ">", hung=True) if hung else ():
        subgoals += [Eventually(sequent, epsilon.leaf), *open_requirements(sequent)]
    subgoals += [Continuous(goal.claim.assumptions, goal.claim.value)] if hung else []
    subgoals += [_weight(goal, each) for each in (s, own) if each != ZERO]
    subgoals += goal.defined_on(Condition(name("s" if most == 0 or own != ZERO else "m"), ">"))
    singles = (
        ()
        if most == 0
        else (", and singletons hung on by an ε",)
        if hung
        else ()
        if own == ZERO
        else (", and loops ", own, " on singletons")
    )
    return Reduction(("it wins on disjoint cliques with node strength ", s, *singles), subgoals)
