"""The benchmark's cases: their operands, and the right results as NumPy computes them in float64.

A case is a folder of arrays, so that processes of different Pythons can read it.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy  # type: ignore[import-not-found]
import scipy.io
import scipy.sparse.linalg

Array = Any

PRODUCTS = ("SDDMM", "SpMM")
GRAPH_OPERATIONS = ("u_add_v", "u_dot_v", "u_mul_e_sum", "copy_u_sum", "copy_u_max", "edge_softmax")
ON_VECTORS = ("SpMV", "SpSV")
OPERATIONS = (*PRODUCTS, *ON_VECTORS, *GRAPH_OPERATIONS)
HEADS = 8
CACHE_LINE = 64
CHUNK = 1 << 16  # NumPy's temporaries of this many elements stay in the cache.


@dataclass(frozen=True)
class Case:
    """A CSR matrix and row-major operands. As a graph, a row is a destination."""

    operation: str
    shape: tuple[int, int]
    offsets: Array
    columns: Array
    values: Array  # A number for each entry, or in the softmax for each entry and head.
    u: Array  # A dense row for each column of the matrix.
    v: Array  # A dense row for each row.
    out: Array


def read_pattern(path: Path) -> Any:
    matrix = scipy.sparse.csr_matrix(scipy.io.mmread(path))
    if not 0 < matrix.nnz < 2**31:
        raise ValueError(f"it has {matrix.nnz} entries, but needs from 1 to 2^31 - 1")
    return matrix


def _lower_triangle(pattern: Any) -> Any:
    """Its entries are negative and add up to half its diagonal, so the solution is positive."""
    side = min(pattern.shape)
    below = scipy.sparse.tril(pattern[:side, :side], -1, "csr")
    below.data = -numpy.linspace(0.5, 1.5, below.nnz)
    triangle = scipy.sparse.csr_matrix(below + scipy.sparse.diags(1 - 2 * below @ numpy.ones(side)))
    triangle.sort_indices()
    return triangle


def write(folder: Path, operation: str, pattern: Any, width: int) -> None:
    """All operands are positive, so that no sum cancels and the errors have a relative bound."""
    random = numpy.random.default_rng(1)
    dtype = numpy.float64 if operation in ON_VECTORS else numpy.float32
    pattern = _lower_triangle(pattern) if operation == "SpSV" else pattern
    heads = (HEADS,) if operation == "edge_softmax" else ()
    rows, columns = pattern.shape
    shapes = (pattern.nnz, *heads), (columns, width), (rows, width)
    values, u, v = (0.5 + random.random(shape, dtype) for shape in shapes)
    values = pattern.data if operation == "SpSV" else values
    expected, terms = _reference(operation, pattern, values, u, v)
    arrays = {
        "offsets": pattern.indptr.astype(numpy.int32),
        "columns": pattern.indices.astype(numpy.int32),
        "values": values,
        "u": u,
        "v": v,
        "expected": expected.astype(dtype, copy=False),
        # Each term of a sum rounds once. The rest is for the products, exp and the reference.
        "tolerance": (terms + 8) * numpy.finfo(dtype).eps,
    }
    for name, array in arrays.items():
        numpy.save(folder / name, array)


def _reference(operation: str, pattern: Any, values: Array, u: Array, v: Array) -> Array:
    """Returns the result, and the most terms in any of its sums."""
    lengths, columns, width = numpy.diff(pattern.indptr), pattern.indices, u.shape[1]
    rows = numpy.repeat(numpy.arange(len(v)), lengths)
    if operation == "u_add_v":
        return u[columns] + v[rows], 1  # This is the correctly rounded sum.
    if operation in ("SDDMM", "u_dot_v"):
        dots = [
            numpy.einsum("ek,ek->e", u[columns[part]], v[rows[part]], dtype=float)
            for part in _chunks(pattern.nnz, width)
        ]
        return numpy.concatenate(dots)[:, None], width
    if operation == "SpSV":
        # A row passes on at most half the errors of those that it needs.
        return scipy.sparse.linalg.spsolve_triangular(pattern, u), 4 * lengths.max()
    if operation == "copy_u_max":
        maxima = numpy.full_like(v, -numpy.inf)
        maxima[lengths > 0] = numpy.maximum.reduceat(u[columns], pattern.indptr[:-1][lengths > 0])
        return maxima, 1
    if operation == "edge_softmax":
        powers = numpy.exp(values, dtype=float)
        sums = numpy.stack([numpy.bincount(rows, head) for head in powers.T], axis=1)
        return powers / sums[rows], lengths.max()
    weights = numpy.ones(pattern.nnz) if operation == "copy_u_sum" else values.astype(float)
    matrix = scipy.sparse.csr_matrix((weights, columns, pattern.indptr), pattern.shape)
    return matrix @ u.astype(float), lengths.max()


def _chunks(rows: int, width: int) -> list[slice]:
    step = max(CHUNK // width, 1)
    return [slice(start, start + step) for start in range(0, rows, step)]


def aligned(shape: tuple[int, ...], dtype: Any, content: Array) -> Array:
    """Returns an array that starts a cache line, as PyTorch's and MKL's allocators give."""
    size = int(numpy.prod(shape)) * numpy.dtype(dtype).itemsize
    block = numpy.empty(size + CACHE_LINE, numpy.uint8)
    start = -block.ctypes.data % CACHE_LINE
    array = block[start : start + size].view(dtype).reshape(shape)
    array[...] = content
    return array


def _stored(folder: Path, name: str) -> Array:
    return numpy.asarray(numpy.load(folder / f"{name}.npy", mmap_mode="r"))


def read(folder: Path, operation: str) -> Case:
    stored = [_stored(folder, name) for name in ("offsets", "columns", "values", "u", "v")]
    offsets, columns, values, u, v = (aligned(each.shape, each.dtype, each) for each in stored)
    # An element that a library does not write stays negative, which no right result is.
    out = aligned(_stored(folder, "expected").shape, values.dtype, -1)
    return Case(operation, (len(v), len(u)), offsets, columns, values, u, v, out)


def is_right(folder: Path, out: Array) -> bool:
    expected, tolerance = _stored(folder, "expected"), float(_stored(folder, "tolerance"))
    return all(
        numpy.allclose(out[part], expected[part], rtol=tolerance, atol=0)
        for part in _chunks(*out.shape)
    )
