"""Why a partition never wins: on each graph, some rival does no worse."""

from __future__ import annotations

from proofs.kernel.goals import NeverWins, Reduction, require, rule
from proofs.kernel.sequents import Variables
from symbolic.graphs import free_pairs, rows_of, weight_name
from symbolic.parsing import parse_number
from symbolic.partitions import Partition
from symbolic.semantics import TERMS
from symbolic.statements import Richness
from symbolic.terms import ONE, ZERO, Condition, add, name

MAX_NODES = 64


@rule(NeverWins)
def rivals(goal: NeverWins, partitions: list[list[list[int]]], weights: list[str]) -> Reduction:
    """A partition that beats each of some rivals also beats any average of them. So it never wins if, wherever
    it beats the rivals of weight zero, the weighted average of the others is at least as good or is undefined."""
    statement, question, own = goal.axiom.statement, goal.question, goal.partition
    require(isinstance(statement, Richness) and own.nodes <= MAX_NODES, "it applies to richness on few nodes")
    require(isinstance(partitions, list) and isinstance(weights, list), "it needs lists of rivals and weights")
    require(len(partitions) == len(weights), "each rival needs a weight")
    shares = [(Partition(rival), parse_number(str(weight))) for rival, weight in zip(partitions, weights, strict=True)]
    for rival, share in shares:
        competes = isinstance(statement, Richness) and rival.nodes == own.nodes and statement.competes(rival)
        require(competes and rival != own and share >= 0, f"{rival} is not a rival")
    variables = Variables(question.function.params)
    point = {key: name(key) for key in variables.kinds}
    kind = "positive" if question.setting == "positive" else "nonnegative"
    edges = {pair: variables.new(weight_name(*pair), kind) for pair in free_pairs(own.nodes, question.setting)}
    value = question.function.on(rows_of(own.nodes, edges), TERMS, point)
    mine = value(own)
    variables.facts += [Condition(mine - value(rival), ">") for rival, share in shares if share == 0]
    mixed = [(rival, share) for rival, share in shares if share]
    gap = add(share * (value(rival) - mine) for rival, share in mixed) if mixed else ZERO * mine - ONE
    sequent = variables.sequent(gap, ">=", "the rivals' lead")
    named = ", ".join(str(rival) for rival, _ in shares[:3]) + f" and {len(shares) - 3} more" * (len(shares) > 3)
    if not shares:
        reason = f"rests on undefined values: f is never defined on {own}"
    elif len(mixed) == len(shares) and not sequent.context.signs(gap):
        reason = f"rests on undefined values: no graph defines f on {own} and on {named}"
    else:
        reason = f"{own} never beats {'all of ' * (len(shares) > 1)}{named}"
    return Reduction((reason,), [sequent])
