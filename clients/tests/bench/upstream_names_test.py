"""Each of upstream's names for -f verifies, and times the routine that it stands for."""

from support import BenchTest, raw_columns

# These time the routine of their name in the chosen precision.
TYPED = """axpyi doti gthr gthrz roti sctr bsrxmv hybmv gebsrmv gemvi gebsrmm gemmi bsrgeam csrgeam
    bsric0 bsrilu0 csric0 csrilu0 gtsv gtsv_no_pivot gtsv_no_pivot_strided_batch
    gtsv_interleaved_batch gpsv_interleaved_batch csr2csc gebsr2gebsc csr2ell csr2hyb csr2bsr
    csr2gebsr ell2csr hyb2csr dense2csr dense2csc dense2coo csr2dense csc2dense coo2dense bsr2csr
    gebsr2csr gebsr2gebsr csr2csr_compress bsrpad_value prune_dense2csr prune_csr2csr
    prune_dense2csr_by_percentage prune_csr2csr_by_percentage nnz csrcolor check_matrix_csr
    check_matrix_csc check_matrix_coo check_matrix_gebsr check_matrix_gebsc check_matrix_ell"""
UNTYPED = """sddmm csr2coo coo2csr csrsort cscsort inverse_permutation sparse_to_sparse extract
    check_matrix_hyb"""
NAMES_OF_ROUTINE = {
    **{f"d{name}": name for name in TYPED.split()},
    **{name: name for name in UNTYPED.split()},
    "spmv": "csrmv cscmv coomv coomv_aos ellmv bsrmv",
    "spmm": """csrmm cscmm coomm bsrmm bellmm csrmm_batched cscmm_batched coomm_batched
        bellmm_batched""",
    "spsv": "csrsv coosv",
    "spsm": "csrsm coosm",
    "spitsv": "spitsv_csr",
    "spgemm": "csrgemm bsrgemm",
    "sparse_to_dense": "sparse_to_dense_coo sparse_to_dense_csr sparse_to_dense_csc",
    "dense_to_sparse": "dense_to_sparse_coo dense_to_sparse_csr dense_to_sparse_csc",
    "zdotci": "dotci",
    "dcsrmv": "csrmv_managed",
    "dbsrsv_solve": "bsrsv",
    "dbsrsm_solve": "bsrsm",
    "dcsritsv_solve": "csritsv",
    "dcsritilu0_compute": "csritilu0",
    "dcsrgemm_numeric": "csrgemm_reuse",
    "coosort_by_row": "coosort",
    "create_identity_permutation": "identity",
}


def last_routine(trace: str) -> str:
    calls = [line.partition(",")[0] for line in trace.splitlines()]
    untimed = ("kernel", "rocsparse_get_", "rocsparse_destroy_", "rukh_")
    return [call for call in calls if call and not call.startswith(untimed)][-1]


class UpstreamNamesTest(BenchTest):
    def test_each_name_verifies_and_times_its_routine(self) -> None:
        sizes = "-m 10 -n 7 -k 9 -z 5 --batch_count 2 -i 1 -v 1"
        for routine, names in NAMES_OF_ROUTINE.items():
            for name in names.split():
                with self.subTest(name):
                    precision = "z" if name == "dotci" else "d"
                    done = self.run_bench(f"-f {name} -r {precision} {sizes}", ROCSPARSE_LAYER="1")
                    self.assertEqual(done.returncode, 0, done.stderr[-300:])
                    self.assertIn(" yes ", done.stdout.splitlines()[-1])
                    self.assertEqual(last_routine(done.stderr), f"rocsparse_{routine}")

    def test_counts_permutations_and_reuse_take_every_type_base_and_size(self) -> None:
        functions = """nnz identity inverse_permutation csrmv_managed csrgemm_reuse
            check_matrix_gebsc check_matrix_gebsr"""
        flags = """-m 20 -n 30 -k 9 --alpha .5 --beta 2 -r s z --indexbaseA 1 --direction 1
            --storage 1 --transposeA C --row-blockdimA 3"""
        for more in (flags, "-m 0 -n 0 -k 0", ""):
            with self.subTest(more):
                report = self.sweep(f"-f {functions} {more} --bench-x -v 1")
                rows = [raw_columns(result) for result in report["results"]]
                self.assertEqual({row["function"] for row in rows}, set(functions.split()))
                self.assertEqual({row["verified"] for row in rows}, {"yes"})
        for function in functions.split():
            self.assert_refused(f"-f {function} --indextype d", "32-bit indices")
        self.assert_refused("-f identity -n 2147483648", "sizes of 32 bits")

    def test_their_flags(self) -> None:
        band = "-m 9 -n 9 -k 9 --diag_l -1 --diag_u 1"
        self.assert_columns(f"-f csrgemm_reuse {band} --beta 1", nnz_C=41, terms=71)
        self.assert_columns("-f nnz --direction 1", direction="column")
        self.assert_columns("-f inverse_permutation -n 1000", N=1000)
        self.assert_columns("-f csr2csc --action 1", action="symbolic")
        for function in ("check_matrix_gebsr", "check_matrix_gebsc"):
            full = f"-f {function} -m 6 -n 4 --density 1"
            self.assert_columns(f"{full} --row-blockdimA 3 --col-blockdimA 4", M=6, N=4, nnzb=2)

    def test_csritilu0_passes_on_its_algorithm(self) -> None:
        for algorithm in range(5):
            flags = f"-f csritilu0 -m 9 -i 1 -v 1 --itilu0_alg {algorithm}"
            done = self.run_bench(flags, ROCSPARSE_LAYER="1")
            self.assertEqual(done.returncode, 0, done.stderr[-300:])
            self.assertRegex(done.stderr, rf"rocsparse_scsritilu0_compute,{algorithm},")
