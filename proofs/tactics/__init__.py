"""Certificate search. Nothing here is trusted: the kernel replays whatever it finds."""

# Importing a module registers its moves.
from proofs.tactics import anchors, arithmetic, formulas, further, richness, rivals  # noqa: F401
from proofs.tactics.attempts import leads, prove

# isort: split
from proofs.tactics import exponents  # noqa: F401  (last, since it only repeats the others)

__all__ = ["leads", "prove"]
