/* The loop of clients/samples/conjugate_gradients.c on MKL, timed in the same way. The build
 * command is in docs/performance.md. */
#include <math.h>
#include <mkl.h>
#include <stdio.h>
#include <stdlib.h>

enum { kPoints = 7, kExpectedCalls = 1000 };

typedef struct {
    int rows;
    int *offsets, *columns;
    double* values;
} Csr;

static void check(sparse_status_t status) {
    if (status != SPARSE_STATUS_SUCCESS) {
        fprintf(stderr, "MKL answered %d\n", (int)status);
        exit(EXIT_FAILURE);
    }
}

static void* allocate(size_t count, size_t size) {
    void* memory = mkl_calloc(count, size, 64);
    check(memory != NULL ? SPARSE_STATUS_SUCCESS : SPARSE_STATUS_ALLOC_FAILED);
    return memory;
}

/* The first `points` of the 7-point stencil on a cube. Four are its lower triangle. */
static Csr laplacian(int side, int points) {
    const int rows = side * side * side;
    const int steps[kPoints] = {-side * side, -side, -1, 0, 1, side, side * side};
    const Csr a = {rows, allocate(rows + 1, sizeof(int)), allocate(rows, points * sizeof(int)),
                   allocate(rows, points * sizeof(double))};
    int nnz = 0;
    for (int row = 0; row < rows; ++row) {
        for (int i = 0; i < points; ++i) {
            const int edge = steps[i] < 0 ? 0 : side - 1;
            if (steps[i] == 0 || row / abs(steps[i]) % side != edge) {
                a.columns[nnz] = row + steps[i];
                a.values[nnz++] = steps[i] == 0 ? 6 : -1;
            }
        }
        a.offsets[row + 1] = nnz;
    }
    return a;
}

/* MKL has no IC(0). In this stencil, two neighbours have no third in common. */
static void factorise(const Csr* l) {
    for (int row = 0; row < l->rows; ++row) {
        const int diagonal = l->offsets[row + 1] - 1;
        for (int i = l->offsets[row]; i < diagonal; ++i) {
            l->values[i] /= l->values[l->offsets[l->columns[i] + 1] - 1];
            l->values[diagonal] -= l->values[i] * l->values[i];
        }
        l->values[diagonal] = sqrt(l->values[diagonal]);
    }
}

static sparse_matrix_t describe(const Csr* a) {
    sparse_matrix_t matrix;
    check(mkl_sparse_d_create_csr(&matrix, SPARSE_INDEX_BASE_ZERO, a->rows, a->rows, a->offsets,
                                  a->offsets + 1, a->columns, a->values));
    return matrix;
}

/* The vectors are b, x, and four to work in. Returns the iterations. */
static int solve(int n, sparse_matrix_t a, sparse_matrix_t l, double* vectors[6]) {
    const sparse_operation_t as_is = SPARSE_OPERATION_NON_TRANSPOSE;
    const sparse_operation_t transposed = SPARSE_OPERATION_TRANSPOSE;
    const struct matrix_descr general = {.type = SPARSE_MATRIX_TYPE_GENERAL};
    const struct matrix_descr lower = {SPARSE_MATRIX_TYPE_TRIANGULAR, SPARSE_FILL_MODE_LOWER,
                                       SPARSE_DIAG_NON_UNIT};
    double *x = vectors[1], *r = vectors[2], *z = vectors[3], *p = vectors[4], *q = vectors[5];
    check(mkl_sparse_set_sv_hint(l, as_is, lower, kExpectedCalls));
    check(mkl_sparse_set_sv_hint(l, transposed, lower, kExpectedCalls));
    check(mkl_sparse_optimize(l));
    check(mkl_sparse_set_mv_hint(a, as_is, general, kExpectedCalls));
    check(mkl_sparse_optimize(a));
    cblas_dcopy(n, vectors[0], 1, r, 1);

    const double goal = 1e-10 * cblas_dnrm2(n, r, 1);
    double last_rho = 1;
    int iterations = 0;
    for (; iterations < n && cblas_dnrm2(n, r, 1) > goal; ++iterations) {
        check(mkl_sparse_d_trsv(as_is, 1, l, lower, r, q));
        check(mkl_sparse_d_trsv(transposed, 1, l, lower, q, z));
        const double rho = cblas_ddot(n, r, 1, z, 1);
        cblas_dscal(n, rho / last_rho, p, 1);
        last_rho = rho;
        cblas_daxpy(n, 1, z, 1, p, 1);
        check(mkl_sparse_d_mv(as_is, 1, a, general, p, 0, q));
        const double alpha = rho / cblas_ddot(n, p, 1, q, 1);
        cblas_daxpy(n, alpha, p, 1, x, 1);
        cblas_daxpy(n, -alpha, q, 1, r, 1);
    }
    return iterations;
}

int main(int argc, char** argv) {
    const long side = argc > 1 ? strtol(argv[1], NULL, 10) : 40;
    if (side < 2 || side > 600) {
        fputs("the side must be a number from 2 to 600\n", stderr);
        return EXIT_FAILURE;
    }
    const Csr a = laplacian((int)side, kPoints);
    const Csr l = laplacian((int)side, kPoints / 2 + 1);
    factorise(&l);
    double* vectors[6];
    for (int i = 0; i < 6; ++i) {
        vectors[i] = allocate(a.rows, sizeof(double));
        for (int row = 0; row < a.rows; ++row) {
            vectors[i][row] = i == 0 ? 1 : 0;
        }
    }
    sparse_matrix_t matrices[2] = {describe(&a), describe(&l)};
    /* The first calls load MKL's kernels, start its threads and calibrate its clock. */
    cblas_ddot(a.rows, vectors[0], 1, vectors[1], 1);
    dsecnd();

    const double start = dsecnd();
    const int iterations = solve(a.rows, matrices[0], matrices[1], vectors);
    printf("%d unknowns, %d iterations, %.1f ms with the analyses\n", a.rows, iterations,
           1e3 * (dsecnd() - start));
    return EXIT_SUCCESS;
}
