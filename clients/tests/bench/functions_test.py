"""The bench's other functions: each verifies, and takes its own flags."""

import itertools

from support import (
    ATTENTION_FUNCTIONS,
    GRAPH_FUNCTIONS,
    MATRIX_MARKET,
    OWN_FUNCTIONS,
    BenchTest,
    raw_columns,
)

SPARSE_PRODUCTS = ("csrgemm", "sparse_addmm", "sparse_addmm_backward")
BARE_ARRAY_FUNCTIONS = ("csrgeam", "csr2csc", "coo2csr", "csr2coo", "coosort", "csrsort", "cscsort")
MATRIX_CONVERSIONS = (
    "sparse_to_sparse",
    "extract",
    "check_spmat",
    *(f"sparse_to_dense_{name}" for name in ("coo", "csr", "csc")),
    *(f"dense_to_sparse_{name}" for name in ("coo", "csr", "csc")),
)
VECTOR_FUNCTIONS = ("axpby", "gather", "scatter", "rot", "spvv")


class FunctionsTest(BenchTest):
    def test_own_functions_verify_in_every_type(self) -> None:
        for function in OWN_FUNCTIONS:
            types = {"s": "f32_r", "d": "f64_r", "c": "f32_c", "z": "f64_c"}
            types |= {"h": "f16_r", "b": "bf16_r"}
            if function in ("elementwise", "dot"):
                types |= {"i": "i32_r", "l": "i64_r"}
            flags = f"-f {function} -m 20 -n 9 -k 30 --alpha -2 --beta .3"
            for letter, name in types.items():
                self.assert_columns(f"{flags} -r {letter} --compare peer", ctype=name, M=20, N=9)
            self.assert_columns(f"{flags} --caller per-call --batch_count 3", batches=3)
            self.assert_columns(f"-f {function} -m 0 -n 0 -k 0 --compare peer", M=0)

    def test_own_functions_flags(self) -> None:
        for op in ("add", "sub", "mul", "div"):
            self.assert_columns(f"-f elementwise --op {op} --bias 1", op=op, bias=1)
        for a, b in itertools.product("NTC", repeat=2):
            flags = f"--transposeA {a} --transposeB {b} --batch_count 2 --batch_count_B 1"
            self.assert_columns(f"-f matmul -r c -m 5 -n 6 -k 7 --compare peer {flags}", K=7)
        for function, number in itertools.product(("addmm", "addmm_backward"), range(7)):
            flags = f"-f {function} --format {number} --dimx 4 --dimy 3 -n 5 --compare peer"
            self.assert_columns(flags, K=12, beta="1.00")
        self.assert_columns("-f addmm_backward --alpha 0 --beta 0 --compare peer", beta="0.00")

    def test_graph_functions_verify_in_every_type_and_format(self) -> None:
        types = {"s": "f32_r", "d": "f64_r", "h": "f16_r", "b": "bf16_r"}
        for function in GRAPH_FUNCTIONS:
            flags = f"-f {function} -m 20 -n 9 -k 30 --heads 2 --op mul"
            width = 1 if "softmax" in function else 9
            for number, (letter, name) in enumerate(types.items()):
                more = f"-r {letter} --format {number} --storage 1"
                self.assert_columns(f"{flags} {more}", ctype=name, M=20, N=width, K=30, heads=2)
            more = "--caller per-call --transposeA T --indextype m --indexbaseA 1 --reduce max"
            self.assert_columns(f"{flags} {more}", transA="NT" if function == "gsddmm" else "T")
            self.assert_columns(f"-f {function} -m 0 -n 0 -k 0", M=0)
            self.assert_refused(f"-f {function} --heads 9000000000000000000", "dense operands")
            self.assert_refused(f"-f {function} --format 4", "format")
            self.assert_refused(f"-f {function} -r c", "f32_c")

    def test_graph_functions_flags(self) -> None:
        ops = ("add", "sub", "mul", "div", "copy_lhs", "copy_rhs")
        reducers = ("sum", "mean", "max", "min", "max_or_zero", "min_or_zero")
        for op, reduce in zip(ops, reducers, strict=True):
            flags = f"-n 5 --op {op} --reduce {reduce} --scalar 1"
            self.assert_columns(f"-f gsddmm {flags}", op=op, scalar=1)
            for function in ("gspmm", "gspmm_backward"):
                self.assert_columns(f"-f {function} {flags}", op=op, reduce=reduce, scalar=1)
        self.assert_columns("-f gsddmm --op dot --heads 3 -n 5", op="dot", heads=3)
        self.assert_refused("-f gsddmm --op dot --scalar 1", "same last axis")
        self.assert_refused("-f gspmm --op dot", "op is dot")
        self.assert_refused("-f elementwise --op dot", "op is")

    def test_attention_flags(self) -> None:
        for function, score in itertools.product(ATTENTION_FUNCTIONS, ("dot", "additive")):
            flags = f"-f {function} -n 5 --score {score} --dropout .25 --bias 1 --alpha .5"
            self.assert_columns(flags, score=score, dropout="0.25", bias=1, alpha="0.50")
        for flags in ("--transposeA T -k 50", "-r h", "--dropout .5", "--alpha 2", "--bias 1"):
            self.assert_columns(f"-f attention --heads 2 -n 5 --compare peer {flags}", peer="parts")
        self.assert_refused("-f attention --dropout 1.5", "not a number from 0 to 1")
        self.assert_refused("-f attention --score cosine", "dot|additive")
        self.assert_refused("-f attention_backward --compare peer", "takes --compare none")

    def test_sparse_products_conversions_and_vectors_verify(self) -> None:
        generic = (*SPARSE_PRODUCTS, *MATRIX_CONVERSIONS, *VECTOR_FUNCTIONS)
        flags = "-m 20 -n 30 -k 9 -z 7 --alpha -2 --beta .5"
        for functions, more in (
            (generic + BARE_ARRAY_FUNCTIONS, f"{flags} -r s z --indexbaseA 1 --storage 1"),
            (generic + BARE_ARRAY_FUNCTIONS, "-m 0 -n 0 -k 0 -z 0"),
            (generic + BARE_ARRAY_FUNCTIONS, ""),
            (generic, f"{flags} -r d h --indextype m --order 0"),
        ):
            with self.subTest(more):
                report = self.sweep(f"-f {' '.join(functions)} {more} --bench-x -v 1")
                rows = [raw_columns(result) for result in report["results"]]
                self.assertEqual({row["function"] for row in rows}, set(functions))
                self.assertEqual({row["verified"] for row in rows}, {"yes"})

    def test_solves_and_typed_routines_verify(self) -> None:
        typed = "csrmv bsrmv coomv ellmv csrmm bsrmm csrsv csrsm"
        others = """csrsv coosv csrsm coosm csrilu0 csric0 axpyi doti dotci gthr gthrz sctr gemmi
            csr2ell ell2csr csr2bsr bsr2csr csr2csr_compress coo2dense csc2dense csr2dense dense2coo
            dense2csc dense2csr check_matrix_coo check_matrix_csc check_matrix_csr check_matrix_ell
            check_matrix_gebsr gebsrmv gebsrmm"""
        sizes = "-m 20 -n 30 -k 9 -z 7 --alpha .5 --beta 2 -r s z --indexbaseA 1"
        for functions, caller in ((typed, "typed"), (others, "keep")):
            for more in (f"{sizes} --transposeA C --uplo U --diag U", "-m 0 -n 0 -k 0 -z 0", ""):
                with self.subTest(more):
                    report = self.sweep(f"-f {functions} {more} --caller {caller} --bench-x -v 1")
                    rows = [raw_columns(result) for result in report["results"]]
                    self.assertEqual({row["function"] for row in rows}, set(functions.split()))
                    self.assertEqual({row["verified"] for row in rows}, {"yes"})
        self.assert_columns("-f roti -r d --beta 2", nnz=32)
        self.assert_columns("-f gemmi -m 3 -n 4 -k 5", M=4, N=3, K=5)
        for uplo, trans in itertools.product("LU", "NT"):
            flags = f"--dimx 5 --dimy 4 -n 3 --uplo {uplo} --transposeA {trans} --backend cpu"
            self.assert_columns(f"-f csrsm {flags} --compare peer", peer="loop", M=20, nrhs=3)
        self.assert_refused("-f cscmv --caller typed", "does not take --caller typed")
        self.assert_refused("-f csrilu0 -r h", "precisions s, d, c and z")

    def test_hyb_blocks_and_pruning_verify(self) -> None:
        functions = """csr2hyb hyb2csr check_matrix_hyb hybmv csr2gebsr gebsr2csr gebsr2gebsr
            gebsr2gebsc bsrpad_value bsrgeam bsrgemm bsrxmv gemvi v2_spmv spgeam spmat_scale
            prune_csr2csr prune_csr2csr_by_percentage prune_dense2csr
            prune_dense2csr_by_percentage"""
        flags = """-m 20 -n 30 -k 9 -z 7 --alpha .5 --beta 2 -r d --indexbaseA 1 --direction 1
            --blockdim 3 --col-blockdimA 3 --threshold .5 --percentage 40"""
        for more in (flags, "-m 0 -n 0 -k 0 -z 0"):
            with self.subTest(more):
                report = self.sweep(f"-f {functions} {more} --bench-x -v 1")
                rows = [raw_columns(result) for result in report["results"]]
                self.assertEqual({row["function"] for row in rows}, set(functions.split()))
                self.assertEqual({row["verified"] for row in rows}, {"yes"})

    def test_hyb_blocks_and_pruning_flags(self) -> None:
        band = "-m 9 -n 9 --diag_l -1 --diag_u 1"
        self.assert_columns(f"-f csr2hyb {band} --hybpart 1 --hybellwidth 2", nnz_ELL=18, nnz_COO=7)
        self.assert_columns(f"-f hyb2csr {band} --hybpart 2", nnz_ELL=27, nnz_COO=0)
        self.assert_columns(
            f"-f gebsr2gebsr {band} --row-blockdimB 10 --col-blockdimB 11", nnz_B=110
        )
        self.assert_columns("-f gebsr2gebsc --action 1", action="symbolic")
        self.assert_columns(f"-f prune_csr2csr {band} --threshold 1.5", nnz_C=9)
        self.assert_columns(f"-f prune_dense2csr_by_percentage {band} --percentage 50", nnz_C=25)
        self.assert_columns("-f v2_spmv --format 7 --transposeA T -r h", format="sell")
        self.assert_refused("-f prune_csr2csr -r c", "precisions s and d")
        self.assert_refused("-f hybmv --hybpart 1 --hybellwidth 100", "user_ell_width")
        self.assert_refused("-f gemvi -n 5 -z 6", "more entries than its size")
        self.assert_refused("-f bsrxmv --indextype d", "32-bit indices")

    def test_a_sparse_product_takes_the_matrix_or_its_transpose(self) -> None:
        (self.folder / "a.mtx").write_bytes(MATRIX_MARKET)
        # The square has five diagonals, and the addend three of those and two entries that wrap.
        band = "-m 9 -k 9 --diag_l -1 --diag_u 1"
        for function in SPARSE_PRODUCTS:
            self.assert_columns(f"-f {function} --file a.mtx --beta 0", N=2, K=3, nnz_C=2, terms=3)
            self.assert_columns(f"-f {function} {band} --beta 1", nnz_C=41, terms=71)
        for function in ("sparse_addmm", "sparse_addmm_backward"):
            flags = f"-f {function} --format 2 --batch_count 3"
            self.assert_columns(flags, format="csr", batches=3, beta="1.00")
        self.assert_columns("-f csrgeam --file a.mtx --beta 1", nnz_C=5)

    def test_conversion_flags(self) -> None:
        band = "-m 9 -n 9 --diag_l -1 --diag_u 2"
        self.assert_columns(f"-f sparse_to_sparse {band} --formatB 4", formatB="ell", nnz_B=27)
        self.assert_columns("-f sparse_to_sparse --format 3 --formatB 6 --blockdim 3", format="csc")
        self.assert_columns(f"-f extract {band}", formatB="coo", nnz_B=17)
        self.assert_columns(f"-f extract {band} --format 3 --uplo U --diag U", nnz_B=7)
        self.assert_columns("-f coosort --direction 1", direction="column")
        self.assert_columns("-f spvv -r c --transposeA C -z 100", nnz=100)

    def test_sparse_products_conversions_and_vectors_refuse_what_they_lack(self) -> None:
        causes = {
            "csrgemm --caller per-call": "takes --caller keep",
            "csrgemm --compare peer": "takes --compare vendor",
            "csrgeam --indextype d": "32-bit indices",
            "csrsort --indextype m": "32-bit indices",
            "csr2csc -r h": "this type",
            "sparse_addmm --format 4": "no result in the format ell",
            "sparse_to_sparse --formatB 5": "this format",
            "sparse_to_dense_csr -m 1 -n 9000000000000000000 --diag_l -1 --diag_u 1": "memory",
            "gather -m 5 -z 6": "more entries than its size",
            "gather -m 9000000000000000000": "dense operands",
        }
        for flags, cause in causes.items():
            self.assert_refused(f"-f {flags}", cause)
