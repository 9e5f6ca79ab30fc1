"""The traffic of one sweep of the GPU's iterative routines."""

from budgets import GRAPH, BudgetTest, stencil


class IterativeBudgets(BudgetTest):
    def test_a_jacobi_sweep_gives_a_row_several_lanes(self):
        self.assert_within(f"-f csritsv --nmaxiter 1 {stencil(16)}", launches=5, sectors=70_000)

    def test_a_jacobi_sweep_gives_a_hub_a_warp(self):
        flags = "-f csritsv --nmaxiter 1 --power-law 16 -m 8000 --uplo U"
        self.assert_within(flags, longest_warp=300)

    def test_a_sweep_of_the_factors_gives_each_entry_a_thread(self):
        flags = "-f csritilu0 --nmaxiter 1"
        self.assert_within(f"{flags} {stencil(10)}", sectors=850_000, longest_warp=250)
        self.assert_within(f"{flags} {GRAPH}", longest_warp=800)
