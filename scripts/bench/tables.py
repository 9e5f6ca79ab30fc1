"""Prints the benchmark's times as the Markdown tables of the README and docs/performance.md."""

from collections.abc import Sequence
from statistics import geometric_mean
from typing import NamedTuple

from cases import GRAPH_OPERATIONS, OPERATIONS

RUKH = WITHOUT_HINTS, WITH_HINTS = "Without hints", "With hints"
FAMILIES = {
    "SDDMM": ["SDDMM"],
    "SpMM": ["SpMM"],
    "SpMV": ["SpMV"],
    "SpSV": ["SpSV"],
    "Graph operations": list(GRAPH_OPERATIONS),
}


class Result(NamedTuple):
    matrix: str
    operation: str
    seconds: dict[str, float]  # By contestant.

    def speedup(self, contestant: str) -> float:
        fastest_peer = min(time for name, time in self.seconds.items() if name not in RUKH)
        return fastest_peer / self.seconds[contestant]


def _mean_speedup(results: Sequence[Result], contestant: str) -> str:
    return f"{geometric_mean(result.speedup(contestant) for result in results):.2f}"


def _mean_and_worst(results: Sequence[Result]) -> list[str]:
    worst = {name: min(result.speedup(name) for result in results) for name in RUKH}
    return [f"{_mean_speedup(results, name)} ({worst[name]:.2f})" for name in RUKH]


def _relative_time(results: Sequence[Result], peer: str) -> str:
    if peer not in results[0].seconds:
        return ""
    ratios = (result.seconds[peer] / result.seconds[WITH_HINTS] for result in results)
    return f"{geometric_mean(ratios):.2f}"


def _print_table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    print(f"\n{title}\n\n| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for cells in rows:
        print(f"| {' | '.join(cells)} |")


def print_tables(results: Sequence[Result], peers: Sequence[str]) -> None:
    families = {
        family: chosen
        for family, operations in FAMILIES.items()
        if (chosen := [result for result in results if result.operation in operations])
    }
    rows = [[family, *_mean_and_worst(chosen)] for family, chosen in families.items()]
    _print_table("Speedup over the fastest peer: mean (worst)", ["Operation", *RUKH], rows)

    rows = []
    for operation in OPERATIONS:
        if chosen := [result for result in results if result.operation == operation]:
            rows.append([operation, *(_relative_time(chosen, peer) for peer in peers)])
    _print_table("Each peer's time over Rukh's with hints", ["Operation", *peers], rows)

    rows = []
    for matrix in dict.fromkeys(result.matrix for result in results):
        rows.append([matrix])
        for chosen in families.values():
            own = [result for result in chosen if result.matrix == matrix]
            rows[-1].append(" / ".join(_mean_speedup(own, name) for name in RUKH) if own else "")
    title = "Speedup over the fastest peer: without / with hints"
    _print_table(title, ["Matrix", *families], rows)
