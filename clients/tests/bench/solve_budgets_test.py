"""The traffic of the GPU's triangular solves and incomplete factorisations."""

from budgets import GRAPH, BudgetTest, stencil


class SolveBudgets(BudgetTest):
    def test_a_solve_takes_few_launches_however_many_levels_it_has(self):
        self.assert_within(f"-f csrsv {stencil(36)}", launches=4, active_lanes=20)

    def test_a_chain_shares_its_warps(self):
        self.assert_within("-f csrsv --dimx 20000 --dimy 1", requests=11_000, active_lanes=25)

    def test_a_hub_is_shared_by_warps(self):
        self.assert_within("-f csrsv -r d --power-law 16 -m 8000 --uplo U", longest_warp=150)

    def test_right_hand_sides_lie_side_by_side(self):
        flags = f"-f csrsm -n 64 --transposeB T {stencil(10)}"
        self.assert_within(flags, requests=220_000, sectors=800_000)

    def test_a_factorisation_gives_each_row_a_warp(self):
        flags = f"-f csrilu0 {stencil(20)}"
        self.assert_within(flags, launches=4, longest_warp=12_000, sectors=1_100_000)
        self.assert_within(f"-f csric0 {stencil(10)}", launches=4, longest_warp=100)

    def test_a_solve_by_blocks_reads_whole_sectors_in_both_directions(self):
        flags = f"-f bsrsv {stencil(8)} --expand 4 --blockdim 4"
        for direction in (0, 1):
            budget = {"launches": 2, "requests": 17_000, "sectors": 29_000, "active_lanes": 22}
            self.assert_within(f"{flags} --direction {direction}", **budget)
        self.assert_within(f"{flags} --transposeA T", requests=22_000, sectors=34_000)

    def test_a_warp_shares_a_hub_of_blocks(self):
        flags = "--power-law 8 -m 1500 --expand 2 --blockdim 2"
        self.assert_within(f"-f bsrsv {flags} --uplo U", longest_warp=200)
        self.assert_within(f"-f bsrilu0 {flags}", longest_warp=11_000, active_lanes=17)

    def test_blocks_move_less_than_the_same_matrix_in_csr(self):
        flags = f"{stencil(4)} --expand 4 --blockdim 4 -n 8"
        for routine in ("sv", "sm", "ilu0", "ic0"):
            with self.subTest(routine):
                blocks, rows = (self.count(f"-f {kind}sr{routine} {flags}") for kind in "bc")
                self.assertLess(blocks["sectors"], 0.7 * rows["sectors"])

    def test_ldl_costs_little_more_than_cholesky(self):
        flags = f"-f spildlt0 {stencil(8)}"
        self.assert_within(flags, launches=3, requests=27_500, sectors=52_000, longest_warp=70)

    def test_counts_do_not_depend_on_who_waits(self):
        flags = f"-f csrsv {GRAPH}"
        forward = self.count(flags, RUKH_SIMT_ORDER="forward")
        self.assertEqual(self.count(flags, RUKH_SIMT_ORDER="reverse"), forward)
