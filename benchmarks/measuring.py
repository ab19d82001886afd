"""Clocks, peak memory and tables."""

import os
import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

REPEATS = 3


class Run(NamedTuple):
    seconds: float
    megabytes: float


def side_by_side(*jobs: Callable[[], object], repeats: int = REPEATS) -> list[float]:
    """Each job's median time. They take turns, after a first round that is not counted."""
    rounds = [[seconds(job) for job in jobs] for _ in range(repeats + 1)]
    return [median(times) for times in zip(*rounds[1:], strict=True)]


def seconds(job: Callable[[], object]) -> float:
    time.sleep(0.15)  # lets the previous job's BLAS threads stop spinning
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def command(*words: str | Path) -> Run:
    """Time and peak resident memory of a whole process."""
    start = time.perf_counter()
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{words} failed")
    return Run(time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6)


def peak_megabytes(pid: int) -> float:
    """A running process's highest resident memory so far (Linux)."""
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def table(title: str, heads: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Markdown, printed a row at a time."""
    print(f"\n## {title}\n\n| {' | '.join(heads)} |\n|{' --- |' * len(heads)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def duration(value: float) -> str:
    return f"{value:.2f} s" if value >= 0.1 else f"{1000 * value:.{0 if value >= 0.01 else 1}f} ms"


def versus(ours: float, theirs: float) -> str:
    return f"{duration(ours)} / {duration(theirs)} = **{theirs / ours:.1f}x**"
