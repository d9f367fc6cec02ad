"""Certificate search. Nothing here is trusted: the kernel replays whatever it finds."""

# Importing a module registers its moves.
from proofs.tactics import anchors, arithmetic, formulas, further, richness, rivals  # noqa: F401
from proofs.tactics.attempts import leads, prove

__all__ = ["leads", "prove"]
