"""What the end-to-end tests of rocsparse-bench share. RUKH_BENCH names the program."""

import json
import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

BENCH = Path(os.environ["RUKH_BENCH"]).resolve()
MATRIX_MARKET = b"%%MatrixMarket matrix coordinate real general\n2 3 3\n1 1 1\n1 3 2\n2 2 3\n"
OWN_FUNCTIONS = ("elementwise", "dot", "matmul", "addmm", "addmm_backward")
ATTENTION_FUNCTIONS = ("attention", "attention_backward")
GRAPH_FUNCTIONS = (
    "gsddmm",
    "gspmm",
    "gspmm_backward",
    "edge_softmax",
    "edge_softmax_backward",
    *ATTENTION_FUNCTIONS,
)


class BenchTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_bench(self, flags: str, **environment: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [BENCH, *shlex.split(flags)],
            cwd=self.folder,
            env=os.environ | environment,
            capture_output=True,
            errors="replace",
            timeout=120,
            check=False,
        )

    def table(self, flags: str, **environment: str) -> dict[str, str]:
        done = self.run_bench(f"-f sddmm {flags}", **environment)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        names, values = done.stdout.splitlines()[-2:]
        return dict(zip(names.split(), values.split(), strict=True))

    def assert_columns(self, flags: str, **expected: object) -> None:
        with self.subTest(flags):
            row = self.table(f"-v 1 -i 1 {flags}")
            for name, value in {"verified": "yes", **expected}.items():
                self.assertEqual(row[name], str(value), name)

    def assert_refused(self, flags: str, cause: str) -> None:
        with self.subTest(flags):
            done = self.run_bench(flags)
            self.assertEqual(done.returncode, 1)
            self.assertEqual(len(done.stderr.splitlines()), 1, done.stderr)
            self.assertIn(cause, done.stderr)

    def sweep(self, flags: str) -> Any:
        function = "" if flags.startswith("-f ") else "-f sddmm"
        done = self.run_bench(f"{function} -i 1 {flags}")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return json.loads((self.folder / "a.json").read_text(encoding="utf-8"))

    def json_row(self, flags: str) -> dict[str, str]:
        return raw_columns(self.sweep(f"{flags} --bench-x -k 4")["results"][0])


def raw_columns(result: Any) -> dict[str, str]:
    timing = result["timing"]
    return dict(zip(timing["raw_legend"].split(), timing["raw_data"].split(), strict=True))
