"""--tune, rehearsed under simt, and the file that RUKH_TUNING names."""

import json
import os
import unittest

from support import BenchTest

TUNE = "--tune table.json --backend simt"
CLASSES = {"short_narrow", "short_wide", "long_narrow", "long_wide"}
SMALL_SDDMM = "-f sddmm --backend simt --format 2 --order 0 --transposeB T -k 64 -i 1 -v 1"


def table_of(architecture, settings):
    return {"format": 1, "architectures": {architecture: settings}}


@unittest.skipUnless(os.environ.get("RUKH_BUILD_BACKEND") == "simt", "this needs a simt build")
class TuneTest(BenchTest):
    def tune(self, flags, **environment):
        done = self.run_bench(f"{TUNE} {flags}", **environment)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.lines = done.stdout.splitlines()
        return json.loads((self.folder / "table.json").read_text())

    def test_every_operation_is_tuned_and_the_table_loads(self):
        table = self.tune("-m 24", RUKH_SIMT_STRICT="1", RUKH_TUNING="table.json")
        self.assertEqual(table["format"], 1)
        settings = table["architectures"]["simt"]
        operations = {name.split(".")[0] for name in settings}
        wanted = "sddmm spmm spmv gspmm gsddmm attention edge_softmax solve factorise spgemm"
        self.assertEqual(operations, set(wanted.split()))
        self.assertEqual(set(settings["sddmm.batch"]), CLASSES)
        self.assertRegex(self.lines[-2], r"^\[#+\] (\d+)/\1 spgemm long_narrow: .* usec")
        done = self.run_bench(SMALL_SDDMM, RUKH_TUNING="table.json")
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_other_cards_and_operations_keep_their_values(self):
        other = {"sddmm.batch": {"long_wide": 4}}
        old = {"format": 1, "architectures": {"sm_75": other, "simt": other}}
        (self.folder / "table.json").write_text(json.dumps(old))
        cards = self.tune("-f spmv -m 9")["architectures"]
        self.assertEqual(cards["sm_75"], other)
        self.assertEqual(cards["simt"]["sddmm.batch"], other["sddmm.batch"])
        self.assertEqual({name.split(".")[0] for name in cards["simt"]}, {"sddmm", "spmv"})

    def test_a_wrong_result_leaves_no_table(self):
        faulty = {"LD_PRELOAD": os.environ["RUKH_WRONG_PRODUCTS"]}
        done = self.run_bench(f"{TUNE} -m 9", ASAN_OPTIONS="verify_asan_link_order=0", **faulty)
        self.assertEqual(done.returncode, 1)
        self.assertIn("wrong result from spmm short_narrow with spmm.", done.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_file_that_is_no_table_is_kept(self):
        stale = json.dumps(table_of("sm_90", {"spmm.gone": {}}))
        for text, cause in {"notes": "is broken at byte", stale: "spmm.gone"}.items():
            (self.folder / "table.json").write_text(text)
            self.assert_refused(f"{TUNE} -m 9", cause)
            self.assertEqual((self.folder / "table.json").read_text(), text)

    def test_what_cannot_be_tuned_is_refused(self):
        self.assert_refused(f"{TUNE} -f csr2csc", "-f is one of attention, ")
        self.assert_refused(f"{TUNE} -m 0", "-m must be at least 1")
        self.assert_refused("--tune no/such.json --backend simt", "no/such.json")

    def test_a_file_as_people_save_it_loads(self):
        text = json.dumps(table_of("simt", {"sddmm.batch": {"long_wide": 4}}), indent=1)
        (self.folder / "a b.json").write_bytes(
            b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode()
        )
        done = self.run_bench(SMALL_SDDMM, RUKH_TUNING="a b.json")
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_a_bad_file_is_named_with_its_cause(self):
        (self.folder / "empty").write_text("")
        (self.folder / "large").write_text(" " * 2**21)
        (self.folder / "wide").write_text(json.dumps(table_of("simt", {})), encoding="utf-16")
        causes = {"absent": "No such file", ".": "Is a directory", "empty": "broken at byte 1"}
        causes |= {"large": "more than 1048576 bytes", "wide": "must be UTF-8"}
        for name, cause in causes.items():
            with self.subTest(name):
                done = self.run_bench(SMALL_SDDMM, RUKH_TUNING=name)
                self.assertEqual(done.returncode, 1)
                self.assertRegex(done.stderr, f'"{name}" of RUKH_TUNING.*{cause}')


class TuneRefusalTest(BenchTest):
    def test_only_a_gpu_is_tuned_and_nothing_else_runs(self):
        self.assert_refused("--tune a --backend cpu", "needs a GPU back end")
        self.assert_refused("--tune a --bench-x -m 1 2", "not a sweep")
        self.assert_refused("--tune a --counters b", "--tune cannot go with --counters")
        self.assert_refused("--tune a -r d", "--tune cannot go with --precision")
        self.assertEqual(list(self.folder.iterdir()), [])
