"""Tests of scripts/gpu-check, rehearsed on the CPU.

Usage: gpu_check_test.py CUDA_BUILD PATH_TO_MOCK [unittest options].
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "scripts/gpu-check"
MATRIX_MARKET = "%%MatrixMarket matrix coordinate pattern general\n2 3 3\n1 1\n1 3\n2 2\n"
PASSES = "echo '[  PASSED  ] 3 tests.'"
CLEAN = "echo '========= ERROR SUMMARY: 0 errors'"
# Drops the sanitizer's own flags and runs the program.
SANITIZER = f'while [ "${{1#/}}" = "$1" ]; do shift; done; "$@" && {CLEAN}'


class GpuCheckTest(unittest.TestCase):
    real_build: Path
    mock: Path

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        # A build of links, so that a package in the real one is left alone.
        for name in ("build", "matrices", "tools"):
            (self.folder / name).mkdir()
        for name in ("CMakeCache.txt", "bin"):
            (self.folder / "build" / name).symlink_to(self.real_build / name)
        (self.folder / "matrices/tiny.mtx").write_text(MATRIX_MARKET)
        self.package = self.folder / "build/gpu-check"
        self.write_program("tools/compute-sanitizer", SANITIZER)

    def write_program(self, name: str, body: str) -> None:
        (self.folder / name).write_text(f"#!/bin/sh\n{body}\n")
        (self.folder / name).chmod(0o755)

    def call(self, script: Path, flags: str, **more: str) -> subprocess.CompletedProcess[str]:
        environment = {
            "PATH": f"{self.folder}/tools:{os.environ['PATH']}",
            "ASAN_OPTIONS": "verify_asan_link_order=0",
            "OMP_NUM_THREADS": "1",
        }
        return subprocess.run(
            [sys.executable, script, *flags.split()],
            cwd=self.folder,
            env=os.environ | environment | more,
            capture_output=True,
            text=True,
            timeout=300,
            check=False,
        )

    def pack(self) -> subprocess.CompletedProcess[str]:
        return self.call(SCRIPT, "pack --build build --matrices matrices")

    def check(self, flags: str, rehearses: bool = True, **more: str) -> dict[str, list[str]]:
        """The report's lines by their first cell, of which the last with each one counts."""
        (self.folder / "mock.so").unlink(missing_ok=True)
        (self.folder / "mock.so").symlink_to(self.mock)
        flags += " --rehearse mock.so" if rehearses else ""
        done = self.call(self.package / "gpu-check", f"run --out out --shrink 5000 {flags}", **more)
        self.report = (self.folder / "out/report.md").read_text(encoding="utf-8")
        self.assertEqual(done.returncode, int("FAILED" in self.report), done.stderr)
        self.assertEqual("REHEARSAL" in self.report, rehearses)
        self.lines = [line[2:-2].split(" | ") for line in self.report.splitlines()]
        return {cells[0]: cells[1:] for cells in self.lines}

    def test_a_moved_package_passes_every_phase(self) -> None:
        self.assertEqual(self.pack().returncode, 0)
        self.package = self.package.rename(self.folder / "else where")
        libraries = {file.name.split(".")[0] for file in self.package.glob("lib/*")}
        self.assertLessEqual({"libhipsparse", "librocsparse", "libstdc++", "libgomp"}, libraries)
        self.assertFalse({"libc", "libm", "libcusparse", "libcublas", "libnvJitLink"} & libraries)

        phases = self.check("", GTEST_FILTER="*Example*:*/Crowded")
        sanitizers = ("memcheck", "racecheck", "synccheck")
        programs = ("tests", "stress", "hipified", "fortran")
        for name in ("device", *programs, *sanitizers, "own", "table"):
            self.assertEqual(phases[name][0], "passed", self.report)
            self.assertIn(f"{self.package}/bin/", (self.folder / f"out/{name}.log").read_text())
        sources = list(Path(__file__).parent.glob("hipified/*.c*"))
        self.assertEqual(phases["hipified"][2], f"{len(sources)} programs")

        for name in ("sddmm", "spmm", "spmm T", "spmv", "spmv T"):
            cases = [cells for cells in self.lines if cells[0] == name and len(cells) == 12]
            matrices = {re.sub(r"\dd$", "", cells[1]) for cells in cases}
            self.assertEqual(matrices, {"tiny", "power_law", "laplace"})
            ratios = [float(cells[7]) / float(cells[6]) for cells in cases]
            figures = f"{len(cases)} | {statistics.geometric_mean(ratios):.2f} | {min(ratios):.2f}"
            self.assertIn(f"| {name} | all | {figures}", self.report)

        peers = {cells[0]: cells[6] for cells in self.lines if len(cells) == 9}
        wanted = {"elementwise": "copy", "dot": "copy", "matmul": "none", "addmm": "spmm"}
        self.assertLessEqual((wanted | {"addmm_backward": "parts"}).items(), peers.items())

        uncompared = {cells[0] for cells in self.lines if len(cells) == 8}
        self.assertLessEqual({"csrgemm", "sparse_to_sparse", "csr2csc", "coosort"}, uncompared)

    def test_each_hipified_program_must_pass_and_the_rest_still_run(self) -> None:
        self.pack()
        faults = {"echo passed; exit 77": "exit status 77", "exit 0": "it did not reach its end"}
        for fault, remark in faults.items():
            self.write_program("build/gpu-check/bin/hipified-sddmm", fault)
            wanted = f"1 of the programs failed, first hipified-sddmm: {remark}"
            self.assertIn(wanted, self.check("--only hipified")["hipified"][2])
            self.assertIn("hipified-spmv", (self.folder / "out/hipified.log").read_text())

        for program in self.package.glob("bin/hipified-*"):
            program.unlink()
        self.assertIn("no program ran", self.check("--only hipified")["hipified"][2])

    def test_an_own_function_must_verify_and_the_rest_are_still_timed(self) -> None:
        self.pack()
        (self.package / "bin/rocsparse-bench").rename(self.package / "bin/real")
        for fault, remark in (("exit 1", "exit status 1"), ("exit 0", "no case ran")):
            bench = f'case "$*" in *"-f dot"*"-v 1"*) {fault};; esac; exec "${{0%/*}}/real" "$@"'
            self.write_program("build/gpu-check/bin/rocsparse-bench", bench)
            phases = self.check("--only own")
            self.assertRegex(phases["own"][2], f"^1 of the sweeps failed, first -f dot.*{remark}")
            self.assertIn("addmm_backward", phases)

    def test_a_disagreement_fails_and_is_left_out_of_the_mean(self) -> None:
        self.pack()
        phases = self.check("--only table", RUKH_MOCK_FAULT="nan")
        self.assertEqual(phases["table"][0], "FAILED")
        self.assertRegex(self.report, r"\| f32_r \| 32 \| row \|.*DISAGREES")
        self.assertEqual(re.findall(r"sddmm \| (f\d\d_r) ", self.report), ["f16_r"])

    def test_without_a_card_nothing_falls_back_to_the_cpu(self) -> None:
        self.pack()
        hidden = {"CUDA_VISIBLE_DEVICES": "", "RUKH_BACKEND": "cpu", "GTEST_FILTER": "*Example*"}
        phases = self.check("--only device tests hipified", rehearses=False, **hidden)
        for name in ("device", "tests", "hipified"):
            self.assertEqual(phases[name][0], "FAILED", name)

    def test_a_failing_phase_does_not_hide_the_next(self) -> None:
        self.pack()
        self.write_program("tools/compute-sanitizer", f"{PASSES}; {CLEAN}")
        remarks = {
            f"{PASSES}; exit 1": "exit status 1",
            "echo '[  PASSED  ] 0 tests.'": "no test ran",
        }
        for program, remark in remarks.items():
            with self.subTest(program):
                self.write_program("build/gpu-check/bin/rukh-test", program)
                phases = self.check("--only tests memcheck")
                self.assertIn(remark, phases["tests"][2])
                self.assertEqual(phases["memcheck"][0], "passed")

    def test_a_phase_that_hangs_is_stopped(self) -> None:
        self.pack()
        self.write_program("build/gpu-check/bin/rocsparse-bench", "sleep 1000")
        self.write_program("build/gpu-check/bin/rukh-test", PASSES)
        phases = self.check("--only device tests --seconds 7")
        self.assertIn("stopped after 1 s", phases["device"][2])
        self.assertEqual(phases["tests"][0], "passed")

    def test_a_sanitizer_must_report_no_finding(self) -> None:
        self.pack()
        for output in ("", "RACECHECK SUMMARY: 10 hazards displayed (0 errors, 10 warnings)"):
            self.write_program("tools/compute-sanitizer", f"{PASSES}; echo '{output}'")
            self.assertEqual(self.check("--only racecheck")["racecheck"][0], "FAILED")

    def test_libraries_are_found_in_a_toolkit_and_the_drivers_folder_is_kept(self) -> None:
        self.pack()
        (self.folder / "cuda/lib64").mkdir(parents=True)
        (self.folder / "cuda/lib64/libcusparse.so.12").touch()
        (self.folder / "cuda/lib").mkdir()
        (self.folder / "cuda/lib/libcublas.so.12").touch()
        self.write_program("build/gpu-check/bin/rukh-test", "echo $LD_LIBRARY_PATH")
        self.check("--only tests", CUDA_HOME=f"{self.folder}/cuda", LD_LIBRARY_PATH="/driver")
        wanted = f"{self.package.resolve()}/lib:/driver:{self.folder}/cuda/lib64"
        wanted += f":{self.folder}/cuda/lib\n"
        self.assertIn(wanted, (self.folder / "out/tests.log").read_text())

    def test_packing_refuses_too_much_and_other_builds(self) -> None:
        os.truncate(self.folder / "matrices/tiny.mtx", 50 << 20)
        done = self.pack()
        self.assertEqual(done.returncode, 1)
        self.assertIn("must stay under 50", done.stderr)
        self.assertFalse(self.package.exists())
        self.assertIn("not a cuda build", self.call(SCRIPT, "pack --build tools").stderr)

    def test_packing_needs_every_hipified_program(self) -> None:
        folder = self.folder / "build/bin"
        folder.unlink()
        folder.mkdir()
        (self.folder / "build/lib").symlink_to(self.real_build / "lib")
        for program in self.real_build.glob("bin/*"):
            if program.name != "hipified-sort":
                (folder / program.name).symlink_to(program)
        self.assertIn("hipified-sort has not been built", self.pack().stderr)


if __name__ == "__main__":
    GpuCheckTest.real_build = Path(sys.argv.pop(1)).resolve()
    GpuCheckTest.mock = Path(sys.argv.pop(1)).resolve()
    unittest.main()
