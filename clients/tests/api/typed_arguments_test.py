"""Spoils one argument at a time in every routine on bare arrays, and tries the debug switches."""

import ctypes
import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
sys.path.insert(0, str(ROOT / "scripts"))
import generate  # noqa: E402

os.environ["RUKH_BACKEND"] = "cpu"
LIBRARY = ctypes.CDLL(os.environ["RUKH_LIBRARY"])
LIBRARY.rukh_last_error.restype = ctypes.c_char_p
HANDLE, NOT_IMPLEMENTED, POINTER, SIZE, VALUE, UNSORTED = 1, 2, 3, 4, 7, 12
INTERFACE = generate.load()
ENUMS = INTERFACE.rocsparse.enums
HEADERS = [header for header in INTERFACE.headers if header.is_typed]
OPTIONAL = re.compile(
    r".(csr|bsr)mv(_ex)? info|csr(it)?sv_zero_pivot descr|.[bc]srgemm_buffer_size (alpha|beta)"
    r"|.* perm|.*numeric_boost enable_boost|.bsrpad_value value|.csrcolor reordering"
    r"|.csritsv_solve(_ex)? host_(tol|history)|.?csritilu0_(?!buffer_size).* buffer_size"
    r"|(.gemvi|.gtsv_no_pivot.*|.?(csr|gebsr)2gebsr.*|.prune_dense2csr(_nnz)?) temp_buffer"
    r"|.prune_.*buffer_size csr_(val|col_ind)(_C)?|.csr2gebsr_buffer_size csr_(val|col_ind)"
)
# These are refused as values, not as sizes.
NOT_A_SIZE = re.compile(r".?csritilu0.* (option|nmaxiter|nfreeiter)|.csr2hyb user_ell_width")
UNSORTED_IS_FINE = re.compile(
    "(?<!ge)bsrmv|coomv|gemmi|[bc]srgemm|coo2dense|sort|_clear|_pivot|bsrpad"
)
ANY_TYPE_IS_FINE = re.compile("csrmv|coo2dense|csr2(ge)?bsr|compress|prune|sort|_clear|_pivot")
# With these, each routine reads all of its arguments.
CHOSEN = {
    "partition_type": 1,
    "option": 16,
    "buffer_size": ctypes.c_size_t(1 << 10),
    "user_ell_width": 1,
    "datatype": 151,
}


class Complex(ctypes.Structure):
    _fields_ = (("parts", ctypes.c_double * 2),)


class FloatComplex(ctypes.Structure):
    _fields_ = (("parts", ctypes.c_float * 2),)


BY_VALUE = {
    "float": ctypes.c_float,
    "double": ctypes.c_double,
    "rocsparse_float_complex": FloatComplex,
    "rocsparse_double_complex": Complex,
}


def created(kind):
    pointer = ctypes.c_void_p()
    assert getattr(LIBRARY, f"rocsparse_create_{kind}")(ctypes.byref(pointer)) == 0
    return pointer


def diagonal_hyb(letter, objects):
    hyb, indices, values = created("hyb_mat"), (ctypes.c_int * 3)(0, 1, 2), (ctypes.c_double * 4)()
    handle, descr = objects["rocsparse_handle"], objects["rocsparse_mat_descr"]
    convert = getattr(LIBRARY, f"rocsparse_{letter}csr2hyb")
    assert convert(handle, 2, 2, descr, values, indices, indices, hyb, 0, 0) == 0
    return hyb


def good(function, parameter, objects):
    """Every sparse matrix is a diagonal one of 2 x 2."""
    name, type = parameter.name, parameter.type.removeprefix("const ")
    if name in CHOSEN and not type.endswith("*"):
        return CHOSEN[name]
    if "gpsv" in function.name and name == "m":
        return 3
    if type == "rocsparse_hyb_mat":
        letter = re.match("rocsparse_([sdcz])(hyb|csr)", function.name)
        return diagonal_hyb(letter[1] if letter else "s", objects)
    if type in objects:
        return objects[type]
    if type in ENUMS:
        return min(ENUMS[type].values()) + (name in ("copy_values", "indextype"))
    if type in BY_VALUE:
        return BY_VALUE[type]()
    if type == "rocsparse_int*":
        # An analysis remembers the addresses.
        array = objects.setdefault(name, (ctypes.c_int * 3)())
        array[:] = [1, 1, 1] if re.match("nnz_per|.*nmaxiter", name) else [0, 1, 2]
        if name == "bsr_end_ptr":
            array[:] = [1, 2, 2]
        return array
    if type.endswith("*"):
        part = ctypes.c_double if "double" in type else ctypes.c_float
        if name in ("temp_buffer", "buffer"):
            return objects["buffer"]
        return (part * 16)(*[0 if name == "threshold" else 1] * 16)
    return ctypes.c_int64(1 if "dim" in name or "width" in name else 2)


