"""The axioms beyond the default columns, users' own axioms, and the rules that prove them."""

from random import Random

import own_axioms
import pytest

from counterexamples import find
from proofs import kernel
from proofs.axiom_sets.candidates import HUB_BONUS, STAR_BONUS
from proofs.kernel.goals import Holds
from proofs.tactics import prove
from proofs.tactics.richness import winning_graph
from symbolic import Partition, lemmas
from symbolic.loading import load_axiom, load_function
from symbolic.partitions import shapes
from symbolic.questions import Question


def proves(function, axiom, setting="default", from_nodes=2):
    question, axiom = Question(load_function(function), setting, from_nodes), load_axiom(axiom)
    certificate = prove(Holds(question, axiom), thorough=False)
    return certificate and kernel.proved(question, axiom, certificate)


@pytest.mark.parametrize(
    ("axiom", "meets", "breaks"),
    [
        ("strong-0-locality", "size-scaled", "sum(internal - size*(size-1)/N)"),
        ("strong-1-locality", "size-scaled-cut", "sum(internal - size*external/N)"),
        ("strong-2-locality", "normalized-cut", "modularity"),
        ("refinement-consistency", "constant-potts", "ratio-association"),
        ("resolution-limit-freeness", "constant-potts", "erdos-renyi"),
        ("connectivity", "modularity", "sum(size**2)"),
        (own_axioms.shift_invariance, "erdos-renyi", "constant-potts"),
        (own_axioms.square_invariance, "presence-potts", "ratio-association"),
        (own_axioms.convexity, "ratio-association", "constant-potts"),
        (own_axioms.homogeneity, "cut", "coverage"),
    ],
)
def test_each_axiom_has_a_proof_and_a_counterexample(axiom, meets, breaks):
    assert proves(meets, axiom)
    assert find(load_function(breaks), axiom, max_nodes=5)
    assert not proves(breaks, axiom)


def test_a_subgraph_may_be_smaller_than_from_nodes():
    # From three nodes on this is constant Potts, but its subgraphs on two nodes are charged more.
    function = "sum(internal - size*(size-1)*(1 + step(3 - N)))"
    assert proves(function, "value-0-locality", from_nodes=3)
    assert not proves(function, "strong-0-locality", from_nodes=3)
    assert proves("constant-potts", "strong-0-locality", from_nodes=3)


def test_no_proof_has_a_counterexample():
    draw, proved = Random(1), 0
    terms = ["internal", "external", "volume", "size", "size**2", "1", "m*size**2/N**2"]
    terms += ["pairs(step(w))", "pairs(w**2)", "nodes(s**2)"]
    axioms = [*lemmas.LEMMAS.values(), "strong-0-locality", "strong-1-locality", "connectivity"]
    for _ in range(6):
        one, other = draw.sample(terms, 2)
        function = load_function(
            f"sum(({one} {draw.choice('+-')} {other})/{draw.choice(['1', '1', 'size', 'N'])})"
        )
        setting = draw.choice(["default", "self-loops"])
        for axiom in (each for each in axioms if proves(function, each, setting)):
            proved += 1
            assert find(function, axiom, setting=setting, max_nodes=3) is None, (function, axiom)
    assert proved > 5


@pytest.mark.parametrize(
    ("function", "axiom"),
    [
        (STAR_BONUS, "richness"),
        (HUB_BONUS, "richness"),
        ("size-scaled-cut(alpha=2, beta=1)", "richness-except-whole"),
    ],
)
def test_the_devised_models_win_where_their_proofs_say(function, axiom):
    verdict = proves(function, axiom, from_nodes=3)
    richness = verdict.axiom.statement
    for partition in (Partition.of_shape(shape) for count in (3, 4, 5) for shape in shapes(count)):
        if richness.includes(partition):
            graph = winning_graph(verdict.question, verdict.axiom, verdict.certificate, partition)
            first, second, *_ = (
                each for each in verdict.question.function.rank(graph) if richness.competes(each[0])
            )
            assert first[0] == partition and first[1] > second[1]


def test_a_bonus_that_always_helps_the_whole_is_not_rich():
    function = "sum((internal - 2*(size-1)*external)/size + step(size - N + 1)*volume)"
    assert not proves(function, "richness-no-singletons", from_nodes=3)
