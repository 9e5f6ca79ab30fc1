"""The traffic of the GPU's banded solves. Each problem has 65,536 unknowns."""

from budgets import BudgetTest


class BandedBudgets(BudgetTest):
    def test_one_long_system_is_shared_by_all_warps(self):
        flags = "-f gtsv -m 65536 -n 1"
        self.assert_within(flags, launches=5, sectors=100_000, longest_warp=25, active_lanes=20)

    def test_short_systems_share_a_warp(self):
        flags = "-f gtsv_no_pivot_strided_batch -m 8 --batch_count 8192"
        self.assert_within(flags, launches=1, sectors=90_000, active_lanes=28)

    def test_many_interleaved_systems_are_read_as_they_lie(self):
        for function, sectors in (("gtsv", 100_000), ("gpsv", 150_000)):
            flags = f"-f {function}_interleaved_batch -m 64 --batch_count 1024"
            self.assert_within(flags, launches=1, sectors=sectors, active_lanes=32)

    def test_few_interleaved_systems_still_use_whole_sectors(self):
        flags = "-f gtsv_interleaved_batch -m 512 --batch_count 128"
        self.assert_within(flags, launches=5, sectors=140_000, longest_warp=25)
