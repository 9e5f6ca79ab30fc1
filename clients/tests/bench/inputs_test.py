"""What the bench is given: a back end, matrices, and bad flags."""

import gzip
import os
import struct
import unittest

from support import MATRIX_MARKET, OWN_FUNCTIONS, BenchTest

BUILD_BACKEND = os.environ.get("RUKH_BUILD_BACKEND", "")


class InputsTest(BenchTest):
    @unittest.skipUnless(BUILD_BACKEND, "needs the build's back end, which CTest names")
    def test_memory_follows_the_backend_flag(self) -> None:
        # Anything that still followed the variable would fail.
        row = self.table("--backend cpu -v 1", RUKH_BACKEND="nonsense")
        self.assertEqual(row["verified"], "yes")
        missing = "hip" if BUILD_BACKEND == "cuda" else "cuda"
        self.assert_refused(f"-f sddmm --backend {missing}", f"no {missing} back end")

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
            "--hb a.dat": b"Title\n2 1 1 0\nPRA 2 3 3\n(4I1) (3I1)\n1234\n121\n",
            "--mtx a.txt": MATRIX_MARKET,
            "--smtx a.smtx": b"2, 3, 3\n0 2 3\n0 2 1\n",
            "--rocalution a.csr": b"#rocALUTION binary csr file\n" + arrays,
        }
        for flags, content in files.items():
            (self.folder / flags.split()[1]).write_bytes(content)
            self.assert_columns(f"{flags} --dimx 5 --dimy 5", M=2, N=3, nnz_A=3, **{"import": "a"})

    def test_edge_list_and_npz_under_any_name(self) -> None:
        (self.folder / "a.dat").write_bytes(b"0 1\n4 2\n")
        self.assert_columns("--edges a.dat", M=5, N=5, nnz_A=2)
        self.assert_refused("-f sddmm --npz a.dat", "a.dat: the file is not a zip archive")

    def test_matrices_folder(self) -> None:
        (self.folder / "store").mkdir()
        (self.folder / "store/a.mtx").write_bytes(MATRIX_MARKET)
        self.assert_columns("--file a.mtx --matrices-dir store", nnz_A=3)
        row = self.table("--file a.mtx", ROCSPARSE_CLIENTS_MATRICES_DIR="store")
        self.assertEqual(row["nnz_A"], "3")

    def test_bad_input_gets_one_line(self) -> None:
        (self.folder / "bad.mtx").write_bytes(MATRIX_MARKET.replace(b"2 2 3", b"7 2 3"))
        self.assert_refused("-f gemm3m", "'gemm3m' is not available; choose one with -f: addmm, ")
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
            "--format 8": "--format",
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
