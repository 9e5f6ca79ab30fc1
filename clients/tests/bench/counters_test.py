"""--counters, and the traffic that the GPU kernels may have. Counts are exact and repeat."""

from budgets import GRAPH, SDDMM, SPMM, BudgetTest, stencil
from support import BenchTest

FIGURES = ("launches", "requests", "sectors", "shared_requests", "bank_conflicts")

STENCIL = stencil(12)

# The most launches, requests and sectors, the fewest active lanes, and the longest warp.
BUDGETS = {
    f"{SDDMM} {GRAPH} -k 64": (1, 45_000, 530_000, 28, 26),
    f"{SDDMM} {GRAPH} -k 64 -r h": (1, 24_000, 270_000, 29, 26),
    f"{SDDMM} {STENCIL} -k 32": (1, 31_000, 320_000, 29, 26),
    f"-f sddmm {GRAPH} -k 64": (2, 54_000, 560_000, 28, 26),
    f"{SPMM} {GRAPH} -n 64": (2, 46_000, 470_000, 27, 28),
    f"{SPMM} {GRAPH} -n 64 -r h": (2, 27_000, 260_000, 24, 32),
    # A plan that is not trusted adds two launches for its check, and an idle scatter.
    f"{SPMM} {GRAPH} -n 64 --transposeA T": (5, 55_000, 500_000, 27, 28),
    f"{SPMM} {GRAPH} -n 64 --transposeA T --expected-calls 2": (2, 49_000, 500_000, 27, 28),
    f"{SPMM} {STENCIL} -n 32": (2, 29_000, 270_000, 25, 23),
    # A plan for many calls holds the starts of the tiles.
    f"{SPMM} {GRAPH} -n 64 --expected-calls 100": (2, 46_000, 410_000, 28, 28),
    f"-f spmm {GRAPH} -n 64": (3, 58_000, 600_000, 27, 30),
}


class CountersTest(BudgetTest):
    def test_sddmm_and_spmm_keep_their_budgets(self):
        names = ("launches", "requests", "sectors", "active_lanes", "longest_warp")
        for flags, budget in BUDGETS.items():
            self.assert_within(flags, **dict(zip(names, budget, strict=True)))

    def test_a_sum_of_two_arrays_has_the_traffic_that_arithmetic_gives(self):
        counts = self.count("-f elementwise -m 64 -n 1024")
        moved = 3 * 64 * 1024 * 4
        wanted = {"launches": 1, "requests": moved // 512, "sectors": moved // 32}
        wanted |= {"active_lanes": 32, "longest_warp": 3}
        self.assertEqual({name: counts[name] for name in wanted}, wanted)

    def test_the_totals_are_those_of_the_kernels_and_each_has_a_row(self):
        counts = self.count("-f spmm --power-law 8 -m 300 -n 16 --caller per-call-unplanned")
        kernels = counts["kernels"]
        for name in FIGURES:
            self.assertEqual(counts[name], sum(kernel[name] for kernel in kernels), name)
        self.assertEqual(counts["longest_warp"], max(kernel["longest_warp"] for kernel in kernels))
        lanes = sum(kernel["active_lanes"] * kernel["requests"] for kernel in kernels)
        self.assertAlmostEqual(counts["active_lanes"], lanes / counts["requests"])
        for kernel in [*kernels, counts | {"name": "total"}]:
            (row,) = (row for row in self.output.splitlines() if row.endswith(kernel["name"]))
            self.assertEqual(row.split()[:3], [str(kernel[name]) for name in FIGURES[:3]])
        (sort,) = (kernel for kernel in kernels if kernel["name"] == "sort")
        self.assertEqual((sort["launches"], sort["requests"]), (1, 0))

    def test_one_compute_is_counted_whatever_else_is_set(self):
        for flags in (f"{SPMM} --power-law 8 -m 300", "-f csrilu0 --dimx 9 --dimy 9"):
            counts = self.count(flags)
            self.assertGreater(counts["requests"], 0)
            self.assertEqual(self.count(f"{flags} -i 7", RUKH_SIMT_ORDER="reverse"), counts)
            self.assertEqual(self.count(flags, RUKH_SIMT_STRICT="1"), counts)
            self.assertEqual(self.count(flags, RUKH_SIMT_MULTIPROCESSORS="2"), counts)

    def test_a_file_that_cannot_be_written_is_named(self):
        self.assert_refused("-f sddmm --backend simt --counters no/such.json", "no/such.json")


class CountersRefusalTest(BenchTest):
    def test_only_one_case_on_simt_is_counted(self):
        self.assert_refused("-f sddmm --backend cpu --counters a", "only the simt back end counts")
        self.assert_refused("-f sddmm --counters a --bench-x -k 1 2", "not a sweep")
        self.assert_refused("-f dot --counters a --compare peer", "cannot go with --compare")
        self.assertEqual(list(self.folder.iterdir()), [])
