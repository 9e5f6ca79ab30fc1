"""scripts/bench/compare, on the package's library. Its peers here are PyTorch and the loops."""

import re
import subprocess
from pathlib import Path

import pytest
import scipy
from reference import run_python

import rukh

COMPARE = Path(__file__).parents[3] / "scripts/bench/compare"
LIBRARY = Path(rukh.__file__).with_name("librukh.so")


@pytest.fixture
def matrix(tmp_path):
    """It is not square, and has empty rows."""
    path = tmp_path / "small.mtx"
    scipy.io.mmwrite(path, scipy.sparse.random(40, 30, density=0.05, random_state=1))
    return path


def compare(library, matrix):
    return run_python(COMPARE, library, matrix, "--widths", 3, 32, "--seconds", 0)


def test_it_prints_each_product_with_and_without_hints(matrix):
    done = compare(LIBRARY, matrix)
    assert done.returncode == 0, done.stderr
    shape = re.sub(r"\d+\.\d\d", "N", done.stdout).splitlines()
    assert "| Operation | Without hints | With hints |" in shape
    names = "SDDMM", "SpMM", "SpMV", "SpSV"
    assert {f"| {name} | N (N) | N (N) |" for name in names} <= set(shape)
    assert "| small | N / N | N / N | N / N | N / N |" in shape
    assert re.search(r"\| Operation \| PyTorch \|.* Loop \|", done.stdout)


def test_a_wrong_result_ends_it(matrix, tmp_path):
    source, library = tmp_path / "idle.c", tmp_path / "idle.so"
    source.write_text("int rocsparse_spmm(void) { return 0; }\n")
    rest = ["-Wl,--no-as-needed", LIBRARY, f"-Wl,-rpath,{LIBRARY.parent}"]
    subprocess.check_call(["cc", "-shared", source, *rest, "-o", library])
    done = compare(library, matrix)
    assert (done.returncode, done.stdout) == (1, "")
    assert "SpMM of small at width 3 has a wrong result: Without hints, With hints\n" in done.stderr


@pytest.mark.parametrize("text", ["", "%%MatrixMarket matrix coordinate real general\n2 3 0\n"])
def test_a_file_without_entries_is_named(matrix, text):
    matrix.write_text(text)
    done = compare(LIBRARY, matrix)
    assert done.returncode == 2 and "small.mtx cannot be used" in done.stderr
