"""What the tests of the GPU kernels' traffic share. Counts are exact and repeat."""

import json
import os
import unittest

from support import BenchTest

GRAPH = "--power-law 16 -m 2000 --format 2"
SDDMM = "-f sddmm --order 0 --transposeB T"
SPMM = "-f spmm --orderB 0 --orderC 0"


def stencil(side):
    return f"--dimx {side} --dimy {side} --dimz {side} --format 2"


@unittest.skipUnless(os.environ["RUKH_BUILD_COUNTS"] == "1", "this needs a simt build that counts")
class BudgetTest(BenchTest):
    def count(self, flags, **environment):
        """The counters of one compute, whose result the reference has verified."""
        done = self.run_bench(f"{flags} --backend simt --counters out.json -v 1", **environment)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.output = done.stdout
        return json.loads((self.folder / "out.json").read_text())

    def write_hub(self, side):
        """Writes a bidiagonal matrix whose first row is full, and gives the flag that reads it."""
        entries = [f"1 {col}" for col in range(1, side + 1)]
        entries += [f"{row} {col}" for row in range(2, side + 1) for col in (row - 1, row)]
        header = f"%%MatrixMarket matrix coordinate pattern general\n{side} {side} {len(entries)}"
        (self.folder / "hub.mtx").write_text("\n".join([header, *entries, ""]))
        return "--file hub.mtx"

    def assert_within(self, flags, **budget):
        """Each figure is a maximum, except for `active_lanes`, which is a minimum."""
        with self.subTest(flags):
            counts = self.count(flags)
            for name, limit in budget.items():
                within = self.assertGreaterEqual if name == "active_lanes" else self.assertLessEqual
                within(counts[name], limit, name)
