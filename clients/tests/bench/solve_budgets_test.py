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

    def test_counts_do_not_depend_on_who_waits(self):
        flags = f"-f csrsv {GRAPH}"
        forward = self.count(flags, RUKH_SIMT_ORDER="forward")
        self.assertEqual(self.count(flags, RUKH_SIMT_ORDER="reverse"), forward)
