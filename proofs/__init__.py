"""What is true, and the front door."""

from typing import TYPE_CHECKING

from symbolic.lazy import lazy_exports

if TYPE_CHECKING:
    from proofs.axiom_sets.mapping import atlas as atlas
    from proofs.axiom_sets.searching import search as search
    from proofs.boundaries import boundary as boundary
    from proofs.boundaries import parameter_map as parameter_map
    from proofs.checking import check as check
    from proofs.checking import table as table
    from proofs.networks import evaluate as evaluate
    from proofs.networks import optimize as optimize
    from proofs.proving import prove as prove
    from proofs.scripts import Script as Script
    from proofs.verifying import load as load
    from proofs.verifying import verify as verify

__getattr__, __dir__, __all__ = lazy_exports(
    __name__,
    axiom_sets="search atlas",
    boundaries="boundary parameter_map",
    checking="check table",
    networks="evaluate optimize",
    proving="prove",
    scripts="Script",
    verifying="verify load",
)
