"""Tests of scripts/gpu-check, rehearsed on the CPU.

Usage: gpu_check_test.py CUDA_BUILD PATH_TO_MOCK [unittest options].
"""

import os
import re
import shutil
import signal
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
import unittest
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
SCRIPT = ROOT / "scripts/gpu-check"
TORCH_PYTHON = ROOT / "build/python/bin/python"
MATRIX_MARKET = "%%MatrixMarket matrix coordinate pattern general\n2 3 3\n1 1\n1 3\n2 2\n"
STARTS = "echo '[ RUN      ] Some.Test'"
PASSES = f"{STARTS}; echo '[       OK ] Some.Test'; echo '[  PASSED  ] 1 test.'"
CLEAN = "echo '========= ERROR SUMMARY: 0 errors'"
# Drops the sanitizer's own flags and runs the program. One tool's run stands for all.
SANITIZER = f"""[ $2 = memcheck ] || {{ {PASSES}; {CLEAN}; exit; }}
while [ "${{1#/}}" = "$1" ]; do shift; done; "$@" && {CLEAN}"""
# Without its site's packages, Python is sure to lack PyTorch.
BARE_PYTHON = (sys.executable, "-S")


def lay_out(folder: Path, real_build: Path) -> None:
    """A build of links, so that a package in the real one is left alone."""
    for name in ("build", "matrices", "tools"):
        (folder / name).mkdir()
    for name in ("CMakeCache.txt", "bin"):
        (folder / "build" / name).symlink_to(real_build / name)
    (folder / "matrices/tiny.mtx").write_text(MATRIX_MARKET)


def pack(folder: Path, build: str = "build") -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-B", SCRIPT, "pack", "--build", build, "--matrices", "matrices"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


