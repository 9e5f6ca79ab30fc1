"""The traffic that attention and the edge softmax may have on a GPU."""

from budgets import GRAPH, SDDMM, SPMM, BudgetTest

HEADS = "--heads 8 -n 8"
SMALL = "--power-law 16 -m 500 --format 2"
MANY_ROWS = "--power-law 16 -m 20000 --format 2"


class AttentionBudgetsTest(BudgetTest):
    def star(self, leaves):
        """Flags for a graph in which one row has all the entries, and the others are empty."""
        lines = ["%%MatrixMarket matrix coordinate pattern general", f"{leaves} {leaves} {leaves}"]
        lines += [f"1 {leaf + 1}" for leaf in range(leaves)]
        (self.folder / "star.mtx").write_text("\n".join(lines) + "\n")
        return "--file star.mtx --format 2"

    def test_attention_costs_little_more_than_sddmm_and_spmm(self):
        parts = [self.count(f"{SDDMM} {GRAPH} -k 64"), self.count(f"{SPMM} {GRAPH} -n 64")]
        budget = {name: 1.3 * sum(part[name] for part in parts) for name in ("requests", "sectors")}
        self.assert_within(f"-f attention {GRAPH} {HEADS}", launches=2, **budget)

    def test_other_heads_and_types(self):
        for flags, requests, sectors in (
            (f"{SMALL} {HEADS} -r h", 8_900, 103_000),
            (f"{SMALL} {HEADS} -r d", 28_600, 440_000),
            (f"{SMALL} --heads 1 -n 8", 4_800, 27_500),
        ):
            self.assert_within(f"-f attention {flags}", requests=requests, sectors=sectors)

    def test_the_cost_of_a_wide_head_is_linear_in_its_width(self):
        graph = "--power-law 16 -m 100 --format 2 --heads 1"
        for flags, requests_per_feature, sectors_per_feature in (
            ("attention", 66, 690),
            ("attention --score additive", 95, 1030),
            ("attention_backward", 208, 1910),
        ):
            for width in (256, 1024):
                self.assert_within(
                    f"-f {flags} {graph} -n {width}",
                    requests=requests_per_feature * width,
                    sectors=sectors_per_feature * width,
                )

    def test_the_backward_pass_is_two_walks(self):
        self.assert_within(
            f"-f attention_backward {GRAPH} {HEADS}",
            launches=4,
            requests=166_000,
            sectors=2_000_000,
        )
        # The weight's gradient is a sum over the columns, which takes two more launches.
        self.assert_within(
            f"-f attention_backward {SMALL} {HEADS} --score additive --bias 1 --dropout 0.5",
            launches=6,
            requests=61_000,
        )

    def test_the_edge_softmax_keeps_its_lanes_busy(self):
        for flags, requests, sectors in (
            (f"edge_softmax {MANY_ROWS} --heads 1", 44_000, 196_000),
            (f"edge_softmax_backward {MANY_ROWS} --heads 1", 56_000, 255_000),
            (f"edge_softmax {GRAPH} --heads 8", 38_000, 139_000),
        ):
            self.assert_within(
                f"-f {flags}", launches=2, active_lanes=20, requests=requests, sectors=sectors
            )

    def test_a_hub_and_empty_rows_are_shared_among_warps(self):
        self.assert_within(f"-f attention {self.star(4000)} {HEADS}", longest_warp=160)
        self.assert_within(f"-f edge_softmax {self.star(50_000)} --heads 1", longest_warp=48)
