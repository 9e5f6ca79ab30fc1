"""Calls each function in each of its Fortran forms, into C++ stubs that check what arrives.

Argument k is the number k, or leads to a byte that holds k. The C++ compiler says what each
parameter is, so nothing here rests on the generator's table of types. The generator does say
which pointers are to arrays; the programs in fortran/ try that.
"""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
sys.path.insert(0, str(ROOT / "scripts"))
import generate  # noqa: E402
from generate.fortran_interfaces import is_array  # noqa: E402

API = generate.load().everything
CXX = [os.environ["CXX"], "-std=c++17", f"-I{ROOT}/include"]
CXX += [f"-I{ROOT}/include/rukh/hip-stand-in"]
FC = [os.environ["FC"], "-std=f2008", "-Wall", "-Werror"]
MODULES = ["rocsparse_enums", "rocsparse", "rukh", "hipfort", "hipfort_hipsparse"]
FORMS = ["base", "addresses", "variables", "arrays"]
UPSTREAM_VARIABLES = re.compile(r"(?i).*get_?(version|git_?rev(ision)?|pointer_?mode)")
VARIABLES = {"hipDeviceProp_t": "properties", "rukh_attention_options": "options"}

HEADERS = """
#include <hip/hip_runtime.h>
#include <hipblas.h>
#include <hipsparse/hipsparse.h>
#undef hipsparseSpSM_solve
#include <rukh/rukh.h>
"""
KINDS = """
#include <cstdio>
#include <type_traits>
template <class T, class = void> constexpr bool is_complex = false;
template <class T> constexpr bool is_complex<T, decltype(void(T::y))> = true;
template <class T> void kind() {
    if constexpr (std::is_pointer_v<T>) kind<std::remove_pointer_t<T>>(), printf("*");
    else if constexpr (std::is_function_v<T>) printf("code");
    else if constexpr (std::is_floating_point_v<T>) printf("real%zu", sizeof(T));
    else if constexpr (std::is_scalar_v<T>) printf("integer%zu", sizeof(T));
    else if constexpr (is_complex<T>) printf("complex%zu", sizeof(T) / 2);
    else printf("other");
}
template <class R, class... P> void describe(R (*)(P...)) {
    kind<R>(), ((printf(" "), kind<P>()), ...), puts("");
}
"""
STUBS = """
#include <cstdio>
#include <type_traits>
template <class T> bool holds(T value, int k) {
    using Target = std::remove_pointer_t<T>;
    if constexpr (std::is_class_v<T>) return value.x == k && value.y == -k;
    else if constexpr (!std::is_pointer_v<T>) return value == T(k);
    else if constexpr (std::is_function_v<Target>) return value == nullptr;
    else if constexpr (std::is_pointer_v<Target>) return holds(*value, k);
    else return *(const char*)value == k;
}
#define EXPECT(name, k) if (!holds(name, k)) printf("%s: %s\\n", __func__, #name);
"""
# It takes c_loc from the modules, which makes gfortran 12 depend on the order of the forms.
PROGRAM = """
use rukh
use hipfort
use hipfort_hipblas
use hipfort_hipsparse
implicit none
integer :: k
character, target :: integer1(40) = [(achar(k), k = 1, 40)]
integer(4) :: integer4(40) = [(k, k = 1, 40)]
integer(8) :: integer8(40) = [(k, k = 1, 40)]
real(4) :: real4(40)
real(8) :: real8(40)
complex(4) :: complex4(40)
complex(8) :: complex8(40)
type(c_ptr) :: pointers(40)
type(hipDeviceProp_t), target :: properties
type(rukh_attention_options), target :: options
real4 = transfer(integer4, real4)
real8 = transfer(integer8, real8)
complex4 = cmplx(real4, kind=4)
complex8 = cmplx(real8, kind=8)
options = transfer(repeat(achar(3), int(c_sizeof(options))), options)
pointers = [(c_loc(integer1(k)), k = 1, 40)]
properties%name = achar(1)
"""


def argument(function, form, parameter, kind, k):
    """As docs/fortran.md says."""
    if number := re.fullmatch(r"(integer|real)(\d)", kind):
        return f"{k}_{number[2]}" if number[1] == "integer" else f"{k}.0_{number[2]}"
    if number := re.fullmatch(r"complex(\d)", kind):
        return f"({k}.0_{number[1]}, -{k}.0_{number[1]})"
    if kind == "code*":
        return "c_null_funptr"
    if kind.endswith("**"):
        return f"pointers({k})"
    if parameter.type == "hipDeviceProp_t*":
        return "properties"
    if parameter.type == "const rukh_attention_options*" and form in ("variables", "arrays"):
        return "options"
    if kind == "other*" or not is_variable(function, form, parameter, kind):
        return f"c_loc(integer1({k}))"
    is_text_array = kind == "integer1*" and form in ("base", "addresses")
    return (
        f"{kind[:-1]}({k}:)"
        if is_text_array or is_library_array(function, parameter)
        else f"{kind[:-1]}({k})"
    )


def is_runtime(function):
    return re.match("rukh_hip[A-Z]", function.symbol)


def is_library_array(function, parameter):
    return is_array(parameter) and not is_runtime(function)


