"""The bench's block solves, and the solves and factorisations that have descriptors."""

from support import BenchTest, raw_columns

GRID = "--dimx 5 --dimy 3"


class SolvesTest(BenchTest):
    def assert_all_verify(self, functions: str, flags: str) -> None:
        with self.subTest(flags):
            report = self.sweep(f"-f {functions} {flags} --bench-x -v 1")
            rows = [raw_columns(result) for result in report["results"]]
            self.assertEqual({row["function"] for row in rows}, set(functions.split()))
            self.assertEqual({row["verified"] for row in rows}, {"yes"})

    def test_all_verify(self) -> None:
        generic = "sptrsv sptrsm spilu0 spic0"
        every = f"bsrsv bsrsm bsrilu0 bsric0 spildlt0 {generic}"
        blocks = f"{GRID} -n 3 --blockdim 4 --direction 1 --indexbaseA 1 -r s z"
        self.assert_all_verify(every, f"{blocks} --transposeA C --transposeB T --uplo U")
        self.assert_all_verify(every, "-m 0 -n 0")
        self.assert_all_verify(generic, f"{blocks} --format 6 --indextype d --batch_count 3")

    def test_an_expanded_matrix_has_the_same_entries_in_both_formats(self) -> None:
        for function in ("csrsv", "bsrsv", "csrilu0", "bsrilu0"):
            self.assert_columns(f"-f {function} {GRID} --expand 3 --blockdim 3", M=45, nnz_A=819)

    def test_blocks_and_batches_have_columns(self) -> None:
        self.assert_columns(f"-f bsric0 {GRID} --blockdim 4", M=16, bdim_A=4, bdir_A="row")
        self.assert_columns(f"-f spildlt0 {GRID} --batch_count 3", M=15, batches=3)

    def test_what_they_lack_is_refused(self) -> None:
        self.assert_refused("-f bsrsv --indextype d", "32-bit indices")
        self.assert_refused("-f spildlt0 --format 6", "not CSR")
        self.assert_refused("-f csrsv --expand 2000000000", "memory")
