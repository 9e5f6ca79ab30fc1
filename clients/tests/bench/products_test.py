"""SDDMM, SpMM and SpMV in the bench: upstream's columns, flags and counts."""

import re

from support import BenchTest

UPSTREAM_COLUMNS = (
    "format transA transB M N K nnz_A alpha beta algorithm "
    "GFlop/s GB/s msec iter verified function import ctype itype jtype"
)


class ProductsTest(BenchTest):
    def test_defaults_and_columns_are_upstreams(self) -> None:
        row = self.table("")
        self.assertEqual(" ".join(row), UPSTREAM_COLUMNS + " prep_msec caller kernels")
        for timed in ("GFlop/s", "GB/s", "msec", "prep_msec"):
            self.assertRegex(row.pop(timed), r"^\d+\.\d\d$")
        self.assertRegex(row.pop("kernels"), r"^sddmm\.\w+$")
        self.assertEqual(
            " ".join(row.values()),
            "coo NT NT 128 128 128 327 1.00 0.00 default 10 no sddmm random f32_r i32 i32 keep",
        )

    def test_kernels_are_those_of_one_compute_in_order(self) -> None:
        flags = "-f csrmm --backend cpu --transposeA T --orderB 0 --orderC 0 -n 8"
        product = "spmm.merge_path"
        self.assert_columns(flags, kernels=product)
        self.assert_columns(f"{flags} --caller per-call", kernels=product)
        unplanned = self.json_row(f"{flags} --caller no-buffer")
        self.assertEqual(unplanned["kernels"], f"{product}+row_index.counting_sort")
        self.assert_columns("-f csrmm -m 0 -n 0 -k 0", kernels="-")

    def test_the_cpu_has_its_own_forms_of_two_portable_routines(self) -> None:
        self.assert_columns("-f csr2csc --backend cpu", kernels="convert+convert.counting_sort")
        self.assert_columns("-f csrgemm --backend cpu", kernels="spgemm+spgemm.gustavson")

    def test_columns_have_equal_width(self) -> None:
        names, values = self.run_bench("-f sddmm").stdout.splitlines()[-2:]
        self.assertEqual(names[:39], "format       transA       transB       ")
        self.assertEqual(values[:39], "coo          NT           NT           ")

    def test_every_precision_format_and_caller_verifies(self) -> None:
        types = ["f32_r", "f64_r", "f32_c", "f64_c", "f16_r", "bf16_r"]
        for letter, name in zip("sdczhb", types, strict=True):
            self.assert_columns(f"-r {letter} --alpha -2 --beta .5", ctype=name, alpha="-2.00")
        for number, name in enumerate(["coo", "coo_aos", "csr", "csc", "ell"]):
            self.assert_columns(f"--format {number} --indexbaseA 1 -m 40", format=name, M=40)
        for number, name in ((5, "bell"), (6, "bsr")):
            self.assert_columns(f"--format {number} --blockdim 3 -m 40 -k 8", format=name, M=42)
        for function in ("sddmm", "spmm", "spmv --spmv_alg 9"):
            self.assert_columns(
                f"-f {function} --format 7 --slice-size 3 -m 40", format="sell", M=40
            )
        for function in ("sddmm", "spmm --transposeA T", "spmv"):
            for caller in ("keep", "per-call", "per-call-unplanned", "no-buffer"):
                self.assert_columns(f"-f {function} --caller {caller} --beta 1", caller=caller)

    def test_products_have_upstreams_columns(self) -> None:
        leading = {
            "csrmm": "M N K nnz_A",
            "csrmv": "transA M N nnz_A",
            "bsrmv": "transA M N nnz_A bdim_A bdir_A",
            "spmm": "format transA transB M N K nnz_A",
            "spmv": "format transA M N nnz_A",
        }
        for function, names in leading.items():
            wanted = f"{names} {UPSTREAM_COLUMNS.split('nnz_A ')[1]} prep_msec caller kernels"
            self.assertEqual(" ".join(self.table(f"-f {function}")), wanted)

    def test_a_products_name_sets_its_format(self) -> None:
        formats = {
            "csr": "csrmv csrmm csrmm_batched",
            "csc": "cscmv cscmm cscmm_batched",
            "coo": "coomv coomm coomm_batched",
            "coo_aos": "coomv_aos",
            "ell": "ellmv",
            "bsr": "bsrmv bsrmm",
            "bell": "bellmm bellmm_batched",
        }
        for name, functions in formats.items():
            for function in functions.split():
                # Each format has an algorithm that the others refuse, but CSC and COO-AoS.
                spmm = {"csr": 1, "csc": 1, "coo": 2, "bell": 7, "bsr": 8}.get(name, 0)
                spmv = {"csr": 2, "csc": 2, "coo": 1, "coo_aos": 1, "ell": 4, "bsr": 6}.get(name, 0)
                flags = f"-f {function} --format 4 --spmm_alg {spmm} --spmv_alg {spmv}"
                self.assert_columns(f"{flags} -m 20 -n 6 -k 10", function=function, M=20, N=6)

    def test_other_product_flags(self) -> None:
        for letter in "sdczhb":
            self.assert_columns(f"-f spmm -r {letter} --transposeA C --beta 2 -n 5", transA="CT")
        self.assert_columns("-f spmm --format 2 --spmm_alg 9", algorithm="csr_merge_path")
        self.assert_columns("-f spmm --orderB 0 --transposeB T -k 9 --indexbaseA 1", K=9)
        self.assert_columns("-f bsrmv --blockdim 5 --direction 1", M=130, bdim_A=5, bdir_A="column")
        blocks = "--row-blockdimA 3 --col-blockdimA 5 -m 10 -n 11 -k 12"
        self.assert_columns(f"-f gebsrmv {blocks}", M=12, N=15, rbdim_A=3, cbdim_A=5)
        self.assert_columns(f"-f gebsrmm {blocks} --direction 1", M=12, K=15, bdir_A="column")
        self.assert_columns("-f csrmv --dimx 4 --dimy 3 --matrix_type 1", nnz_A=41)
        self.assert_columns("-f spmv --diag_l -1 --diag_u 3 --matrix_type 3 --uplo U", nnz_A=253)
        self.assert_columns("-f spmm -m 0 -n 0 -k 0", nnz_A=0)

    def test_density_and_expected_calls(self) -> None:
        flags = "-m 200 -k 200 -n 200 --density .1 --expected-calls 1000000000"
        self.assert_columns(f"-f csrmm {flags}", nnz_A=4000)
        self.assert_refused("-f csrmm --density 1.5", "--density")
        self.assert_refused("-f csrmm --expected-calls 0", "--expected-calls")

    def test_other_problem_flags(self) -> None:
        self.assert_columns("--format 2 --indextype m", itype="i64", jtype="i32")
        self.assert_columns("-r c --transposeA T --transposeB C --order 0", transA="T", transB="CT")
        self.assert_columns(
            "--sddmm_alg 1 --storage 1 --backend cpu --threads 1", algorithm="dense"
        )
        self.assert_columns("-k 3 --sizek=010 -z 7 --uplo U --blockdim 4 --denseld 9", K=10)
        self.assert_columns("-m 0 -n 0 -k 0", nnz_A=0)

    def test_callers_make_the_calls_they_name(self) -> None:
        def calls(caller: str) -> list[int]:
            done = self.run_bench(f"-f sddmm -i 3 --caller {caller}", ROCSPARSE_LAYER="1")
            traced = [re.split(r"\W", line)[0] for line in done.stderr.splitlines()]
            stages = ("rocsparse_sddmm_buffer_size", "rocsparse_sddmm")
            return [traced.count(stage) for stage in stages]

        self.assertEqual(calls("keep"), [1, 5])
        self.assertEqual(calls("per-call"), [6, 5])
        self.assertEqual(calls("per-call-unplanned"), [6, 5])
        self.assertEqual(calls("no-buffer"), [0, 5])
        self.assertEqual(self.json_row("--caller per-call-unplanned")["prep_msec"], "0")

    def test_rates_follow_upstreams_counts(self) -> None:
        nnz, k = 50, 8
        counts = {
            "--format 0": (nnz * 2 * k, 2 * nnz * 4 + nnz * 2 * k * 4),
            "--format 2 --indextype m": (nnz * 2 * k, 11 * 8 + nnz * 4 + nnz * 2 * k * 4),
            "--format 3 -r d --beta 1": (nnz * (2 * k + 2), (21 + nnz) * 4 + nnz * (2 * k + 1) * 8),
            "--batch_count 3 --batch_count_B 1 -v 1": (3 * nnz * 2 * k, 3 * nnz * (8 + 2 * k * 4)),
        }
        # SpMM's A is 10 x 8 with 20 entries. A grid of 2 x 2 is full, so it has 4 blocks.
        a, b, c = (11 + 20 + 20) * 4, 8 * 20 * 4, 10 * 20 * 4
        counts |= {
            "-f csrmm --batch_count 3": (800, a + b + c),
            "-f csrmm --beta 1 --transposeA T": (800 + 160, a + c + 2 * b),
            "-f csrmm_batched --batch_count_A 1": (128 * 800, a + 128 * (b + c)),
            "-f spmm --format 2 --batch_count_C 3 --batch_count_B 1": (3 * 800, b + 3 * (a + c)),
            "-f coomv --beta 1": (2 * nnz + 10, (3 * nnz + 20 + 2 * 10) * 4),
            "-f bsrmv --dimx 2 --dimy 2": (2 * 16, (3 + 4 + 16 + 4 + 4) * 4),
            "-f elementwise -r l": (200, 3 * 200 * 8),
            "-f elementwise --bias 1 --batch_count 2": (400, 2 * 2 * c + 20 * 4),
            "-f dot --batch_count 3": (3 * 400, 3 * (2 * c + 10 * 4)),
            "-f matmul --beta 1 --transposeA T": (200 * (2 * k + 1), 80 * 4 + b + 2 * c),
            "-f addmm --format 2 --bias 1": (800 + 200, a + b + c + 20 * 4),
            "-f addmm --format 2 --beta 0": (800, a + b + c),
            "-f addmm_backward --format 2": (2 * 800 + 200, a + 20 * 4 + 2 * (b + c)),
            "-f attention --format 2": (2 * 800, a - 20 * 4 + 2 * (b + c)),
            "-f attention_backward --format 2 --bias 1": (5 * 800, a + 30 * 4 + 4 * (b + c)),
            "-f csr2csc": (0, (11 + 21 + 4 * nnz) * 4),
            "-f coosort": (0, 2 * 3 * nnz * 4),
            "-f csrgemm --dimx 2 --dimy 2": (2 * 64, (3 * (5 + 2 * 16) + 5) * 4),
            "-f axpby -z 3 --beta 2": (6 + 10, (3 + 9 + 20) * 4),
        }
        for flags, (flops, size) in counts.items():
            with self.subTest(flags):
                timing = self.sweep(f"{flags} -m 10 -n 20 --bench-x -k {k}")["results"][0]["timing"]
                msec = float(timing["time"][0])
                self.assertAlmostEqual(float(timing["flops"][0]) * msec * 1e6, flops, places=6)
                self.assertAlmostEqual(float(timing["bandwidth"][0]) * msec * 1e6, size, places=6)