def spoiled(parameter):
    """The value, and the status for it."""
    type = parameter.type.removeprefix("const ")
    if type in ENUMS:
        return -1, VALUE
    if type in BY_VALUE:
        kind = BY_VALUE[type]
        return kind((-1, 0)) if "complex" in type else kind(-1), VALUE
    if type in ("rocsparse_int", "int", "int64_t"):
        return ctypes.c_int64(-1), SIZE
    return None, HANDLE if parameter.name == "handle" else POINTER


class TypedArgumentsTest(unittest.TestCase):
    def calls(self):
        """Each function with a way to call it, in an order in which analyses come first."""
        for header in HEADERS:
            objects = {
                f"rocsparse_{each}": created(each) for each in ("handle", "mat_descr", "mat_info")
            }
            objects["buffer"] = ctypes.create_string_buffer(1 << 20)
            for function in sorted(
                header.functions, key=lambda each: ("clear" in each.name, "boost" in each.name)
            ):

                def call(function=function, objects=objects, **changes):
                    arguments = [
                        changes.get(p.name, good(function, p, objects)) for p in function.parameters
                    ]
                    return getattr(LIBRARY, function.name)(*arguments)

                with self.subTest(function.name):
                    self.assertEqual(call(), 0, LIBRARY.rukh_last_error())
                yield function, call

    def test_each_bad_argument_is_named(self):
        count = 0
        for function, call in self.calls():
            count += 1
            for parameter in function.parameters:
                label = f"{function.name.removeprefix('rocsparse_')} {parameter.name}"
                value, status = spoiled(parameter)
                if status == SIZE and NOT_A_SIZE.fullmatch(label):
                    status = VALUE
                if not OPTIONAL.fullmatch(label):
                    with self.subTest(label):
                        self.assertEqual(call(**{parameter.name: value}), status)
                        self.assertIn(parameter.name, LIBRARY.rukh_last_error().decode())
        self.assertGreater(count, 500)

    def test_matrix_types_and_unsorted_storage(self):
        symmetric, unsorted = created("mat_descr"), created("mat_descr")
        LIBRARY.rocsparse_set_mat_type(symmetric, 1)
        LIBRARY.rocsparse_set_mat_storage_mode(unsorted, 1)
        for function, call in self.calls():
            for name in (p.name for p in function.parameters if p.type.endswith("mat_descr")):
                with self.subTest(f"{function.name} {name}"):
                    if not ANY_TYPE_IS_FINE.search(function.name):
                        self.assertEqual(call(**{name: symmetric}), NOT_IMPLEMENTED)
                    status = 0 if UNSORTED_IS_FINE.search(function.name) else UNSORTED
                    self.assertEqual(call(**{name: unsorted}), status)


SWITCHES = (
    "",
    "_verbose",
    "_arguments",
    "_arguments_verbose",
    "_kernel_launch",
    "_force_host_assert",
)
REPORT = f"""
import ctypes, os, sys
library = ctypes.CDLL(os.environ["RUKH_LIBRARY"])
for call in sys.argv[1:]:
    getattr(library, "rocsparse_" + call)()
library.rocsparse_create_mat_info(None)
print(*(getattr(library, "rocsparse_state_debug" + name)() for name in {SWITCHES}), sep="")
"""


class DebugSwitchesTest(unittest.TestCase):
    def assert_states(self, states, *calls, **variables):
        command = [sys.executable, "-c", REPORT, *calls]
        done = subprocess.run(
            command, env=os.environ | variables, text=True, capture_output=True, check=True
        )
        self.assertEqual(done.stdout.strip(), states)
        reason = "rocsparse_create_mat_info: info is null (rocsparse_status_invalid_pointer)\n"
        self.assertEqual(done.stderr, reason if "1" in (states[1], states[3]) else "")

    def test_each_has_a_variable_and_two_functions(self):
        self.assert_states("000000")
        implied = ("111100", "010000", "001100", "000100", "000010", "000001")
        for name, states in zip(SWITCHES, implied, strict=True):
            self.assert_states(states, f"enable_debug{name}")
            self.assert_states("000000", f"enable_debug{name}", f"disable_debug{name}")
            self.assert_states(
                states if name else "111101", **{f"ROCSPARSE_DEBUG{name.upper()}": "1"}
            )

    def test_a_variable_overrides_the_general_one(self):
        self.assert_states(
            "100001",
            ROCSPARSE_DEBUG="1",
            ROCSPARSE_DEBUG_VERBOSE="0",
            ROCSPARSE_DEBUG_ARGUMENTS="0",
        )


if __name__ == "__main__":
    unittest.main()
