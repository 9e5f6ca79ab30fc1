"""The public headers and the library's exports, against each other and against upstream's list."""

import ctypes
import json
import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
sys.path.insert(0, str(ROOT / "scripts"))
from generate import coverage  # noqa: E402

INCLUDE = ROOT / "include"
LIBRARY = os.environ["RUKH_LIBRARY"]
LAYER = Path(LIBRARY).with_name("libhipsparse.so")
UPSTREAM = Path(os.environ["RUKH_SHARED_DIR"], "api")
HIP_FLAGS = ["-D__HIP_PLATFORM_AMD__"]
HIP_FLAGS += [f"-I{folder}" for folder in os.environ["RUKH_HIP_INCLUDE"].split(":") if folder]
C99 = [os.environ["CC"], "-x", "c", "-std=c99"]
CXX = [os.environ["CXX"], "-x", "c++", "-std=c++11"]
HEADERS = sorted([*INCLUDE.glob("rocsparse/**/*.h"), *INCLUDE.glob("rukh/*.h")])
LAYER_HEADERS = sorted([*INCLUDE.glob("hipsparse/**/*.h"), *INCLUDE.glob("*.h")])
HAS_STAND_IN = os.environ["RUKH_GPU"] != "hip"
STAND_IN = sorted(INCLUDE.glob("rukh/hip-stand-in/**/*.h")) if HAS_STAND_IN else []
DECLARATION = re.compile(r"(\*/\s*)?^\w+_EXPORT [^(;]*?(\w+)\(([^;]*)\);", re.MULTILINE)


def declarations(headers=HEADERS):
    """Each function's name, whether it has a comment, and its parameters."""
    for header in headers:
        for comment, name, parameters in DECLARATION.findall(header.read_text()):
            yield name, bool(comment), parameters


def exports(library):
    symbols = subprocess.check_output(["nm", "-DP", "--defined-only", library], text=True)
    return {line.split()[0] for line in symbols.splitlines()}


def facts_of_enums(enums):
    facts = []
    for enum in enums:
        own_name = f"enum {enum['tag']}" if enum.get("tag") else enum["name"]
        for name, value in enum["values"].items():
            facts.append(f"std::is_same<decltype({name}), {own_name}>::value")
            if value is not None:
                facts.append(f"{enum['name']}({value}) == {name}")
    return facts


def facts_of(upstream):
    """What must hold of upstream's types and enumerators, in C++."""
    facts = [f"std::is_same<{t['name']}, {t['type']}>::value" for t in upstream["typedefs"]]
    for struct in upstream["structs"]:
        facts.append(f"sizeof({struct['name']}) == {struct['size']}")
        facts.append(f"alignof({struct['name']}) == {struct['align']}")
    return facts + facts_of_enums(upstream["enums"])