class GpuCheckTest(unittest.TestCase):
    real_build: Path
    mock: Path

    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        lay_out(Path(folder.name), cls.real_build)
        done = pack(Path(folder.name))
        assert done.returncode == 0, done.stderr
        cls.packed = Path(folder.name, "build/gpu-check")

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        lay_out(self.folder, self.real_build)
        self.package = self.folder / "else where"
        shutil.copytree(self.packed, self.package, copy_function=os.link)
        (self.folder / "mock.so").symlink_to(self.mock)
        self.write_program("tools/compute-sanitizer", SANITIZER)

    def write_program(self, name: str, body: str) -> None:
        (self.folder / name).unlink(missing_ok=True)
        (self.folder / name).write_text(f"#!/bin/sh\n{body}\n")
        (self.folder / name).chmod(0o755)

    def replace_program(self, name: str, body: str) -> None:
        self.write_program(f"else where/bin/{name}", body)

    def wrap_bench(self, cases: str) -> None:
        """The cases of the shell match the bench's flags, and may run it with `real`."""
        (self.package / "bin/rocsparse-bench").rename(self.package / "bin/real")
        real = 'real() { "${0%/*}/real" "$@"; }'
        self.replace_program("rocsparse-bench", f'{real}; case "$*" in {cases} esac')

    def start(self, flags: str, python=BARE_PYTHON, **more: str) -> subprocess.Popen[str]:
        environment = {
            "PATH": f"{self.folder}/tools:{os.environ['PATH']}",
            "ASAN_OPTIONS": "verify_asan_link_order=0",
            "OMP_NUM_THREADS": "1",
            "PYTHONPATH": "",
        }
        return subprocess.Popen(
            [*python, self.package / "gpu-check", *f"run --out out --shrink 5000 {flags}".split()],
            cwd=self.folder,
            env=os.environ | environment | more,
            stdout=subprocess.DEVNULL,
        )

    def results(self) -> dict[str, list[str]]:
        """The report's lines by their first cell, of which the last with each one counts."""
        out = self.folder / "out"
        self.assertEqual({file.name for file in out.iterdir()}, {"report.md", "logs.tar.gz"})
        with tarfile.open(out / "logs.tar.gz") as archive:
            self.logs = {log.name: archive.extractfile(log).read().decode() for log in archive}
        self.report = (out / "report.md").read_text(encoding="utf-8")
        self.lines = [line[2:-2].split(" | ") for line in self.report.splitlines()]
        return {cells[0]: cells[1:] for cells in self.lines}

    def check(self, flags: str, rehearses: bool = True, **more) -> dict[str, list[str]]:
        flags += " --rehearse mock.so" if rehearses else ""
        status = self.start(flags, **more).wait(300)
        phases = self.results()
        self.assertEqual(status, int("FAILED" in self.report), self.report)
        self.assertEqual("REHEARSAL" in self.report, rehearses)
        return phases

    def test_tuning_runs_the_packed_bench_on_the_card(self) -> None:
        self.replace_program("rocsparse-bench", 'echo "$RUKH_BACKEND $*"; exit 3')
        command = [*BARE_PYTHON, self.package / "gpu-check", "tune", "--out", "a b.json"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual((done.returncode, done.stdout), (1, "cuda --tune=a b.json\n"))

    def test_a_moved_package_passes_every_phase(self) -> None:
        libraries = {file.name.split(".")[0] for file in self.package.glob("lib/*")}
        self.assertLessEqual({"libhipsparse", "libstdc++", "libgomp"}, libraries)
        self.assertFalse({"libc", "libm", "libcusparse", "libcublas", "libnvJitLink"} & libraries)

        phases = self.check("", GTEST_FILTER="*SddmmExample*:*/Crowded")
        names = [cells[0] for cells in self.lines if len(cells) == 4][2:]
        self.assertEqual(names[:2], ["device", "table"])
        self.assertEqual(len(names), 13)
        for name in set(names) - {"python", "graphs"}:
            self.assertEqual(phases[name][0], "passed", self.report)
            self.assertIn(f"{self.package}/bin/", self.logs[f"{name}.log"])
        for name in ("python", "graphs"):
            self.assertEqual(phases[name][::2], ["skipped", f"{sys.executable} has no torch"])
        self.assertIn("--kernel-name kns=rukh", self.logs["racecheck.log"])
        sources = list(ROOT.glob("clients/tests/compat/hipified/*.c*"))
        self.assertEqual(phases["hipified"][2], f"{len(sources)} programs")

        every_source = {"tiny", "power_law", "laplace"}
        sources_of = dict.fromkeys(["sddmm", "spmm", "spmv", "spmv T"], every_source)
        sources_of |= {"spmm T": {"tiny", "power_law"}}
        sources_of |= {"csrgemm": every_source}
        sources_of |= dict.fromkeys(["csrsv", "csrilu0"], {"tiny", "laplace"})
        sources_of |= dict.fromkeys(["csrsv U", "csrsm"], {"laplace"})
        for name, sources in sources_of.items():
            cases = [cells for cells in self.lines if cells[0] == name and len(cells) == 13]
            self.assertEqual({re.sub(r"\dd$", "", cells[1]) for cells in cases}, sources)
            ratios = [float(cells[7]) / float(cells[6]) for cells in cases]
            figures = f"{len(cases)} | {statistics.geometric_mean(ratios):.2f} | {min(ratios):.2f}"
            self.assertIn(f"| {name} | all | {figures}", self.report)
            if name.startswith(("sddmm", "spm")):
                self.assertEqual({cells[11] for cells in cases if cells[1] == "tiny"}, {"yes"})

        peers = {cells[0]: cells[6] for cells in self.lines if len(cells) == 9}
        wanted = {"elementwise": "copy", "dot": "copy", "matmul": "none", "addmm": "spmm"}
        self.assertLessEqual((wanted | {"addmm_backward": "parts"}).items(), peers.items())

        uncompared = {cells[0] for cells in self.lines if len(cells) == 8}
        self.assertLessEqual({"csrgemm", "sparse_to_sparse", "csr2csc", "coosort"}, uncompared)

    @unittest.skipUnless(TORCH_PYTHON.exists(), "scripts/setup/python has not been run")
    def test_pytorch_runs_the_wheel(self) -> None:
        # Each file would import PyTorch anew.
        for file in self.package.glob("python/tests/test_*.py"):
            if file.name != "test_nn.py":
                file.unlink()
        phases = self.check("--only python graphs", python=[TORCH_PYTHON])
        self.assertEqual(phases["python"][::2], ["passed", "13 tests in 1 files"], self.logs)
        self.assertEqual(phases["graphs"][::2], ["passed", "7 operations"], self.logs)
        self.assertEqual(phases["edge_softmax"][-1], "yes")

    def test_only_the_wheel_has_the_library_and_it_has_no_runtime_of_pytorchs(self) -> None:
        self.assertFalse((self.package / "lib/librocsparse.so.1").exists())
        with zipfile.ZipFile(*self.package.glob("python/*.whl")) as wheel:
            self.assertIn("rukh/librukh.so", wheel.namelist())
            self.assertNotRegex(" ".join(wheel.namelist()), "libstdc|libgomp|libgcc")

    def test_python_tests_that_are_all_skipped_fail(self) -> None:
        (self.folder / "tools/torch.py").touch()
        (self.folder / "tools/pytest.py").write_text("print('12 skipped')")
        phases = self.check("--only python", rehearses=False, PYTHONPATH=f"{self.folder}/tools")
        self.assertRegex(phases["python"][2], r"first test_\w+\.py: no test ran")
        self.assertIn("-m cuda", self.logs["python.log"])

    def test_a_shard_that_crashes_or_hangs_loses_no_other(self) -> None:
        faults = {"kill -SEGV $$": "Segmentation fault", "sleep 1000": "stopped after 1 s"}
        for fault, remark in faults.items():
            program = f"if [ $GTEST_SHARD_INDEX = 2 ]; then {STARTS}; {fault}; fi; {PASSES}"
            self.replace_program("rukh-test", program)
            wanted = f"23 tests passed, but 1 of the shards failed, first shard 2: {remark}"
            phases = self.check("--only tests --seconds 3")
            self.assertIn(f"{wanted}, in Some.Test", phases["tests"][2])

    def test_the_shards_run_each_test_once(self) -> None:
        self.check("--only tests", GTEST_FILTER="*SddmmExample*")
        listing = [self.real_build / "bin/rukh-test", "--gtest_list_tests"]
        names = subprocess.check_output([*listing, "--gtest_filter=*SddmmExample*"], text=True)
        started = re.findall(r"RUN +\] (.*)", self.logs["tests.log"])
        self.assertEqual([len(started), len(set(started))], [names.count("\n  ")] * 2)

    def test_a_run_that_is_ended_leaves_its_results(self) -> None:
        self.replace_program("rukh-test", f"{STARTS}; echo $$ > {self.folder}/pid; sleep 2")
        for number, verdict in ((signal.SIGTERM, "FAILED"), (signal.SIGKILL, "NOT RUN")):
            (self.folder / "pid").unlink(missing_ok=True)
            process = self.start("--only device tests stress --rehearse mock.so")
            while process.poll() is None and not (self.folder / "pid").exists():
                time.sleep(0.01)
            process.send_signal(number)
            self.assertNotEqual(process.wait(60), 0)
            phases = self.results()
            verdicts = [phases[name][0] for name in ("device", "tests", "stress")]
            self.assertEqual(verdicts, ["passed", verdict, "NOT RUN"])
            self.assertIn("Back end cuda", self.logs["device.log"])

    def test_a_flood_of_output_is_abridged(self) -> None:
        self.replace_program("rocsparse-bench", "echo first; seq 200000; echo last")
        self.check("--only device")
        self.assertLess(len(self.logs["device.log"]), 250_000)
        self.assertRegex(self.logs["device.log"], r"(?s)\nfirst\n.*left out.*\nlast\n")

    def test_each_hipified_program_must_pass_and_the_rest_still_run(self) -> None:
        faults = {"echo passed; exit 77": "exit status 77", "exit 0": "it did not reach its end"}
        for fault, remark in faults.items():
            self.replace_program("hipified-sddmm", fault)
            wanted = f"1 of the programs failed, first hipified-sddmm: {remark}"
            self.assertIn(wanted, self.check("--only hipified")["hipified"][2])
            self.assertIn("hipified-spmv", self.logs["hipified.log"])

        for program in self.package.glob("bin/hipified-*"):
            program.unlink()
        self.assertIn("no program ran", self.check("--only hipified")["hipified"][2])

    def test_an_own_function_must_verify_and_the_rest_are_still_timed(self) -> None:
        self.wrap_bench(
            '*"-f dot"*"-v 1"*) exit 1;; *"-f gspmm "*) exit 0;; '
            '*"-v 1"*) echo verified; echo yes;; *) real "$@";;'
        )
        phases = self.check("--only own")
        self.assertRegex(phases["own"][2], "^2 of the sweeps failed, first -f dot.*exit status 1")
        self.assertIn("addmm_backward", phases)

    def test_a_disagreement_fails_and_is_left_out_of_the_mean(self) -> None:
        self.wrap_bench('*sddmm*--file*) real "$@";;')
        phases = self.check("--only table", RUKH_MOCK_FAULT="nan")
        self.assertIn("2 of the sweeps failed", phases["table"][2])
        self.assertRegex(self.report, r"\| f32_r \| 32 \| row \|.*DISAGREES")
        self.assertEqual(re.findall(r"sddmm \| (f\d\d_r) ", self.report), ["f16_r"])

    def test_a_result_that_the_reference_rejects_is_marked_and_left_out_of_the_mean(self) -> None:
        self.wrap_bench(r"""*"-k 64"*--file*) real "$@" | sed -E '/f32/s/yes( +sddmm)/no\1/';;""")
        self.check("--only table")
        self.assertRegex(self.report, r"\| sddmm \| tiny \| 3 \| f32_r \|.*\| WRONG \|")
        self.assertEqual(re.findall(r"sddmm \| (f\d\d_r) ", self.report), ["f16_r"])

    def test_without_a_card_nothing_falls_back_to_the_cpu(self) -> None:
        hidden = {"CUDA_VISIBLE_DEVICES": "", "RUKH_BACKEND": "cpu", "GTEST_FILTER": "*Example*"}
        phases = self.check("--only device tests hipified", rehearses=False, **hidden)
        for name in ("device", "tests", "hipified"):
            self.assertEqual(phases[name][0], "FAILED", name)

    def test_a_failing_phase_does_not_hide_the_next(self) -> None:
        self.write_program("tools/compute-sanitizer", f"{PASSES}; {CLEAN}")
        remarks = {
            f"{PASSES}; exit 1": "exit status 1",
            "echo '[  PASSED  ] 0 tests.'": "no test ran",
        }
        for program, remark in remarks.items():
            with self.subTest(program):
                self.replace_program("rukh-test", program)
                phases = self.check("--only tests memcheck")
                self.assertIn(remark, phases["tests"][2])
                self.assertEqual(phases["memcheck"][0], "passed")

    def test_a_phase_that_hangs_is_stopped(self) -> None:
        self.replace_program("rocsparse-bench", "sleep 1000")
        self.replace_program("rukh-test", PASSES)
        phases = self.check("--only device tests --seconds 4")
        self.assertIn("stopped after 1 s", phases["device"][2])
        self.assertEqual(phases["tests"][0], "passed")

    def test_a_sanitizer_must_report_no_finding(self) -> None:
        for output in ("", "RACECHECK SUMMARY: 10 hazards displayed (0 errors, 10 warnings)"):
            self.write_program("tools/compute-sanitizer", f"{PASSES}; echo '{output}'")
            self.assertEqual(self.check("--only racecheck")["racecheck"][0], "FAILED")

    def test_libraries_are_found_in_a_toolkit_and_the_drivers_folder_is_kept(self) -> None:
        (self.folder / "cuda/lib64").mkdir(parents=True)
        (self.folder / "cuda/lib64/libcusparse.so.12").touch()
        (self.folder / "cuda/lib").mkdir()
        (self.folder / "cuda/lib/libcublas.so.12").touch()
        self.replace_program("rukh-test", "echo $LD_LIBRARY_PATH")
        self.check("--only tests", CUDA_HOME=f"{self.folder}/cuda", LD_LIBRARY_PATH="/driver")
        wanted = f"{self.package.resolve()}/lib:/driver:{self.folder}/cuda/lib64"
        wanted += f":{self.folder}/cuda/lib\n"
        self.assertIn(wanted, self.logs["tests.log"])

    def test_packing_refuses_too_much_and_other_builds(self) -> None:
        os.truncate(self.folder / "matrices/tiny.mtx", 50 << 20)
        done = pack(self.folder)
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, "must stay under 56.*-a sm_90")
        self.assertFalse((self.folder / "build/gpu-check").exists())
        self.assertIn("not a cuda build", pack(self.folder, "tools").stderr)

    def test_packing_needs_every_hipified_program(self) -> None:
        folder = self.folder / "build/bin"
        folder.unlink()
        folder.mkdir()
        (self.folder / "build/lib").symlink_to(self.real_build / "lib")
        for program in self.real_build.glob("bin/*"):
            if program.name != "hipified-sort":
                (folder / program.name).symlink_to(program)
        self.assertIn("hipified-sort has not been built", pack(self.folder).stderr)


if __name__ == "__main__":
    GpuCheckTest.real_build = Path(sys.argv.pop(1)).resolve()
    GpuCheckTest.mock = Path(sys.argv.pop(1)).resolve()
    unittest.main()
