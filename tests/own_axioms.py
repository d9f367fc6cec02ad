"""Axioms as a user would state them."""

from symbolic import (
    Graph,
    Implies,
    NodeSet,
    Partition,
    Positive,
    axiom,
    connected,
    improves,
    optimal,
    refines,
    subgraph,
)


@axiom
def shift_invariance(f, W: Graph, p: Partition, q: Partition, c: Positive):
    return Implies(f(W, p) > f(W, q), f(W + c, p) > f(W + c, q))


@axiom
def square_invariance(f, W: Graph, p: Partition, q: Partition):
    return Implies(f(W, p) > f(W, q), f(W**2, p) > f(W**2, q))


@axiom
def connectivity(f, W: Graph, p: Partition):
    """Stronger than the built-in axiom whose name it takes: every optimum has connected communities."""
    return Implies(optimal(f, W, p), connected(W, p))


@axiom
def convexity(f, W: Graph, V: Graph, p: Partition):
    return Implies(optimal(f, W, p) & optimal(f, V, p), optimal(f, W + V, p))


@axiom
def merging_helps(f, W: Graph, p: Partition, q: Partition):
    return Implies(refines(p, q), f(W, q) >= f(W, p))


@axiom
def homogeneity(f, W: Graph, p: Partition, a: Positive):
    return f(a * W, p) == a * f(W, p)


@axiom
def parts_are_worth_more(f, W: Graph, p: Partition, C: NodeSet):
    return f(subgraph(W, C), subgraph(p, C)) > f(W, p) + 1


@axiom
def power_invariance(f, W: Graph, p: Partition, q: Partition, c: Positive):
    return Implies(f(W, p) > f(W, q), f(W**c, p) > f(W**c, q))


@axiom
def monotonicity(f, A: Graph, B: Graph, p: Partition):
    """A built-in statement, under that axiom's other name."""
    return Implies(improves(B, A, p), f(B, p) >= f(A, p))


@axiom
def scale_free(f, W: Graph, p: Partition, c: Positive):
    return f(c * W, p) == f(W, p)
