"""The trusted base: engines propose, and the kernel decides. It imports only `symbolic`."""

# Importing a module registers its rules.
from proofs.kernel import (  # noqa: F401
    anchors,
    arithmetic,
    bonuses,
    cliques,
    deductions,
    exponents,
    implications,
    locality,
    monotonicity,
    optimality,
    richness,
    rivals,
    scaling,
    small_graphs,
    splits,
    subgraphs,
)
from proofs.kernel.goals import Rejected
from proofs.kernel.verdicts import bounded, proved, refuted

__all__ = ["Rejected", "bounded", "proved", "refuted"]
