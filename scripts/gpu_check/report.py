"""Turns the bench's rows and the phases' results into Markdown."""

import statistics
from dataclasses import dataclass, field

from gpu_check.sweeps import WIDTH_COLUMNS

Row = dict[str, str]


@dataclass
class Table:
    divisor: int
    rows: list[Row] = field(default_factory=list)
    peer_rows: list[Row] = field(default_factory=list)
    uncompared_rows: list[Row] = field(default_factory=list)


def compared(rows: list[Row]) -> list[Row]:
    return [row for row in rows if row["agrees"] == "yes"]


def markdown(header: list[str], lines: list[list[str]]) -> str:
    rule = ["---"] * len(header)
    return "".join(f"| {' | '.join(cells)} |\n" for cells in [header, rule, *lines])


def operation(row: Row) -> str:
    return row["function"] + (" T" if row["transA"] == "T" else "")


def case_cells(row: Row) -> list[str]:
    width = row.get(WIDTH_COLUMNS.get(row["function"], ""), "-")
    return [operation(row), row["import"], row["nnz_A"], row["ctype"], width, row["layout"]]


def speedup(row: Row) -> float:
    """From the times, because a small ratio is printed with too few digits."""
    return float(row["vendor_usec"]) / float(row["rukh_usec"])


def cases_table(rows: list[Row]) -> str:
    header = ["Function", "Matrix", "Entries", "Type", "Width", "Layout"]
    header += ["Rukh us", "cuSPARSE us", "Speedup", "With launch", "% of copy", "Note"]
    lines = []
    for row in rows:
        figures = ["rukh_usec", "vendor_usec", "speedup", "call_speedup", "copy_%"]
        notes = [row["vendor_alg"]] if row["vendor_alg"] != "default" else []
        notes += ["no graph"] if row["timing"] != "graph" else []
        notes += ["DISAGREES"] if row["agrees"] == "no" else []
        lines.append([*case_cells(row), *(row[name] for name in figures), ", ".join(notes)])
    return markdown(header, lines)


def summary_table(rows: list[Row]) -> str:
    groups: dict[tuple[str, str], list[Row]] = {}
    for row in compared(rows):
        for label in ("all", row["source"], row["ctype"], row["layout"]):
            groups.setdefault((operation(row), label), []).append(row)
    lines = []
    for (function, label), members in sorted(groups.items()):
        mean = statistics.geometric_mean(map(speedup, members))
        worst = min(members, key=speedup)
        figures = [str(len(members)), f"{mean:.2f}", f"{speedup(worst):.2f}"]
        lines.append([function, label, *figures, " ".join(case_cells(worst)[1:])])
    return markdown(["Function", "Cases", "Count", "Geometric mean", "Worst", "Worst case"], lines)


def peers_table(rows: list[Row]) -> str:
    header = ["Function", "Sizes", "Type", "GB/s", "GFlop/s", "Rukh us", "Peer", "Peer us"]
    figures = ["ctype", "GB/s", "GFlop/s", "rukh_usec", "peer", "peer_usec", "speedup"]
    lines = []
    for row in rows:
        sizes = " x ".join(row[name] for name in "MNK" if name in row)
        lines.append([row["function"], sizes, *(row[name] for name in figures)])
    return markdown([*header, "Speedup"], lines)


def uncompared_table(rows: list[Row]) -> str:
    header = ["Function", "Matrix", "Entries", "Type", "GB/s", "GFlop/s", "Count ms", "Compute ms"]
    names = ["function", "import", "nnz_A", "ctype", "GB/s", "GFlop/s", "prep_msec", "msec"]
    return markdown(header, [[row[name] for name in names] for row in rows])


def report(phases: list[list[str]], table: Table, is_rehearsal: bool) -> str:
    """The verdict comes last, where the end of a long output still shows it."""
    parts = ["# GPU check\n"]
    if rows := table.rows:
        bandwidth = statistics.median(float(row["copy_GB/s"]) for row in rows)
        parts += [cases_table(rows), f"A copy moves {bandwidth:.0f} GB/s.\n", summary_table(rows)]
    if table.peer_rows:
        parts.append(peers_table(table.peer_rows))
    if table.uncompared_rows:
        parts.append(uncompared_table(table.uncompared_rows))
    parts.append(markdown(["Phase", "Result", "Seconds", "Remark"], phases))
    if is_rehearsal:
        parts.append("REHEARSAL on the CPU with a mock: these figures say nothing about a GPU.\n")
    return "\n".join(parts)
