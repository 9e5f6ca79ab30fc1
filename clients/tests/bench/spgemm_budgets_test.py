"""The traffic of sparse products and sums on a GPU."""

from budgets import BudgetTest, stencil


class SpgemmBudgetsTest(BudgetTest):
    def test_a_product_costs_about_its_bytes(self):
        self.assert_within(
            f"-f csrgemm {stencil(12)}", sectors=600_000, active_lanes=28, launches=5
        )
        self.assertIn("spgemm.hash_tables", self.output)

    def test_doubles_with_wide_indices_and_an_addend(self):
        self.assert_within(f"-f csrgemm {stencil(6)} -r d --indextype d --beta 2", sectors=120_000)

    def test_no_warp_is_left_with_a_hub(self):
        self.assert_within("-f csrgemm --power-law 4 -m 1000", longest_warp=400, active_lanes=24)

    def test_a_hub_that_outgrows_many_tables_is_shared_among_blocks(self):
        side = 13_000
        entries = [f"1 {i}" for i in range(1, side + 1)] + [f"2 {side}"]
        header = f"%%MatrixMarket matrix coordinate pattern general\n{side} {side} {len(entries)}"
        (self.folder / "hub.mtx").write_text("\n".join([header, *entries, ""]))
        self.assert_within("-f csrgemm --file hub.mtx", longest_warp=400)

    def test_short_rows_share_a_warp(self):
        self.assert_within("-f csrgemm --diag_l -1 --diag_u 1 -m 4096 -k 4096", requests=25_000)

    def test_sorting_b_costs_more_than_finding_it_sorted(self):
        flags = f"-f csrgemm {stencil(5)}"
        sorted_, unsorted = (self.count(f"{flags} --storage {mode}") for mode in (0, 1))
        self.assertLess(sorted_["sectors"], 0.75 * unsorted["sectors"])

    def test_a_sum_reads_whole_sectors(self):
        self.assert_within(f"-f csrgeam {stencil(12)} --beta 1", sectors=100_000, launches=3)

    def test_neighbouring_lanes_share_a_block(self):
        self.assert_within(f"-f bsrgeam {stencil(8)} --beta 1", sectors=100_000)
        flags = f"-f bsrgemm {stencil(8)} --blockdim 4"
        self.assert_within(flags, sectors=700_000, active_lanes=30)

    def test_a_hub_of_blocks_is_cut_into_parts(self):
        hub = self.write_hub(3000)
        self.assert_within(f"-f bsrgeam {hub} --beta 1", longest_warp=500)
        self.assert_within(f"-f bsrgemm {hub}", longest_warp=2200)
