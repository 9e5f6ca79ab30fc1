"""The traffic of f16 and bf16 products in blocks, which take the GPU's matrix units."""

from budgets import SDDMM, SPMM, BudgetTest

SCATTERED = "--blockdim 16 --power-law 2 -m 256"
# It has 132 rows of up to three blocks, which is enough for tiles as high as a block.
BAND = "--format 6 --blockdim 32 --dimx 4224 --dimy 1"


class MatrixUnitBudgets(BudgetTest):
    def test_spmm_reads_the_blocks_in_place(self):
        flags = f"{SPMM} -n 64 -r h --format 6 {SCATTERED}"
        self.assert_within(flags, launches=1, requests=1_700, sectors=19_000, active_lanes=30)

    def test_a_transpose_indexes_blocks_and_packs_nothing(self):
        flags = f"-f spmm -n 64 -r b --format 5 --transposeA T {SCATTERED}"
        self.assert_within(flags, launches=5, requests=2_000, sectors=20_000)

    def test_the_rows_of_a_block_share_the_dense_operand(self):
        self.assert_within(f"{SPMM} -n 64 -r b {BAND}", sectors=100_000)
        self.assert_within(f"{SDDMM} -k 64 -r h {BAND}", launches=1, sectors=140_000)
