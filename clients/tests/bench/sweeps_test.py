"""The bench's sweeps and their JSON files."""

import json
import os
import shlex

from support import MATRIX_MARKET, BenchTest, raw_columns


class SweepsTest(BenchTest):
    def test_a_sweep_changes_backends_and_describes_the_first(self) -> None:
        usual = self.run_bench("-f sddmm").stdout.split("Back end ")[1].split(":")[0]
        for first, second in ((usual, "cpu"), ("cpu", usual)):
            report = self.sweep(f"-v 1 --bench-x --backend {first} {second} {first}")
            rows = [raw_columns(result) for result in report["results"]]
            self.assertEqual([row["verified"] for row in rows], ["yes"] * 3)
            lanes = ["0"] if first == "cpu" else ["32", "64"]
            self.assertIn(report["config gpu"]["wavefront size"], lanes)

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
            "--bench-x -k 4 8 --sizek 2": "1 required but received 2",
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
