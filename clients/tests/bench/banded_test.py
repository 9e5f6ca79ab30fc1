"""The flags and the peer of the banded and the iterative routines."""

from support import BenchTest


class BandedTest(BenchTest):
    def test_lapack_solves_the_same_systems(self) -> None:
        for letter in "sdcz":
            flags = f"-m 30 -r {letter} --backend cpu --compare peer"
            self.assert_columns(f"-f gtsv -n 5 {flags}", N=5, peer="lapack")
            batch = "-f gtsv_no_pivot_strided_batch --batch_count 3"
            self.assert_columns(f"{batch} {flags}", batch_count=3, peer="lapack")

    def test_interleaved_systems_take_every_algorithm(self) -> None:
        for number in range(4):
            flags = f"-f gtsv_interleaved_batch -m 5 --gtsv_interleaved_alg {number}"
            self.assert_columns(flags, M=5, batch_count=128)
        self.assert_refused("-f gpsv_interleaved_batch -m 2", "m is 2")

    def test_the_sweeps_are_set(self) -> None:
        for function in ("csritsv", "spitsv_csr", "csritilu0"):
            self.assert_columns(f"-f {function} -m 20 --nmaxiter 3 --nfreeiter 1", nmaxiter=3)
