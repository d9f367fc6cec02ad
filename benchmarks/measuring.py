"""Timing a whole process, and printing a table."""

from __future__ import annotations

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import psutil

AXIOMS = str(Path(sys.executable).with_name("axioms"))


class Run(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the process and its workers together
    output: str


def run(*command: str) -> Run:
    """Raises if the command fails."""
    with tempfile.TemporaryFile("w+") as output:
        start, peak = time.perf_counter(), 0
        process = psutil.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(
                    peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
                )
            with suppress(psutil.TimeoutExpired):
                process.wait(0.2)
        seconds = time.perf_counter() - start
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        output.seek(0)
        return Run(seconds, peak / 1e6, output.read())


def largest_worker(work: Callable[[], Any]) -> tuple[Any, float]:
    """The work's result, and the megabytes of its largest process. It starts without earlier workers."""
    for child in psutil.Process().children():
        child.kill()
        child.wait()
    peak = 0
    with ThreadPoolExecutor(1) as thread:
        result = thread.submit(work)
        while wait([result], 0.1).not_done:
            with suppress(psutil.Error):
                peak = max([peak, *(each.memory_info().rss for each in psutil.Process().children())])
    return result.result(), peak / 1e6


@cache
def unit() -> float:
    """T, in seconds."""
    return median(run(sys.executable, "-c", "import sympy, z3").seconds for _ in range(7))


def show(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n{'|---' * len(header)}|", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
