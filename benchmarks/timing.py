"""What every benchmark shares: a row of results, and a fair way to compare."""

from collections.abc import Callable
from statistics import median
from typing import NamedTuple


class Row(NamedTuple):
    """One measure, ours beside the peer's in the same unit."""

    measure: str
    ours: float
    peer: float
    unit: str
    target: str
    met: bool


def medians(runs: dict[str, Callable[[], float]], rounds: int) -> dict[str, float]:
    """The median of what each run returns. They take turns, so a busy spell slows all alike."""
    results: dict[str, list[float]] = {name: [] for name in runs}
    for _ in range(rounds):
        for name, run in runs.items():
            results[name].append(run())
    return {name: median(values) for name, values in results.items()}
