"""The traffic of conversions on a GPU."""

from budgets import BudgetTest, stencil

FROM_DENSE = "-f dense_to_sparse_csr"


class ConvertBudgetsTest(BudgetTest):
    def test_a_sparse_matrix_in_either_order_is_read_about_once(self):
        for order in (0, 1):
            flags = f"{FROM_DENSE} --power-law 16 -m 1024 --order {order}"
            self.assert_within(flags, sectors=200_000)

    def test_a_full_matrix_is_written_in_runs(self):
        full = f"{FROM_DENSE} -m 256 -n 256 --density 0.9"
        self.assert_within(f"{full} --order 0", sectors=40_000)
        self.assert_within(f"{full} --order 1", sectors=70_000)

    def test_narrow_rows_share_a_warp(self):
        flags = f"{FROM_DENSE} -m 4096 -n 4 --density 0.5 --order 0 -r h"
        self.assert_within(flags, requests=6000)

    def test_copies_are_coalesced(self):
        self.assert_within(f"-f sparse_to_sparse {stencil(12)} --formatB 0", sectors=65_000)

    def test_hyb_is_transposed_in_tiles_and_no_thread_walks_a_row(self):
        self.assert_within(f"-f hyb2csr {stencil(8)}", sectors=19_000)
        self.assert_within("-f hyb2csr -m 2 -n 4000 --density 0.5", longest_warp=50)
        self.assert_within(f"-f csr2hyb {self.write_hub(3000)}", longest_warp=150)

    def test_blocks_are_moved_whole(self):
        self.assert_within(f"-f gebsr2gebsc {stencil(8)} --col-blockdimA 3", sectors=24_000)

    def test_a_hub_is_pruned_by_a_whole_warp(self):
        flags = f"-f prune_csr2csr {self.write_hub(3000)} --threshold 0.5"
        self.assert_within(flags, longest_warp=550, active_lanes=26)