class InterfaceTest(unittest.TestCase):
    def assert_compiles(self, compiler, source):
        flags = ["-Wall", "-Wextra", "-pedantic", "-Werror", "-fsyntax-only", f"-I{INCLUDE}", "-"]
        result = subprocess.run(
            compiler + HIP_FLAGS + flags, input=source, text=True, capture_output=True, check=False
        )
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_each_header_compiles_alone_as_c99_and_cxx(self):
        for header in HEADERS + STAND_IN + LAYER_HEADERS:
            for compiler in (C99, CXX):
                self.assert_compiles(compiler, f'#include "{header}"\nint main(void);\n')

    def test_every_function_is_documented(self):
        functions = declarations(HEADERS + LAYER_HEADERS)
        self.assertEqual([name for name, documented, _ in functions if not documented], [])

    def test_library_exports_exactly_what_is_declared(self):
        exported = exports(LIBRARY)
        self.assertIn("rocsparse_sddmm", exported)
        # Under these names, the stand-in's calls cannot collide with those of a real HIP.
        text = "".join(header.read_text() for header in STAND_IN)
        stand_in = {f"rukh_{name}" for name in re.findall(r"EXPORT [^(]*?(hip\w+)\(", text)}
        self.assertEqual(exported, {name for name, _, _ in declarations()} | stand_in)

    def test_layer_exports_exactly_what_is_declared(self):
        self.assertIn("hipsparseSDDMM", exports(LAYER))
        self.assertEqual(exports(LAYER), {name for name, _, _ in declarations(LAYER_HEADERS)})

    def test_layer_sees_only_public_headers(self):
        for path in INCLUDE.parent.glob("library/compat/hipsparse/*.?pp"):
            self.assertNotRegex(
                path.read_text(), r'#include "(?!compat/hipsparse/|hipsparse/|rocsparse/|rukh/)'
            )

    def test_only_kernels_can_read_arrays(self):
        library = INCLUDE.parent / "library"
        for path in library.glob("**/*.?pp"):
            if not str(path.relative_to(library)).startswith(("kernels", "tests", "backends/cpu")):
                self.assertNotRegex(
                    path.read_text(), r'#include "kernels/(common/access|gpu/arch/device)'
                )

    def test_soname(self):
        for name, library in (("librocsparse.so.1", LIBRARY), ("libhipsparse.so.4", LAYER)):
            dynamic = subprocess.check_output(["readelf", "-d", library], text=True)
            self.assertRegex(dynamic, rf"SONAME.*\[{name}\]")
        self.assertTrue(LAYER.with_name("libhipsparse.so.1").samefile(LAYER))

    @unittest.skipIf(os.environ["RUKH_SANITIZE"] == "1", "Python cannot load a sanitized library")
    def test_status_names_are_the_enumerators(self):
        name_of = ctypes.CDLL(LIBRARY).rocsparse_get_status_name
        name_of.restype = ctypes.c_char_p
        types = (INCLUDE / "rocsparse/rocsparse-types.h").read_text()
        statuses = re.findall(r"(rocsparse_status_\w+) = (\d+)", types)
        self.assertEqual(len(statuses), 15)
        for name, value in statuses:
            self.assertEqual(name_of(int(value)).decode(), name)

    def assert_matches_upstream(self, library, headers, is_own):
        oldest = json.loads((UPSTREAM / f"{library}-6.3.json").read_text())
        reported = json.loads((UPSTREAM / f"{library}-7.json").read_text())
        later = reported["later"]
        # Where releases name a parameter differently, the first that has the function counts.
        listed = later["functions"] + reported["functions"] + oldest["functions"]
        names = {function["name"].removeprefix(library).lstrip("_") for function in listed}
        self.assertEqual(set().union(*coverage.upstream_groups(library).values()), names)
        declared = {name for name, _, _ in declarations(headers)}
        self.assertEqual({function["name"] for function in listed} - declared, set())

        facts = [f"{k} == {v}" for k, v in reported["version_macros"].items() if v is not None]
        # A type that has changed since ROCm 6.3 stays as it was, for the programs of that release.
        kept = {typedef["name"] for typedef in oldest["typedefs"]}
        reported["typedefs"] = [each for each in reported["typedefs"] if each["name"] not in kept]
        for release in (oldest, reported):
            facts += facts_of(release)
        facts += facts_of_enums(later["enums"])
        exported = listed + oldest.get("exported_but_not_in_headers", [])
        functions = {function["name"]: function for function in exported}
        for name, _, parameters in declarations(headers):
            if is_own(name):
                continue
            wanted = functions[name]
            names = re.findall(r" (\w+)(?:,|$)", parameters)
            # One function of ROCm 6.3 misspells ldb.
            spelt = [re.sub("^db$", "ldb", p["name"]) for p in wanted["params"]]
            # Some functions that are in no header leave their last parameter without a name.
            self.assertEqual(names[: len(list(filter(None, spelt)))], list(filter(None, spelt)))
            types = ", ".join(p["type"] for p in wanted["params"])
            facts.append(f"std::is_same<decltype({name}), {wanted['returns']}({types})>::value")

        lines = [f"#include <{library}/{library}.h>", "#include <type_traits>"]
        lines += [f'static_assert({fact}, "{fact}");' for fact in facts]
        self.assert_compiles(CXX, "\n".join(lines))

    @unittest.skipUnless(UPSTREAM.exists(), "upstream's lists of signatures are not here")
    def test_headers_match_upstream(self):
        self.assert_matches_upstream("rocsparse", HEADERS, lambda name: name.startswith("rukh_"))
        as_in_cusparse = re.compile(
            "BsrSet|getNumProducts|estimateMemory|SpVV_bufferSize|updateMat"
        )
        self.assert_matches_upstream("hipsparse", LAYER_HEADERS, as_in_cusparse.search)


if __name__ == "__main__":
    unittest.main()
