"""Whether any function can meet a set of axioms: `search` for one set, and `atlas` for the standard ones."""

from typing import TYPE_CHECKING

from symbolic.lazy import lazy_exports

if TYPE_CHECKING:
    from proofs.axiom_sets.mapping import atlas as atlas
    from proofs.axiom_sets.searching import search as search

__getattr__, __dir__, __all__ = lazy_exports(__name__, mapping="atlas", searching="search")
