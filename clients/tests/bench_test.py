"""End-to-end tests of rocsparse-bench. Usage: bench_test.py PATH_TO_BENCH [unittest options]."""

import gzip
import itertools
import json
import os
import re
import shlex
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

UPSTREAM_COLUMNS = (
    "format transA transB M N K nnz_A alpha beta algorithm "
    "GFlop/s GB/s msec iter verified function import ctype itype jtype"
)
MATRIX_MARKET = b"%%MatrixMarket matrix coordinate real general\n2 3 3\n1 1 1\n1 3 2\n2 2 3\n"
OWN_FUNCTIONS = ("elementwise", "dot", "matmul", "addmm", "addmm_backward")
ATTENTION_FUNCTIONS = ("attention", "attention_backward")
GRAPH_FUNCTIONS = (
    "gsddmm",
    "gspmm",
    "gspmm_backward",
    "edge_softmax",
    "edge_softmax_backward",
    *ATTENTION_FUNCTIONS,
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
WRONG_PRODUCTS = os.environ.get("RUKH_WRONG_PRODUCTS", "")
BUILD_BACKEND = os.environ.get("RUKH_BUILD_BACKEND", "")


class BenchTest(unittest.TestCase):
    bench: Path

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_bench(self, flags: str, **environment: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [self.bench, *shlex.split(flags)],
            cwd=self.folder,
            env=os.environ | environment,
            capture_output=True,
            errors="replace",
            timeout=120,
            check=False,
        )

    def table(self, flags: str, **environment: str) -> dict[str, str]:
        done = self.run_bench(f"-f sddmm {flags}", **environment)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        names, values = done.stdout.splitlines()[-2:]
        return dict(zip(names.split(), values.split(), strict=True))

    def assert_columns(self, flags: str, **expected: object) -> None:
        with self.subTest(flags):
            row = self.table(f"-v 1 -i 1 {flags}")
            for name, value in {"verified": "yes", **expected}.items():
                self.assertEqual(row[name], str(value), name)

    def assert_refused(self, flags: str, cause: str) -> None:
        with self.subTest(flags):
            done = self.run_bench(flags)
            self.assertEqual(done.returncode, 1)
            self.assertEqual(len(done.stderr.splitlines()), 1, done.stderr)
            self.assertIn(cause, done.stderr)

    def sweep(self, flags: str) -> Any:
        function = "" if flags.startswith("-f ") else "-f sddmm"
        done = self.run_bench(f"{function} -i 1 {flags}")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return json.loads((self.folder / "a.json").read_text(encoding="utf-8"))

    def json_row(self, flags: str) -> dict[str, str]:
        return raw_columns(self.sweep(f"{flags} --bench-x -k 4")["results"][0])

    def test_defaults_and_columns_are_upstreams(self) -> None:
        row = self.table("")
        self.assertEqual(" ".join(row), UPSTREAM_COLUMNS + " prep_msec caller")
        for timed in ("GFlop/s", "GB/s", "msec", "prep_msec"):
            self.assertRegex(row.pop(timed), r"^\d+\.\d\d$")
        self.assertEqual(
            " ".join(row.values()),
            "coo NT NT 128 128 128 327 1.00 0.00 default 10 no sddmm random f32_r i32 i32 keep",
        )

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
            wanted = f"{names} {UPSTREAM_COLUMNS.split('nnz_A ')[1]} prep_msec caller"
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
        self.assert_columns("-f csrmv --dimx 4 --dimy 3 --matrix_type 1", nnz_A=41)
        self.assert_columns("-f spmv --diag_l -1 --diag_u 3 --matrix_type 3 --uplo U", nnz_A=253)
        self.assert_columns("-f spmm -m 0 -n 0 -k 0", nnz_A=0)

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

    def test_density_and_expected_calls(self) -> None:
        flags = "-m 200 -k 200 -n 200 --density .1 --expected-calls 1000000000"
        self.assert_columns(f"-f csrmm {flags}", nnz_A=4000)
        self.assert_refused("-f csrmm --density 1.5", "--density")
        self.assert_refused("-f csrmm --expected-calls 0", "--expected-calls")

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
            check_matrix_gebsr"""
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
            "csrgemm --compare peer": "takes --compare none",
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

    def test_each_own_function_has_its_peer(self) -> None:
        peers = {
            "elementwise": "copy",
            "dot": "copy",
            "matmul": "cblas",
            "matmul -r h": "none",
            "addmm --bias 1": "spmm",
            "addmm_backward --batch_count 2": "parts",
            "addmm_backward --bias 1": "none",
            "addmm_backward --batch_count 2 --batch_count_A 1": "none",
            "addmm_backward --batch_count 2 --batch_count_B 1": "none",
            "gsddmm --op dot": "sddmm",
            "gsddmm --op dot --heads 2": "none",
            "gsddmm --op mul --scalar 1": "none",
            "gspmm --op mul --scalar 1 --transposeA T": "spmm",
            "gspmm --op mul --scalar 1 --reduce max": "none",
            "gspmm --op mul": "none",
            "attention": "parts",
            "csrmm -m 20 -n 9": "cblas",
            "csrmm -m 20 -n 9 --transposeA T --orderB 0": "cblas",
            "csrmm_batched -m 20 -n 9 --batch_count 2 --transposeB T --orderC 0": "cblas",
            "csrmm -r h": "none",
            "attention --score additive": "none",
        }
        for flags, peer in peers.items():
            with self.subTest(flags):
                row = self.json_row(f"-f {flags} -v 1 --backend cpu --compare peer")
                self.assertTrue(" ".join(row).endswith("caller peer rukh_usec peer_usec speedup"))
                self.assertEqual(row["peer"], peer)
                if peer != "none":
                    ratio = float(row["peer_usec"]) / float(row["rukh_usec"])
                    self.assertAlmostEqual(float(row["speedup"]), ratio)

    def test_the_backward_pass_and_its_parts_take_turns(self) -> None:
        done = self.run_bench("-f addmm_backward -i 1 --compare peer", ROCSPARSE_LAYER="1")
        traced = [re.split(r"\W", line)[0] for line in done.stderr.splitlines()]
        parts = ["rocsparse_sddmm", "rocsparse_spmm", "rukh_elementwise"]
        calls = [name for name in traced if name in (*parts, "rukh_addmm_backward")]
        rounds = 11 * (3 * ["rukh_addmm_backward"] + 3 * parts)
        self.assertEqual(calls[-len(rounds) :], rounds)

    def test_other_problem_flags(self) -> None:
        self.assert_columns("--format 2 --indextype m", itype="i64", jtype="i32")
        self.assert_columns("-r c --transposeA T --transposeB C --order 0", transA="T", transB="CT")
        self.assert_columns(
            "--sddmm_alg 1 --storage 1 --backend cpu --threads 1", algorithm="dense"
        )
        self.assert_columns("-k 3 --sizek=010 -z 7 --uplo U --blockdim 4 --denseld 9", K=10)
        self.assert_columns("-m 0 -n 0 -k 0", nnz_A=0)

    @unittest.skipUnless(BUILD_BACKEND, "needs the build's back end, which CTest names")
    def test_memory_follows_the_backend_flag(self) -> None:
        # Anything that still followed the variable would fail.
        row = self.table("--backend cpu -v 1", RUKH_BACKEND="nonsense")
        self.assertEqual(row["verified"], "yes")
        missing = "hip" if BUILD_BACKEND == "cuda" else "cuda"
        self.assert_refused(f"-f sddmm --backend {missing}", f"no {missing} back end")

    def test_a_sweep_changes_backends_and_describes_the_first(self) -> None:
        usual = self.run_bench("-f sddmm").stdout.split("Back end ")[1].split(":")[0]
        for first, second in ((usual, "cpu"), ("cpu", usual)):
            report = self.sweep(f"-v 1 --bench-x --backend {first} {second} {first}")
            rows = [raw_columns(result) for result in report["results"]]
            self.assertEqual([row["verified"] for row in rows], ["yes"] * 3)
            lanes = ["0"] if first == "cpu" else ["32", "64"]
            self.assertIn(report["config gpu"]["wavefront size"], lanes)

    def test_comparing_needs_cuda(self) -> None:
        self.assert_refused("-f sddmm --compare vendor --backend cpu", "--compare vendor needs")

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

    @unittest.skipUnless(WRONG_PRODUCTS, "needs the faulty library that CTest names")
    def test_a_wrong_result_fails(self) -> None:
        faulty = {"LD_PRELOAD": WRONG_PRODUCTS, "ASAN_OPTIONS": "verify_asan_link_order=0"}
        self.assertEqual(self.table("-v 0", **faulty)["verified"], "no")
        for flags in ("", "--caller per-call", "-f csrmm", "-f csrmv", "--bench-x -k 4 8"):
            with self.subTest(flags):
                done = self.run_bench(f"-f sddmm -v 1 {flags}", **faulty)
                self.assertEqual(done.returncode, 1)
                self.assertIn("wrong result", done.stderr)
        results = json.loads((self.folder / "a.json").read_text(encoding="utf-8"))["results"]
        self.assertEqual([raw_columns(result)["verified"] for result in results], ["no", "no"])
        for function in OWN_FUNCTIONS:
            with self.subTest(function):
                done = self.run_bench(f"-f {function} -v 1 -i 1 --compare peer", **faulty)
                self.assertEqual(done.returncode, 1)
                self.assertIn("wrong result", done.stderr)
                self.assertEqual("the peer's" in done.stderr, function == "addmm_backward")
        for function in (*GRAPH_FUNCTIONS, "csrgeam", "csrsort", "gather"):
            with self.subTest(function):
                done = self.run_bench(f"-f {function} -v 1 -i 1", **faulty)
                self.assertEqual(done.returncode, 1)
                self.assertIn("wrong result", done.stderr)
        done = self.run_bench("-f attention -v 1 -i 1 --compare peer", **faulty)
        self.assertIn("the peer's", done.stderr)

    def test_generators(self) -> None:
        self.assert_columns("-m 10 -n 20", nnz_A=50)
        self.assert_columns("-m 2000 -n 30 -k 4", nnz_A=60)
        self.assert_columns("--dimx 4 --dimy 3", M=12, N=12, nnz_A=70)
        self.assert_columns("--dimx 2 --dimy 2 --dimz 2", M=8, nnz_A=64)
        self.assert_columns("-m 9 -n 9 --diag_l -1 --diag_u 1", nnz_A=25)
        self.assert_columns("-m 9 -n 9 --diag_ll -2 --diag_l -1 --diag_u 1 --diag_uu 2", nnz_A=39)
        self.assert_columns("--power-law 5 -m 300 -k 4", M=300, N=300, nnz_A=1500)

    def test_files(self) -> None:
        arrays = struct.pack("=10i3d", 10602, 2, 3, 3, 0, 2, 3, 0, 2, 1, 1, 2, 3)
        files = {
            "--file a.mtx": MATRIX_MARKET,
            "--file a.mtx.gz": gzip.compress(MATRIX_MARKET),
            "--mtx a.txt": MATRIX_MARKET,
            "--smtx a.smtx": b"2, 3, 3\n0 2 3\n0 2 1\n",
            "--rocalution a.csr": b"#rocALUTION binary csr file\n" + arrays,
        }
        for flags, content in files.items():
            (self.folder / flags.split()[1]).write_bytes(content)
            self.assert_columns(f"{flags} --dimx 5 --dimy 5", M=2, N=3, nnz_A=3, **{"import": "a"})

    def test_matrices_folder(self) -> None:
        (self.folder / "store").mkdir()
        (self.folder / "store/a.mtx").write_bytes(MATRIX_MARKET)
        self.assert_columns("--file a.mtx --matrices-dir store", nnz_A=3)
        row = self.table("--file a.mtx", ROCSPARSE_CLIENTS_MATRICES_DIR="store")
        self.assertEqual(row["nnz_A"], "3")

    def test_bad_input_gets_one_line(self) -> None:
        (self.folder / "bad.mtx").write_bytes(MATRIX_MARKET.replace(b"2 2 3", b"7 2 3"))
        self.assert_refused("-f hybmv", "'hybmv' is not available; choose one with -f: addmm, ")
        causes = {
            "--file bad.mtx": "bad.mtx:5: the row index '7' is outside 1 to 2",
            "--file 'two\nlines.mtx'": "cannot open",
            "--file ''": "cannot open",
            "--bsmtx a.bsmtx": "this format is not read",
            "--colour red": "unknown flag '--colour'",
            "-k": "--sizek",
            "-k 8 16": "--bench-x",
            "-k -1": "'-1' is not an integer from 0",
            "-k 1e3": "'1e3' is not an integer",
            "-i 0": "'0' is not an integer from 1",
            "--alpha nan": "not a finite number",
            "-r q": "'q' is not one of s|d|c|z|h|b|i|l",
            "-d 99": "no device 99",
            "--format 7": "--format",
            "--blockdim 0": "--blockdim",
            "--format 6 --blockdim 2000000000": "GiB of memory",
            "-f spmm --spmm_alg 10": "--spmm_alg",
            "-f csrmm --spmm_alg 2": "alg",
            "-f csrmm -n 100000000000000": "GiB of memory",
            "-f csrmv --matrix_type 1 -m 9": "square",
            "--dimx 4": "--dimy",
            "--diag_l 1 --diag_u 2": "must increase",
            "--batch_count_A 2 --batch_count_C 3": "batch",
            "-m 100000000000000": "GiB of memory",
            "-k 100000000000000 --indextype d": "GiB of memory",
            "--compare peer": "sddmm takes --compare vendor",
            "-f dot --compare peer --caller per-call": "--caller must be keep",
            "-f elementwise --op pow": "add|sub|mul|div",
            "-f matmul -r i": "not_implemented",
            "-f addmm -r i": "not_implemented",
            "-r l": "status",
            "-f matmul --batch_count_A 2 --batch_count_B 3": "shapes",
        }
        for function in OWN_FUNCTIONS:
            causes[f"-f {function} -n 9000000000000000000"] = "dense operands"
        for flags, cause in causes.items():
            self.assert_refused(f"-f sddmm {flags}", cause)

    def test_help_has_examples(self) -> None:
        done = self.run_bench("--help")
        self.assertEqual(done.returncode, 0)
        self.assertIn("rocsparse-bench -f sddmm --power-law", done.stdout)

    def test_sweep_runs_every_combination_with_x_fastest(self) -> None:
        report = self.sweep("--alpha -1 2 --bench-x -k 4 8 16 -r s d --bench-n 3")
        keys = ["date", "rocSPARSE version", "cmdline", "config gpu", "xargs", "yargs", "results"]
        self.assertEqual(list(report), keys)
        self.assertIn("wavefront size", report["config gpu"])
        self.assertEqual(report["xargs"], ["4", "8", "16"])
        self.assertEqual(
            report["yargs"], ["alpha=-1,r=s", "alpha=2,r=s", "alpha=-1,r=d", "alpha=2,r=d"]
        )
        rows = [raw_columns(result) for result in report["results"]]
        self.assertEqual([row["K"] for row in rows], ["4", "8", "16"] * 4)
        self.assertEqual([row["alpha"] for row in rows[::3]], ["-1", "2", "-1", "2"])
        for result in report["results"]:
            median, low, high = result["timing"]["time"]
            self.assertIsInstance(median, str)
            self.assertTrue(0 < float(low) <= float(median) <= float(high))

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

    def test_sweep_output_flags(self) -> None:
        done = self.run_bench(
            "-f sddmm --bench-x -k 4 8 --bench-std --bench-no-rawdata --bench-o b.json"
        )
        self.assertEqual(done.stdout.count("GFlop/s"), 2)
        self.assertEqual(os.listdir(self.folder), ["b.json"])
        report = json.loads((self.folder / "b.json").read_text(encoding="utf-8"))
        self.assertEqual(report["yargs"], [""])
        self.assertEqual(list(report["results"][0]["timing"]), ["time", "flops", "bandwidth"])

    def test_awkward_file_names_stay_text(self) -> None:
        name = os.fsdecode(b'it\'s "a" \\ \xff.mtx')
        (self.folder / name).write_bytes(MATRIX_MARKET)
        result = self.sweep(f"--file {shlex.quote(name)} --bench-x -k 4")["results"][0]
        self.assertIn('it\'s "a" \\ \ufffd.mtx', shlex.split(result["cmdline"]))
        self.assertEqual(raw_columns(result)["import"], 'it\'s_"a"_\\_\ufffd')

    def test_a_failed_sweep_leaves_the_old_file(self) -> None:
        (self.folder / "a.json").write_text("old")
        (self.folder / "a.mtx").write_bytes(MATRIX_MARKET)
        causes = {
            "--bench-x --file a.mtx missing.mtx": "missing.mtx: cannot open",
            "--bench-x -k 4 many": "'many' is not an integer",
            "--bench-x -k 4 8 --sizek 2": "--sizek: At Most 1",
            "--bench-x": "needs one --bench-x",
            "--bench-o a.json -k 4": "needs one --bench-x",
            "--bench-x -k 4 --bench-n 0": "--bench-n",
            "--bench-x -k 4 --bench-o nowhere/a.json": "cannot write 'nowhere/a.json'",
            "--bench-x -k 4 --bench-o .": "Is a directory",
        }
        for flags, cause in causes.items():
            self.assert_refused(f"-f sddmm {flags}", cause)
        self.assertEqual((self.folder / "a.json").read_text(), "old")
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.json", "a.mtx"])


def raw_columns(result: Any) -> dict[str, str]:
    timing = result["timing"]
    return dict(zip(timing["raw_legend"].split(), timing["raw_data"].split(), strict=True))


if __name__ == "__main__":
    BenchTest.bench = Path(sys.argv.pop(1)).resolve()
    unittest.main()
