"""The compatibility guard, the generator and the check of includes notice what they should."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TYPES = "rocsparse/rocsparse-types.h"
RUNTIME = "rukh/hip-stand-in/hip/hip_runtime_api.h"
RUNTIME_TYPES = "rukh/hip-stand-in/hip/hip_runtime_types.h"
# A header, a text in it, its replacement, and what the guard must say.
BREAKS = [
    ("rukh/rukh.h", "rukh_set_threads(", "rukh_threads(", "removed: function rukh_set_threads"),
    ("rukh/rukh.h", "int threads", "int64_t threads", "changed: function rukh_set_threads"),
    ("rukh/rukh.h", "(*release)(void*,", "(*release)(int,", "changed: function rukh_set_allocator"),
    ("rukh/rukh.h", "const char* rukh_last", "int rukh_last", "changed: function rukh_last_error"),
    ("rukh/rukh.h", "simt = 3", "simt = 4", "changed: enumerator rukh_backend.rukh_backend_simt"),
    (TYPES, "rocsparse_operation_none = 111,", "", "removed: enumerator rocsparse_operation."),
    (TYPES, "int32_t rocsparse_int", "int64_t rocsparse_int", "changed: typedef rocsparse_int"),
    (RUNTIME, " RUKH_HIP_SYMBOL(hipFree)", "", "removed: function rukh_hipFree"),
    (RUNTIME_TYPES, "int major;", "int more, major;", "changed: struct hipDeviceProp_t"),
    (RUNTIME_TYPES, "NonBlocking 1", "NonBlocking 2", "changed: flag hipStreamNonBlocking"),
]
# A generated file, and what it must say of the routine `trial`.
FORMS = [
    (
        "include/rocsparse/internal/level1/rocsparse_trial.h",
        "rocsparse_handle handle, double a, const rocsparse_double_complex* x, void* b);",
    ),
    ("include/rocsparse/rocsparse-functions.h", "level1/rocsparse_trial.h"),
    (
        "include/hipsparse/internal/level1/hipsparse_trial.h",
        "hipsparseHandle_t h, double alpha, hipDoubleComplex* y, int unused);",
    ),
    ("build/typed_calls.hpp", "rocsparse_datatype type, const void* a, const void* x, void* b);"),
    ("build/typed_calls.cpp", "typed::trial(*handle, rocsparse_datatype_f64_c, &a, x, b);"),
    ("build/compat/hipsparse/counterparts.cpp", "ztrial, h, alpha, y, f(g(unused), h, alpha, y))"),
    ("build/compat/fortran/include/rocsparse/rocsparse.f90", "rocsparse_strial(handle, a, x, b)"),
    ("docs/coverage.md", "`[sz]trial`"),
]
# An entry of the description, and what the generator must say.
FAULTS = [
    ("rocsparse_other(int m", "this is neither a declaration"),
    ("rocsparse_other(int m)", "it needs a comment"),
    ("/// Again.\nrocsparse_trial(int m)", "rocsparse_trial is declared twice"),
    ("/// Other.\nrocsparse_other(int m,)", "a parameter is a type and a name"),
    ("/// Other.\nrocsparse_other same as rocsparse_none", "rocsparse_none is not declared"),
    ("hipsparseTrial(m) calls rocsparse_none", "rocsparse_none is not declared"),
    ("hipsparseTrial(m)", "rocsparse_trial takes 2 arguments, not 1"),
    ("hipsparseTrial(info, m)", "info needs a type: rocsparse_mat_info has no counterpart"),
    ("hipsparseTrial(m, n) calls (nullptr, m)", "n needs a type"),
    ("hipsparseTrial(m, n) calls (n..m)", "n..m is not a range"),
]
# A folder, what a file in it includes, and what the check must say.
INCLUDES = [
    ("library/api", '"ops/a.hpp"', ""),
    ("library/core", '"ops/a.hpp"', "b.cpp:1: library/core may not include library/ops"),
    ("library/kernels/cpu", '"../gpu/a.hpp"', "may not include library/kernels/gpu"),
    ("library/compat/hipsparse", "<ops/a.hpp>", "may not include library/ops"),
    ("clients/tests", '"ops/a.hpp"', "may not include library/ops"),
    ("clients/reference", '"common/a.hpp"', "may not include clients/common"),
    ("library/unknown", "<vector>", "not in the table"),
]


class GuardsTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name)
        for part in ("clients/python/rukh", "docs", "include", "interface", "scripts"):
            shutil.copytree(ROOT / part, self.root / part)
        (self.root / "library").mkdir()
        self.list = Path(shutil.copy(ROOT / "library/abi.txt", self.root / "library"))

    def edit(self, header, old, new):
        text = (ROOT / "include" / header).read_text()
        self.assertIn(old, text)
        (self.root / "include" / header).write_text(text.replace(old, new))

    def expect(self, complaint, script, *arguments):
        command = [sys.executable, self.root / "scripts" / script, *arguments]
        result = subprocess.run(command, text=True, capture_output=True, check=False)
        self.assertIn(complaint, result.stderr)
        self.assertEqual(result.returncode, 1 if complaint else 0, result.stderr)

    def test_a_break_fails_and_cannot_be_listed(self):
        listed = self.list.read_text()
        for header, old, new, complaint in BREAKS:
            with self.subTest(complaint):
                self.edit(header, old, new)
                self.expect(complaint, "check/abi")
                self.expect(complaint, "check/abi", "--update")
                self.assertEqual(self.list.read_text(), listed)
            self.edit(header, old, old)

    def test_an_addition_fails_until_it_is_listed(self):
        self.edit("rukh/rukh.h", "simt = 3", "simt = 3, rukh_backend_next = 4")
        self.expect("scripts/check/abi --update", "check/abi")
        self.expect("", "check/abi", "--update")
        self.expect("", "check/abi")

    def test_exports_must_be_those_listed(self):
        source = self.root / "stray.c"
        source.write_text("void stray(void) {}\n")
        for name, symbol in (("roc", "rukh_hipMalloc"), ("hip", "hipsparseCreate")):
            library = self.root / f"lib{name}sparse.so"
            subprocess.run([os.environ["CC"], "-shared", source, "-o", library], check=True)
            self.expect(f"does not export {symbol}\n", "check/abi", library)
            self.expect("exports the unlisted stray", "check/abi", library)

    def describe(self, *entries):
        text = "\n\n".join(["/// A trial.\nheader rocsparse", *entries])
        (self.root / "interface/level1/trial.api").write_text(text + "\n")

    def assert_in_file(self, text, path):
        self.assertIn(text, " ".join((self.root / path).read_text().split()))

    def test_one_entry_reaches_every_form(self):
        self.describe(
            "/// Scales.\nrocsparse_[sz]trial(rocsparse_handle handle, R a, const T* x, void* b)",
            "hipsparse[SZ]trial(h, alpha, T* y, int unused)\n  calls (h..y, f(g(unused), h..y))",
        )
        self.expect("", "generate-api")
        self.expect("", "generate-api", "--build", self.root / "build")
        for path, text in FORMS:
            self.assert_in_file(text, path)

    def test_a_faulty_entry_is_reported_with_its_line(self):
        for entry, complaint in FAULTS:
            with self.subTest(complaint):
                self.describe("/// Fine.\nrocsparse_trial(rocsparse_mat_info info, int m)", entry)
                self.expect(f"interface/level1/trial.api:7: {complaint}", "generate-api")

    def test_committed_files_must_follow_the_description(self):
        (self.root / "interface/generic/spmm.api").unlink()
        self.edit("rukh/rukh.h", "simt = 3", "simt = 3, rukh_backend_next = 4")
        for name in ("rocsparse_spmm.h", "hipsparse-functions.h", "_enums.py", "coverage.md"):
            self.expect(f"{name} is out of date", "generate-api", "--check")
        self.expect("", "generate-api")
        self.expect("", "generate-api", "--check")
        self.assert_in_file("simt = 3 next = 4", "clients/python/rukh/_enums.py")
        page = (self.root / "docs/coverage.md").read_text()
        self.assertRegex(page, r"`spmm`[^|]*\|\n")
        self.assertRegex(page, r"(?s) of 741 functions.* of 557 functions")

    def test_includes_must_point_one_way(self):
        for header in ("library/ops/a.hpp", "library/kernels/gpu/a.hpp", "clients/common/a.hpp"):
            (self.root / header).parent.mkdir(parents=True)
            (self.root / header).touch()
        for folder, name, complaint in INCLUDES:
            with self.subTest(folder):
                source = self.root / folder / "b.cpp"
                source.parent.mkdir(parents=True, exist_ok=True)
                source.write_text(f"#include {name}\n")
                self.expect(complaint, "check/includes")
            source.unlink()


if __name__ == "__main__":
    unittest.main()
