"""The traffic of gspmm and gsddmm on a GPU."""

from budgets import GRAPH, SDDMM, SPMM, BudgetTest

COPY = "-f gspmm --op copy_lhs"
HEADS = "--op mul --scalar 1 --heads 8 -n 8"


class GraphBudgets(BudgetTest):
    def test_gspmm_is_near_spmm(self):
        spmm = self.count(f"{SPMM} -n 64 {GRAPH}")["requests"]
        self.assert_within(f"{COPY} -n 64 {GRAPH}", requests=1.3 * spmm, launches=2)
        self.assert_within(f"{COPY} --reduce max -n 64 {GRAPH}", requests=2 * spmm)
        self.assert_within(f"-f gspmm {HEADS} {GRAPH}", requests=2 * spmm)

    def test_gsddmm_is_near_sddmm(self):
        sddmm = self.count(f"{SDDMM} -k 64 {GRAPH}")["requests"]
        self.assert_within(f"-f gsddmm --op add -n 64 {GRAPH}", requests=3 * sddmm, launches=1)

    def test_16_bit_features_take_whole_chunks(self):
        self.assert_within(f"{COPY} --reduce mean -r h -n 64 {GRAPH}", requests=25_000)
        self.assert_within(f"-f gsddmm --op add -r b -n 64 {GRAPH}", requests=42_000)

    def test_one_feature_keeps_the_lanes_busy(self):
        self.assert_within(f"{COPY} -n 1 {GRAPH}", requests=7_000, active_lanes=20, longest_warp=30)
        self.assert_within(f"-f gsddmm --op add -n 1 {GRAPH}", requests=8_500, longest_warp=20)

    def test_hubs_are_shared_out(self):
        hubs = "-m 2 -k 16000 --density 1 --format 2"
        self.assert_within(f"{COPY} -n 16 {hubs}", longest_warp=160)

    def test_gradients_of_a_maximum_take_chunks(self):
        self.assert_within(f"-f gspmm_backward --reduce max {HEADS} {GRAPH}", requests=170_000)
