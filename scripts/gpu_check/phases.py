"""The phases. Each returns a remark or raises Failure."""

import re
import shlex
from collections.abc import Iterator
from pathlib import Path

from gpu_check import Failure
from gpu_check.packing import matrices_in
from gpu_check.report import Row, Table, compared
from gpu_check.running import Outcome, Runner, find_sanitizer
from gpu_check.sweeps import LAYOUTS, PEER_SWEEPS, SWEEPS, UNCOMPARED_SWEEPS, VERIFIED_SWEEPS, Sweep

MOST_PROGRAM_SECONDS = 15
MOST_SWEEP_SECONDS = 60


def require(outcome: Outcome, pattern: str, otherwise: str) -> str:
    """A program can end well without having done its work, so its output must show that it did."""
    if outcome.error:
        raise Failure(outcome.error)
    found = re.search(pattern, outcome.output)
    if found is None:
        raise Failure(otherwise)
    return found[1]


def check_device(runner: Runner) -> str:
    outcome = runner.run_bench(["-f", "sddmm", "-v", "1"])
    return require(outcome, r"Back end cuda: (.*)", "the bench did not run on cuda")


def passed_tests(outcome: Outcome) -> str:
    return require(outcome, r"\[  PASSED  \] ([1-9]\d* tests?)", "no test ran")


def run_tests(program: str, runner: Runner) -> str:
    return passed_tests(runner.run([f"{runner.package}/bin/{program}"]))


def run_programs(pattern: str, runner: Runner) -> str:
    programs = sorted(runner.package.glob(f"bin/{pattern}"))
    if not programs:
        raise Failure("no program ran")
    errors = []
    for program in programs:
        try:
            outcome = runner.run([str(program)], MOST_PROGRAM_SECONDS)
            require(outcome, r"(?m)^(passed)$", "it did not reach its end")
        except Failure as failure:
            errors.append(f"{program.name}: {failure}")
    if errors:
        raise Failure(f"{len(errors)} of the programs failed, first {errors[0]}")
    return f"{len(programs)} programs"


def sanitize(tool: str, runner: Runner) -> str:
    command = [find_sanitizer(), "--tool", tool, "--error-exitcode", "99"]
    if tool == "memcheck":
        command += ["--report-api-errors", "no"]  # Tests make calls fail on purpose.
    command += [f"{runner.package}/bin/rukh-test", "--gtest_filter=*Example*:*Quick*:Dot.Loses*"]
    outcome = runner.run(command)
    summary = require(outcome, r"SUMMARY: (0 errors|0 hazards)", "the summary is not clean")
    return f"{passed_tests(outcome)}, {summary}"


def matrix_flags(sweep: Sweep, package: Path, divisor: int) -> list[list[str]]:
    if not sweep.matrix:
        return [["--file", str(file)] for file in matrices_in(package / "matrices")]
    rows = max(sweep.rows // divisor, 1)
    sizes = {"rows": rows, "square": round(rows ** (1 / 2)), "cube": round(rows ** (1 / 3))}
    return [sweep.matrix.format(**sizes).split()]


def printed_rows(output: str) -> Iterator[Row]:
    """From the printed tables, since a sweep that is cut short writes no JSON."""
    lines = [line.split() for line in output.splitlines()]
    for names, values in zip(lines, lines[1:], strict=False):
        if "verified" in names and len(values) == len(names):
            yield dict(zip(names, values, strict=True))


def check_own_functions(table: Table, runner: Runner) -> str:
    errors = []
    verified: list[Row] = []
    for sweeps, more, found in (
        (VERIFIED_SWEEPS, "-v 1 -i 1", verified),
        (PEER_SWEEPS, "--compare peer -i 10", table.peer_rows),
        (UNCOMPARED_SWEEPS, "-i 3", table.uncompared_rows),
    ):
        for template, rows in sweeps:
            flags = template.format(rows=max(rows // table.divisor, 1))
            outcome = runner.run_bench(f"--bench-std --bench-x {flags} {more}".split())
            printed = list(printed_rows(outcome.output))
            found += printed
            if outcome.error or not printed:
                errors.append(f"{flags}: {outcome.error or 'no case ran'}")
    if errors:
        raise Failure(f"{len(errors)} of the sweeps failed, first {errors[0]}")
    timed = len(table.peer_rows) + len(table.uncompared_rows)
    return f"{len(verified)} cases verified, {timed} timed"


def fill_table(table: Table, runner: Runner) -> str:
    errors = []
    for sweep in SWEEPS:
        flags = f"-f {sweep.function} {LAYOUTS[sweep.function, sweep.layout]} {sweep.flags}"
        flags += " --compare vendor -i 1 --bench-std --bench-x -r s h"
        labels = {"layout": sweep.layout, "source": "generated" if sweep.matrix else "real"}
        for matrix in matrix_flags(sweep, runner.package, table.divisor):
            outcome = runner.run_bench([*flags.split(), *matrix], MOST_SWEEP_SECONDS)
            table.rows += [row | labels for row in printed_rows(outcome.output)]
            if outcome.error:
                errors.append(f"{sweep.function} {shlex.join(matrix)}: {outcome.error}")
    if errors:
        raise Failure(f"{len(errors)} of the sweeps failed, first {errors[0]}")
    for function in sorted({sweep.function for sweep in SWEEPS}):
        if not any(row["function"] == function for row in compared(table.rows)):
            raise Failure(f"cuSPARSE supported no case of {function}")
    return f"{len(compared(table.rows))} of {len(table.rows)} cases compared"
