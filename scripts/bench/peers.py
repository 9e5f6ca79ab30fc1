"""The other libraries' side of each case. A peer that is not installed raises ImportError.

Like Rukh, each gets its output beforehand, and may prepare the matrix outside the timed call.
"""

import ctypes
import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, c_double, c_float, c_int, c_void_p
from functools import partial
from pathlib import Path

import numpy  # type: ignore[import-not-found]
from cases import ON_VECTORS, Case, aligned
from rukh_calls import EXPECTED_CALLS, Call, address


class Loops:
    """The loops of loops.c."""

    def __init__(self, path: str) -> None:
        self.library = ctypes.CDLL(path)

    @contextmanager
    def prepared(self, case: Case) -> Iterator[Call]:
        sizes = case.shape[:1] if case.operation in ON_VECTORS else (case.shape[0], case.u.shape[1])
        left = case.v if case.operation == "SDDMM" else case.values
        arrays = map(address, (case.offsets, case.columns, left, case.u, case.out))
        yield partial(getattr(self.library, case.operation.lower()), *sizes, *arrays)


class MatrixDescription(ctypes.Structure):
    _fields_ = (("type", c_int), ("mode", c_int), ("diag", c_int))


class Mkl:
    """MKL's inspector and executor."""

    NO_TRANSPOSE, ROW_MAJOR, ZERO_BASED = 10, 101, 0
    GENERAL, LOWER = MatrixDescription(20, 40, 50), MatrixDescription(23, 40, 50)

    def __init__(self) -> None:
        found = sorted(Path(sys.prefix, "lib").glob("libmkl_rt.so*"))
        try:
            self.library = ctypes.CDLL(str(found[0]) if found else "libmkl_rt.so")
        except OSError as error:
            raise ImportError(error) from None

    def call(self, name: str, *arguments: object) -> None:
        if status := getattr(self.library, f"mkl_sparse_{name}")(*arguments):
            raise RuntimeError(f"mkl_sparse_{name} answered {status}")

    @contextmanager
    def prepared(self, case: Case) -> Iterator[Call]:
        matrix, width = c_void_p(), case.u.shape[1]
        create = "d_create_csr" if case.operation in ON_VECTORS else "s_create_csr"
        arrays = map(address, (case.offsets, case.offsets[1:], case.columns, case.values))
        self.call(create, byref(matrix), self.ZERO_BASED, *case.shape, *arrays)
        hint = matrix, self.NO_TRANSPOSE, self.GENERAL
        u, out = address(case.u), address(case.out)
        if case.operation == "SpMV":
            self.call("set_mv_hint", *hint, EXPECTED_CALLS)
            product = partial(self.library.mkl_sparse_d_mv, self.NO_TRANSPOSE, c_double(1), matrix)
            product = partial(product, self.GENERAL, u, c_double(0), out)
        elif case.operation == "SpSV":
            self.call("set_sv_hint", matrix, self.NO_TRANSPOSE, self.LOWER, EXPECTED_CALLS)
            system = self.NO_TRANSPOSE, c_double(1), matrix, self.LOWER
            product = partial(self.library.mkl_sparse_d_trsv, *system, u, out)
        else:
            self.call("set_mm_hint", *hint, self.ROW_MAJOR, width, EXPECTED_CALLS)
            product = partial(self.library.mkl_sparse_s_mm, self.NO_TRANSPOSE, c_float(1), matrix)
            dense = self.ROW_MAJOR, u, width, width, c_float(0), out, width
            product = partial(product, self.GENERAL, *dense)
        self.call("optimize", matrix)
        yield product
        self.call("destroy", matrix)


class PyTorch:
    def __init__(self) -> None:
        self.torch = importlib.import_module("torch")

    @contextmanager
    def prepared(self, case: Case) -> Iterator[Call]:
        torch = self.torch
        offsets, columns = map(torch.from_numpy, (case.offsets, case.columns))
        values, u, v, out = map(torch.from_numpy, (case.values, case.u, case.v, case.out))
        stored = out[:, 0] if case.operation == "SDDMM" else values
        matrix = torch.sparse_csr_tensor(offsets, columns, stored, case.shape)
        if case.operation == "SDDMM":
            yield partial(torch.sparse.sampled_addmm, matrix, v, u.t(), beta=0, out=matrix)
        elif case.operation == "SpMM":
            yield partial(torch.addmm, out, matrix, u, beta=0, out=out)
        else:
            yield partial(torch.mv, matrix, u[:, 0], out=out[:, 0])


class Dgl:
    """DGL's kernels alone. The calls in dgl.ops are slower, since they allocate their results."""

    SOURCE, DESTINATION = 0, 2

    def __init__(self) -> None:
        self.dgl = importlib.import_module("dgl")
        self.torch = importlib.import_module("torch")

    @contextmanager
    def prepared(self, case: Case) -> Iterator[Call]:
        kernels, tensor = self.dgl._sparse_ops, self.torch.from_numpy
        rows = numpy.repeat(numpy.arange(len(case.v), dtype=numpy.int32), numpy.diff(case.offsets))
        block = self.dgl.create_block((tensor(case.columns), tensor(rows)), *case.shape[::-1])
        block.create_formats_()
        graph, none = block._graph, kernels.to_dgl_nd(None)
        arrays = case.values.reshape(len(rows), -1), case.u, case.v, case.out
        values, u, v, out = (kernels.to_dgl_nd(tensor(array)) for array in arrays)
        spmm = partial(kernels._CAPI_DGLKernelSpMM, graph)
        if case.operation in ("SDDMM", "u_dot_v", "u_add_v"):
            op = "add" if case.operation == "u_add_v" else "dot"
            targets = self.SOURCE, self.DESTINATION
            yield partial(kernels._CAPI_DGLKernelSDDMM, graph, op, u, v, out, *targets)
        elif case.operation == "edge_softmax":
            softmax = kernels._CAPI_DGLKernelEdge_softmax_forward
            yield partial(softmax, graph, "copy_rhs", none, values, out)
        elif case.operation == "copy_u_max":
            winners = kernels.to_dgl_nd(tensor(aligned(case.v.shape, numpy.int32, 0)))
            yield partial(spmm, "copy_lhs", "max", u, none, out, winners, none)
        else:
            op, weights = ("mul", values) if case.operation == "u_mul_e_sum" else ("copy_lhs", none)
            clear = tensor(case.out).zero_  # The kernel adds to what the output holds.
            yield lambda: (clear(), spmm(op, "sum", u, weights, out, none, none))
