"""The traffic that SpMV and the typed products may have on a GPU."""

from budgets import GRAPH, BudgetTest, stencil

ELL = "-f spmv --dimx 30 --dimy 30 --dimz 30 --format 4"
BSR = "-f spmv --dimx 20 --dimy 20 --dimz 20 --format 6"
HUBS = "-f spmv --power-law 16 -m 4000"


class SpmvBudgetsTest(BudgetTest):
    def test_ell_and_bsr_are_read_in_place(self):
        self.assert_within(ELL, launches=1, sectors=380_000, active_lanes=30)
        self.assert_within(f"{BSR} --blockdim 4", launches=2, requests=35_000, sectors=190_000)
        self.assert_within(f"{BSR} --blockdim 4 --direction 1", launches=2, sectors=260_000)
        self.assert_within(f"{BSR} --blockdim 3 -r d", launches=2, sectors=390_000)

    def test_a_hub_is_shared_out(self):
        self.assert_within(f"{HUBS} --format 2", launches=2, longest_warp=40)
        self.assert_within(f"{HUBS} --format 6", launches=2, longest_warp=230)
        self.assert_within(f"{HUBS} --format 7", launches=2, longest_warp=230)

    def test_csr_keeps_its_budgets_and_a_plan_lowers_them(self):
        self.assert_within(f"-f spmv {GRAPH}", sectors=54_000, active_lanes=26)
        self.assert_within(f"-f spmv {GRAPH} -r h", sectors=49_000)
        self.assert_within(f"-f spmv {stencil(20)}", sectors=235_000, bank_conflicts=300)
        self.assert_within(f"-f spmv {stencil(20)} --expected-calls 100", sectors=150_000)

    def test_the_typed_products_are_as_lean_as_the_generic_ones(self):
        for typed, generic in (("csrmm -n 64", "spmm -n 64"), ("csrmv", "spmv")):
            limit = 1.3 * self.count(f"-f {generic} {GRAPH}")["sectors"]
            self.assert_within(f"-f {typed} {GRAPH} --caller typed", sectors=limit)

    def test_hyb_and_masked_blocks_are_read_in_place(self):
        self.assert_within(f"-f hybmv {stencil(8)}", launches=3, sectors=7500)
        self.assert_within(f"-f bsrxmv {stencil(8)} --blockdim 4", launches=1, sectors=7200)
        hub = self.write_hub(3000)
        self.assert_within(f"-f hybmv {hub}", longest_warp=50)
        self.assert_within(f"-f bsrxmv {hub} --blockdim 4", longest_warp=1250, active_lanes=27)

    def test_gemvi_reads_only_its_columns_and_shares_out_a_long_x(self):
        self.assert_within("-f gemvi -m 2048 -n 512 -z 128", sectors=54_000)
        self.assert_within("-f gemvi -m 8 -n 20000 -z 10000", longest_warp=40)
