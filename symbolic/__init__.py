"""What is being said: graphs, partitions, value functions and axioms."""

from typing import TYPE_CHECKING

from symbolic.lazy import lazy_exports

if TYPE_CHECKING:
    from symbolic import catalog as catalog
    from symbolic.axioms import richness as richness
    from symbolic.errors import *  # noqa: F403
    from symbolic.functions import ValueFunction as ValueFunction
    from symbolic.graphs import Graph as Graph
    from symbolic.listing import list_all as list_all
    from symbolic.partitions import Partition as Partition
    from symbolic.statements import *  # noqa: F403
    from symbolic.vocabulary import *  # noqa: F403
    from symbolic.witnesses import Witness as Witness

__getattr__, __dir__, __all__ = lazy_exports(
    __name__,
    axioms="richness",
    catalog="catalog",
    errors="InputError Undefined",
    functions="ValueFunction",
    graphs="Graph",
    listing="list_all",
    partitions="Partition",
    statements="Axiom axiom Positive NodeSet Relabelling And Or Not Implies Iff improves agrees_on splits "
    "differ_within is_union is_subset surrounds refines optimal connected "
    "subgraph relabel some_partition every_partition",
    vocabulary="m N K internal external volume size s s_int s_ext w s_i s_j between other_size other_volume "
    "parameter sum_ least greatest nodes least_node greatest_node pairs others sqrt log exp step min_ max_ xlogy div",
    witnesses="Witness",
)