def is_variable(function, form, parameter, kind):
    if is_runtime(function):
        return kind != "integer1*"
    if form == "arrays":
        return True
    if form == "variables":
        return not is_array(parameter)
    if form == "addresses":
        return UPSTREAM_VARIABLES.fullmatch(function.name)
    if re.match(r"hipsparse([XDCZ]|S(?!p(?!rune))).*_bufferSize", function.name):
        return parameter is function.parameters[-1] and "SpMat" not in str(function)
    return function.name in ("rocsparse_get_version", "rocsparse_get_git_rev")


def call(function, form, kinds):
    returns, *kinds = kinds.split()
    pairs = enumerate(zip(function.parameters, kinds, strict=True), 1)
    arguments = ", &\n".join(argument(function, form, *pair, k) for k, pair in pairs)
    text = f"{function.name}({arguments})"
    if returns == "other":
        return f"call {text}"
    result = f"transfer({text}, 0_8)" if returns.endswith("*") else text
    return f"if ({result} /= 1) &\nerror stop '{function.name}: result'"


def signature(function):
    return f"{function.returns} (*)({', '.join(each.type for each in function.parameters)})"


def stub(function):
    """It has the header's symbol only if it has the header's signature."""
    parameters = ", ".join(f"__typeof__({each.type}) {each.name}" for each in function.parameters)
    checks = "".join(f"EXPECT({each.name}, {k})" for k, each in enumerate(function.parameters, 1))
    returns = function.returns
    return f"{returns} {function.name}({parameters}) {{ {checks} return ({returns})1; }}"


class FortranTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_here(self, *command):
        result = subprocess.run(command, cwd=self.folder, text=True, capture_output=True)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def compile(self, compiler, name, lines, *more):
        (self.folder / name).write_text("\n".join(lines) + "\n")
        return self.run_here(*compiler, name, *more)

    def compile_modules(self, *flags, names=MODULES):
        self.run_here(sys.executable, ROOT / "scripts/generate-api", "--build", ".", *flags)
        self.run_here(*FC, "-c", *(next(self.folder.glob(f"**/{name}.f90")) for name in names))

    def compile_program(self, statements, *more):
        self.compile([*FC, "-Wno-unused"], "program.f90", [PROGRAM, *statements, "end"], *more)

    def compile_calls(self, forms):
        lines = [f"describe(({signature(function)})nullptr);" for function in API.functions]
        self.compile(CXX, "kinds.cpp", [HEADERS, KINDS, "int main() {", *lines, "}"])
        kinds = self.run_here("./a.out").splitlines()
        pairs = list(zip(API.functions, kinds, strict=True))
        calls = {call(function, form, its) for function, its in pairs for form in forms}
        self.compile_program(sorted(calls), "-c")
        return {line.split()[0] for line in self.run_here("nm", "-uP", "program.o").splitlines()}

    def test_every_exported_function_gets_its_arguments(self):
        self.compile_modules()
        called = self.compile_calls(FORMS)
        libraries = list(Path(os.environ["RUKH_LIBRARIES"]).glob("lib[rh]??sparse.so"))
        exported = self.run_here("nm", "-DP", "--defined-only", *libraries)
        self.assertIn("rocsparse_sddmm T", exported)
        self.assertEqual(set(re.findall(r"^(\w+) T", exported, re.MULTILINE)) - called, set())

        self.compile(CXX, "stubs.cpp", [HEADERS, STUBS, *map(stub, API.functions)], "-c")
        self.run_here(*FC, "program.o", "stubs.o")
        self.assertEqual(self.run_here("./a.out").splitlines(), [])

    def test_enumerators_flags_and_layouts_are_those_of_c(self):
        source = self.compile(CXX, "headers.cpp", [HEADERS], "-E", "-dD")
        bodies = re.findall(r"\benum (?:\w+ )?: int *\{([^}]*)\}", source)
        names = re.findall(r"(?:^|,)\s*(\w+)", ",".join(bodies))
        names += re.findall(r"#define (hip(?!sparse)\w+) \d", source)
        for name in ("rukh_op_dot", "HIP_R_32F", "hipEventDefault", "HIPSPARSE_STATUS_SUCCESS"):
            self.assertIn(name, names)
        facts = {name: name for name in names}
        for struct, variable in VARIABLES.items():
            facts[f"sizeof({struct})"] = f"c_sizeof({variable})"
            for field in API.structs[struct].fields:
                member = f"{variable}%{field.name}"
                facts[f"sizeof({struct}::{field.name})"] = f"c_sizeof({member})"
                facts[f"offsetof({struct}, {field.name})"] = (
                    f"transfer(c_loc({member}), 0_8) - transfer(c_loc({variable}), 0_8)"
                )

        lines = [f'printf("{fact} %ld\\n", long({fact}));' for fact in facts]
        self.compile(CXX, "facts.cpp", [HEADERS, "int main() {", *lines, "}"])
        wanted = self.run_here("./a.out").splitlines()
        self.compile_modules()
        self.compile_program(f"print '(a, i0)', '{c} ', &\n{own}" for c, own in facts.items())
        self.assertEqual(self.run_here("./a.out").splitlines(), wanted)

    def test_real_hip_is_bound_by_its_own_symbols(self):
        self.compile_modules("--real-hip")
        called = self.compile_calls(["base"])
        self.assertEqual({function.name for function in API.functions} - called, set())

    def test_hipsparse_needs_only_its_enumerators(self):
        self.compile_modules(names=["hipsparse_enums", "hipsparse"])


if __name__ == "__main__":
    unittest.main()
