"""The budget of SpGEMM on a real graph, whose file is in the folder RUKH_SHARED_DIR."""

import os
import shlex
import unittest
from pathlib import Path

from budgets import BudgetTest

CORA = Path(os.environ["RUKH_SHARED_DIR"]) / "matrices/cora.mtx.gz"


@unittest.skipUnless(CORA.is_file(), f"{CORA} is missing")
class SpgemmOnCoraTest(BudgetTest):
    def test_no_warp_is_left_with_a_hub(self):
        self.assert_within(f"-f csrgemm --file {shlex.quote(str(CORA))}", longest_warp=4000)
