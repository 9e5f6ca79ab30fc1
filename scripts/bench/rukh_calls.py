"""Rukh's side of each case, through the C API."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from ctypes import byref, c_double, c_float, c_int64, c_size_t, c_void_p
from functools import partial

import numpy  # type: ignore[import-not-found]
from cases import ON_VECTORS, Array, Case, aligned

Call = Callable[[], object]

EXPECTED_CALLS = 10_000

# These enumerators are part of the ABI.
CPU = ZERO_BASED = DEFAULT_ALGORITHM = 0
I32_INDICES = 2
DATA_TYPES = {"float32": 151, "float64": 152, "int32": 162}
NO_TRANSPOSE, TRANSPOSE = 111, 112
BUFFER_SIZE, PREPROCESS, COMPUTE = 1, 2, 3
ADD, MUL, COPY_LHS, DOT = 0, 2, 4, 6
SUM, MAX = 0, 2
ROW, COLUMN = 0, 2


def address(array: Array) -> c_void_p:
    return c_void_p(array.ctypes.data)


class Rukh:
    def __init__(self, path: str, gives_hints: bool) -> None:
        self.library = ctypes.CDLL(path)
        self.library.rukh_last_error.restype = ctypes.c_char_p
        self.gives_hints = gives_hints
        self.handle = c_void_p()
        self.descriptors = ExitStack()
        self.call("rukh_create_handle", byref(self.handle), CPU)

    def call(self, name: str, *arguments: object) -> None:
        if getattr(self.library, name)(*arguments) != 0:
            raise RuntimeError(self.library.rukh_last_error().decode())

    def describe(self, kind: str, create: str, *arguments: object) -> c_void_p:
        descriptor = c_void_p()
        self.call(create, byref(descriptor), *arguments)
        self.descriptors.callback(self.call, f"rocsparse_destroy_{kind}_descr", descriptor)
        return descriptor

    def vector(self, array: Array) -> c_void_p:
        arguments = c_int64(len(array)), address(array), DATA_TYPES[array.dtype.name]
        return self.describe("dnvec", "rocsparse_create_dnvec_descr", *arguments)

    def tensor(self, array: Array) -> c_void_p:
        extents = (c_int64 * array.ndim)(*array.shape)
        arguments = array.ndim, extents, None, address(array), DATA_TYPES[array.dtype.name]
        return self.describe("dnmat", "rukh_create_tensor_descr", *arguments)

    def matrix(self, case: Case, values: Array) -> c_void_p:
        sizes = map(c_int64, (*case.shape, len(case.columns)))
        arrays = map(address, (case.offsets, case.columns, values))
        types = I32_INDICES, I32_INDICES, ZERO_BASED, DATA_TYPES[values.dtype.name]
        matrix = self.describe("spmat", "rocsparse_create_csr_descr", *sizes, *arrays, *types)
        if self.gives_hints:
            self.call("rukh_spmat_set_expected_calls", matrix, c_int64(EXPECTED_CALLS))
            if case.operation in ("SpMM", *ON_VECTORS):
                self.call("rukh_spmat_set_constant_values", matrix, 1)
        return matrix

    def staged_call(self, case: Case, winners: Array) -> tuple[str, tuple[object, ...]]:
        """Returns the function, and its arguments between the handle and the stage."""
        real = c_double if case.operation in ON_VECTORS else c_float
        one, zero = byref(real(1)), byref(real(0))
        how = DATA_TYPES[case.values.dtype.name], DEFAULT_ALGORITHM
        matrix = self.matrix(case, case.out if case.operation == "SDDMM" else case.values)
        values, u, v, out = map(self.tensor, (case.values, case.u, case.v, case.out))
        match case.operation:
            case "SDDMM":
                return "rocsparse_sddmm", (NO_TRANSPOSE, TRANSPOSE, one, v, u, zero, matrix, *how)
            case "SpMM":
                transposes = NO_TRANSPOSE, NO_TRANSPOSE
                return "rocsparse_spmm", (*transposes, one, matrix, u, zero, out, *how)
            case "SpMV":
                x, y = self.vector(case.u), self.vector(case.out)
                return "rocsparse_spmv", (NO_TRANSPOSE, one, matrix, x, zero, y, *how)
            case "SpSV":
                x, y = self.vector(case.u), self.vector(case.out)
                return "rocsparse_spsv", (NO_TRANSPOSE, one, matrix, x, y, *how)
            case "u_add_v" | "u_dot_v":
                op = ADD if case.operation == "u_add_v" else DOT
                return "rukh_gsddmm", (op, matrix, u, COLUMN, v, ROW, out)
            case "u_mul_e_sum":
                return "rukh_gspmm", (NO_TRANSPOSE, MUL, SUM, matrix, u, values, out, None, None)
            case "copy_u_sum":
                return "rukh_gspmm", (NO_TRANSPOSE, COPY_LHS, SUM, matrix, u, None, out, None, None)
            case "copy_u_max":
                # DGL's kernel always finds the argmax, so Rukh does too.
                results = out, self.tensor(winners), None
                return "rukh_gspmm", (NO_TRANSPOSE, COPY_LHS, MAX, matrix, u, None, *results)
            case "edge_softmax":
                return "rukh_edge_softmax", (NO_TRANSPOSE, matrix, values, out)
        raise ValueError(f"there is no operation {case.operation}")

    @contextmanager
    def prepared(self, case: Case) -> Iterator[Call]:
        winners = aligned(case.v.shape, numpy.int32, 0) if case.operation == "copy_u_max" else None
        with self.descriptors:
            name, operands = self.staged_call(case, winners)
            arguments, size = (self.handle, *operands), c_size_t()
            # SDDMM has a function for each stage, where the others have an argument.
            if case.operation == "SDDMM":
                self.call(f"{name}_buffer_size", *arguments, byref(size))
                buffer = aligned((size.value,), numpy.uint8, 0)
                self.call(f"{name}_preprocess", *arguments, address(buffer))
            else:
                self.call(name, *arguments, BUFFER_SIZE, byref(size), None)
                buffer = aligned((size.value,), numpy.uint8, 0)
                self.call(name, *arguments, PREPROCESS, byref(size), address(buffer))
                arguments += COMPUTE, byref(size)
            yield partial(getattr(self.library, name), *arguments, address(buffer))
