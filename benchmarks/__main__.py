"""Every benchmark, with all sides in one run: python -m benchmarks [SECTION]..."""

from __future__ import annotations

import argparse
import os
import platform

from benchmarks import cells, commands, networks
from benchmarks.formulas import paper_formula
from benchmarks.measuring import unit
from symbolic import ValueFunction, catalog


def _baselines(options: argparse.Namespace) -> None:
    generated = [ValueFunction(paper_formula(options.seed + index)) for index in range(options.formulas)]
    for title, functions in (
        ("Catalog", [*map(catalog.get, catalog.ENTRIES)]),
        ("Generated formulas", generated),
    ):
        cells.against_baselines(f"{title} against the baselines", functions, options.cells, options.seed)


SECTIONS = {
    "baselines": _baselines,
    "checks": lambda options: commands.checks(options.seed, options.formulas),
    "commands": lambda options: commands.others(),
    "richness": lambda options: cells.linear_richness(),
    "growth": lambda options: commands.growth(options.seed, options.sweep),
    "networks": lambda options: networks.main([]),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)} (default: all)")
    parser.add_argument("--seed", type=int, default=200_000, help="of the first generated formula")
    parser.add_argument("--formulas", type=int, default=40, help="how many formulas to generate")
    parser.add_argument("--cells", type=int, default=100, help="cells of each kind for the baselines")
    parser.add_argument("--sweep", type=int, default=1000, help="formulas in the long sweep")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"there is no section {', '.join(sorted(unknown))}")
    print(
        f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores. T = {unit():.2f} s."
    )
    for section in options.sections or SECTIONS:
        SECTIONS[section](options)


if __name__ == "__main__":
    main()
