"""Quality, time and memory of `optimize`, beside leidenalg and igraph's Leiden. Prints Markdown tables.

python benchmarks/networks.py --nodes 1000 10000 110000
"""

from __future__ import annotations

import argparse
import random
import tracemalloc
from collections.abc import Callable
from functools import partial
from statistics import median
from time import process_time
from typing import Any

import igraph
import leidenalg
import networkx

from proofs import evaluate, optimize

GAMMA = 0.05
# For each function: leidenalg's arguments, and igraph's.
RIVALS: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {
    "modularity": (
        {"partition_type": leidenalg.ModularityVertexPartition},
        {"objective_function": "modularity"},
    ),
    f"constant-potts(gamma={GAMMA})": (
        {"partition_type": leidenalg.CPMVertexPartition, "resolution_parameter": GAMMA},
        {"objective_function": "CPM", "resolution": GAMMA},
    ),
}


def lfr_graph(nodes: int, mixing: float, seed: int) -> igraph.Graph:
    """About 9.4 edges a node, so that 110,000 nodes have a million edges."""
    graph = networkx.LFR_benchmark_graph(
        nodes,
        2.5,
        1.5,
        mixing,
        average_degree=15,
        max_degree=50,
        min_community=20,
        max_community=100,
        seed=seed,
    )
    return igraph.Graph(nodes, [(u, v) for u, v in graph.edges if u != v])


def timed(job: Callable[[], Any]) -> tuple[Any, float]:
    start = process_time()
    return job(), process_time() - start


def peak_megabytes(job: Callable[[], Any]) -> float:
    """Of what the job allocates through Python, NumPy and Numba."""
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def karate_club() -> None:
    """The first call for each formula compiles it, and the very first also loads or compiles the search."""
    club = networkx.karate_club_graph()
    print(
        "| unweighted karate club | value | first call, with compiling (s) | later call (s) |\n|---|---|---|---|"
    )
    for function in (*RIVALS, "modularity-density"):
        job = partial(optimize, function, club, ignore_weights=True)
        (result, first), (_, later) = timed(job), timed(job)
        print(f"| {function} | {float(result):.5f} | {first:.2f} | {later:.2f} |")


def compare(function: str, graph: igraph.Graph, seeds: int) -> str:
    """Medians over the seeds. Our time includes converting the graph and the exact value."""
    for_leidenalg, for_igraph = RIVALS[function]

    def by_igraph(seed: int) -> Any:
        random.seed(seed)
        return graph.community_leiden(**for_igraph)

    sides: list[Callable[..., Any]] = [
        partial(optimize, function, graph),
        partial(leidenalg.find_partition, graph, **for_leidenalg),
        by_igraph,
    ]
    values, times = [], []
    for side in sides:
        runs = [timed(partial(side, seed=seed)) for seed in range(seeds)]
        values.append(median(float(evaluate(function, graph, partition)) for partition, _ in runs))
        times.append(median(seconds for _, seconds in runs))
    cells = [
        function,
        f"{graph.vcount():,}",
        f"{graph.ecount():,}",
        f"{values[0]:.6g}",
        *(f"{(values[0] - other) / abs(other):+.3%}" for other in values[1:]),
        *(f"{seconds:.3f}" for seconds in times),
        f"{times[0] / times[1]:.2f}",
        f"{peak_megabytes(sides[0]):.0f}",
    ]
    return f"| {' | '.join(cells)} |"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "--nodes", type=int, nargs="+", default=[1000, 10_000, 110_000], help="sizes of LFR graphs"
    )
    parser.add_argument("--mixing", type=float, default=0.3, help="the generator's mu")
    parser.add_argument("--seeds", type=int, default=3, help="runs of each side")
    parser.add_argument("--graph-seed", type=int, default=1)
    options = parser.parse_args(arguments)

    karate_club()
    print(
        "\n| function | nodes | edges | value | against leidenalg | against igraph | CPU s | leidenalg s | igraph s "
        "| share of leidenalg's time | peak MB |\n" + "|---" * 11 + "|"
    )
    for nodes in options.nodes:
        graph = lfr_graph(nodes, options.mixing, options.graph_seed)
        for function in RIVALS:
            print(compare(function, graph, options.seeds), flush=True)


if __name__ == "__main__":
    main()
