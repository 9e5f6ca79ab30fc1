"""What the bench verifies and times."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sweep:
    """One run of the bench against cuSPARSE, in each of the function's types."""

    function: str
    layout: str
    flags: str
    # A generated matrix of `rows` rows, or a grid of about so many. Without it, each real matrix.
    matrix: str = ""
    rows: int = 0


# For each function, the bench's column that holds the width, its types, and its layouts' flags.
WIDTH_COLUMNS = {"sddmm": "K", "spmm": "N", "csrsm": "nrhs"}
TYPES = {"sddmm": "s h", "spmm": "s h", "spmv": "s"}
TYPES |= dict.fromkeys(["csrgemm", "csrsv", "csrsm", "csrilu0"], "d")
LAYOUTS = {
    ("sddmm", "row"): "--format 2 --order 0 --transposeB T",
    ("sddmm", "column"): "--format 2",
    ("spmm", "row"): "--format 2 --transposeA N T --orderB 0 --orderC 0",
    ("spmm", "column"): "--format 2",
    ("spmv", "vector"): "--format 2 --transposeA N T",
    ("csrgemm", "sparse"): "",
    ("csrsv", "vector"): "",
    ("csrsm", "row"): "--orderB 0 --orderC 0",
    ("csrsm", "column"): "",
    ("csrilu0", "sparse"): "",
}

SQUARE = "--dimx {square} --dimy {square}"
CUBE = "--dimx {cube} --dimy {cube} --dimz {cube}"
# The square of a graph with larger hubs would be nearly dense.
THIN_GRAPH = "--power-law 4 -m {rows}"

# A generated case has 64 million dense elements: over twice an H100's L2 cache in f16, and seconds
# of the host's time. The real matrices come first, so a table that runs out of time has them all.
TABLE_SWEEPS = [
    Sweep("sddmm", "row", "-k 32 128 -v 1"),
    Sweep("spmm", "row", "-n 32 128 -v 1"),
    Sweep("sddmm", "column", "-k 64 -v 1"),
    Sweep("spmm", "column", "-n 64 -v 1"),
    Sweep("sddmm", "row", "-k 256", "--power-law 32 -m {rows}", 125_000),
    Sweep("spmm", "row", "-n 256", "--power-law 32 -m {rows}", 125_000),
    Sweep("sddmm", "row", "-k 128", CUBE, 250_000),
    Sweep("spmm", "column", "-n 64", SQUARE, 500_000),
    Sweep("sddmm", "row", "-k 32", "--power-law 8 -m {rows}", 1_000_000),
]

# Every function comes once before any comes again.
SOLVER_SWEEPS = [
    Sweep("spmv", "vector", "", CUBE, 500_000),
    Sweep("csrgemm", "sparse", "", SQUARE, 100_000),
    Sweep("csrsv", "vector", "--uplo L U", CUBE, 250_000),
    Sweep("csrsm", "row", "-n 16", CUBE, 64_000),
    Sweep("csrilu0", "sparse", "", CUBE, 64_000),
    Sweep("spmv", "vector", "", "--power-law 16 -m {rows}", 800_000),
    Sweep("csrgemm", "sparse", "", THIN_GRAPH, 10_000),
    Sweep("csrsv", "vector", "", SQUARE, 250_000),
    Sweep("csrsm", "column", "-n 16", CUBE, 64_000),
    Sweep("csrilu0", "sparse", "", SQUARE, 250_000),
    Sweep("spmv", "vector", "-v 1"),
    Sweep("csrsv", "vector", ""),
    Sweep("csrilu0", "sparse", ""),
    Sweep("csrgemm", "sparse", ""),
]

# The functions that are not compared with cuSPARSE: each line is a sweep's flags and its rows.
GRAPH = "--format 2 --power-law 16 -m {rows}"
FLOATS = "-r s d c z h b"
HEADS = f"-r s d h b --heads 2 {GRAPH}"
REDUCERS = "--op mul --reduce mean max --transposeA N T"
SCORES = "--score dot additive --dropout 0 0.3 --bias 1 --alpha 0.25"
VERIFIED_SWEEPS = [
    (f"-f elementwise {FLOATS} i l --op add div --bias 0 1 -m {{rows}} -n 1001", 301),
    (f"-f dot {FLOATS} i l -m 3 -n {{rows}} 33", 200_001),
    (f"-f matmul {FLOATS} --transposeA N C --beta 2 --batch_count_A 3 -m {{rows}} -n 65", 131),
    (f"-f addmm {FLOATS} --bias 0 1 -n 33 {GRAPH}", 2000),
    (f"-f addmm_backward {FLOATS} --bias 0 1 -n 33 {GRAPH}", 2000),
    (f"-f gsddmm {HEADS} --op add dot -n 16 19", 1000),
    (f"-f gspmm {HEADS} {REDUCERS} --scalar 0 -n 19", 1000),
    (f"-f gspmm_backward {HEADS} {REDUCERS} --scalar 1 -n 16", 1000),
    (f"-f edge_softmax {HEADS} --transposeA N T", 5000),
    (f"-f edge_softmax_backward {HEADS} --transposeA N T", 5000),
    (f"-f attention {HEADS} {SCORES} -n 16 19", 1000),
    (f"-f attention_backward {HEADS} {SCORES} --transposeA T -n 16", 1000),
    (f"-f spmm -r h b --format 5 6 --blockdim 16 32 --orderB 0 1 -n 70 {THIN_GRAPH}", 1000),
    (f"-f sddmm -r h b --format 5 6 --blockdim 16 32 --order 0 1 -k 70 {THIN_GRAPH}", 1000),
    (f"-f spmv -r s d --format 2 4 6 7 --expected-calls 1 100 {THIN_GRAPH}", 5000),
    (f"-f csrgemm {FLOATS} --beta 0 2 {THIN_GRAPH}", 1000),
    (f"-f sparse_addmm sparse_addmm_backward -r s h --format 0 2 {THIN_GRAPH}", 1000),
    (f"-f csrgeam csr2csc -r s z --beta 2 {GRAPH}", 2000),
    (f"-f sparse_to_sparse --format 0 2 --formatB 2 3 4 6 --storage 1 {THIN_GRAPH}", 1000),
    (f"-f extract sparse_to_dense_csr dense_to_sparse_csr check_spmat {GRAPH}", 500),
    (f"-f coosort csrsort coo2csr csr2coo {GRAPH}", 5000),
    ("-f axpby gather scatter rot spvv -r s z --beta 2 -m 100000 -z {rows}", 20_001),
]
PEER_SWEEPS = [
    ("-f elementwise -r s h -m {rows} -n 4096", 16_000),
    ("-f dot -r s h -m {rows} -n 4096", 16_000),
    ("-f dot -r s -m 1 -n {rows}", 64_000_000),
    ("-f matmul -r s h -m {rows} -n {rows} -k {rows}", 2048),
    (f"-f addmm -r s h -n 128 {GRAPH}", 250_000),
    (f"-f addmm_backward -r s h -n 128 {GRAPH}", 250_000),
]
UNCOMPARED_SWEEPS = [
    ("-f csrgemm csrgeam --beta 1 --dimx 500 --dimy {rows}", 500),
    (f"-f sparse_to_sparse csr2csc coosort csrsort --formatB 3 {GRAPH}", 100_000),
]
