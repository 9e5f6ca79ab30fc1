/* Solves a 3D Laplacian by conjugate gradients, preconditioned with IC(0).
 *
 * Usage: sample-conjugate-gradients [SIDE] */
#include <hipblas.h>
#include <hipsparse.h>
#include <rukh/rukh.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call) check((int)(call), __LINE__)

static void check(int status, int line) {
    if (status != 0) {
        fprintf(stderr, "line %d: status %d: %s\n", line, status, rukh_last_error());
        exit(EXIT_FAILURE);
    }
}

/* Memory that both the host and the device can use. */
static void* allocate(size_t size) {
    void* memory = NULL;
    CHECK(hipMallocManaged(&memory, size, hipMemAttachGlobal));
    return memory;
}

typedef struct {
    int rows, nnz;
    int *offsets, *columns;
    double* values;
} Csr;

typedef struct {
    double* values;
    hipsparseDnVecDescr_t descr;
} Vector;

static const double one = 1, zero = 0;
static const hipsparseOperation_t as_is = HIPSPARSE_OPERATION_NON_TRANSPOSE;
static const hipsparseOperation_t transposed = HIPSPARSE_OPERATION_TRANSPOSE;
static hipsparseHandle_t sparse;
static hipblasHandle_t blas;

/* The 7-point stencil on a cube. */
static Csr laplacian(int side) {
    const int rows = side * side * side;
    const int steps[7] = {-side * side, -side, -1, 0, 1, side, side * side};
    Csr a = {rows, 0, allocate((rows + 1) * sizeof(int)), allocate(7 * sizeof(int) * rows),
             allocate(7 * sizeof(double) * rows)};
    for (int row = 0; row < rows; ++row) {
        a.offsets[row] = a.nnz;
        for (int i = 0; i < 7; ++i) {
            const int edge = steps[i] < 0 ? 0 : side - 1;
            if (steps[i] == 0 || row / abs(steps[i]) % side != edge) {
                a.columns[a.nnz] = row + steps[i];
                a.values[a.nnz++] = steps[i] == 0 ? 6 : -1;
            }
        }
    }
    a.offsets[rows] = a.nnz;
    return a;
}

static hipsparseSpMatDescr_t describe(const Csr* a) {
    hipsparseSpMatDescr_t descr;
    CHECK(hipsparseCreateCsr(&descr, a->rows, a->rows, a->nnz, a->offsets, a->columns, a->values,
                             HIPSPARSE_INDEX_32I, HIPSPARSE_INDEX_32I, HIPSPARSE_INDEX_BASE_ZERO,
                             HIP_R_64F));
    /* The values do not change after an analysis, so that may copy them into a faster layout. */
    CHECK(rukh_spmat_set_constant_values((rocsparse_spmat_descr)descr, 1));
    return descr;
}

static Vector vector(int size, double value) {
    Vector v = {allocate(size * sizeof(double)), NULL};
    for (int i = 0; i < size; ++i) {
        v.values[i] = value;
    }
    CHECK(hipsparseCreateDnVec(&v.descr, size, v.values, HIP_R_64F));
    return v;
}

/* Turns the lower triangle into L. */
static void factorise(const Csr* l) {
    const hipsparseSolvePolicy_t policy = HIPSPARSE_SOLVE_POLICY_USE_LEVEL;
    hipsparseMatDescr_t descr;
    csric02Info_t info;
    int size = 0, pivot = 0;
    CHECK(hipsparseCreateMatDescr(&descr));
    CHECK(hipsparseCreateCsric02Info(&info));
    CHECK(hipsparseDcsric02_bufferSize(sparse, l->rows, l->nnz, descr, l->values, l->offsets,
                                       l->columns, info, &size));
    void* buffer = allocate(size);
    CHECK(hipsparseDcsric02_analysis(sparse, l->rows, l->nnz, descr, l->values, l->offsets,
                                     l->columns, info, policy, buffer));
    CHECK(hipsparseDcsric02(sparse, l->rows, l->nnz, descr, l->values, l->offsets, l->columns, info,
                            policy, buffer));
    CHECK(hipsparseXcsric02_zeroPivot(sparse, info, &pivot));
    CHECK(hipFree(buffer));
    CHECK(hipsparseDestroyCsric02Info(info));
    CHECK(hipsparseDestroyMatDescr(descr));
}

static hipsparseSpSVDescr_t analyse(hipsparseOperation_t op, hipsparseSpMatDescr_t l, Vector v,
                                    void** buffer) {
    hipsparseSpSVDescr_t solve;
    size_t size = 0;
    CHECK(hipsparseSpSV_createDescr(&solve));
    CHECK(hipsparseSpSV_bufferSize(sparse, op, &one, l, v.descr, v.descr, HIP_R_64F,
                                   HIPSPARSE_SPSV_ALG_DEFAULT, solve, &size));
    *buffer = allocate(size);
    CHECK(hipsparseSpSV_analysis(sparse, op, &one, l, v.descr, v.descr, HIP_R_64F,
                                 HIPSPARSE_SPSV_ALG_DEFAULT, solve, *buffer));
    return solve;
}

static double dot(int size, Vector x, Vector y) {
    double sum = 0;
    CHECK(hipblasDdot(blas, size, x.values, 1, y.values, 1, &sum));
    return sum;
}

static double norm(int size, Vector x) {
    double result = 0;
    CHECK(hipblasDnrm2(blas, size, x.values, 1, &result));
    return result;
}

/* Solves a * x = b, where x starts as 0. Returns the iterations. */
static int solve(int n, hipsparseSpMatDescr_t a, hipsparseSpMatDescr_t l, Vector b, Vector x,
                 const Vector work[4]) {
    const Vector r = work[0], z = work[1], p = work[2], q = work[3];
    void* buffers[3];
    size_t size = 0;
    hipsparseSpSVDescr_t forward = analyse(as_is, l, z, &buffers[0]);
    hipsparseSpSVDescr_t backward = analyse(transposed, l, z, &buffers[1]);
    CHECK(hipsparseSpMV_bufferSize(sparse, as_is, &one, a, p.descr, &zero, q.descr, HIP_R_64F,
                                   HIPSPARSE_SPMV_ALG_DEFAULT, &size));
    CHECK(hipMalloc(&buffers[2], size));
    CHECK(hipsparseSpMV_preprocess(sparse, as_is, &one, a, p.descr, &zero, q.descr, HIP_R_64F,
                                   HIPSPARSE_SPMV_ALG_DEFAULT, buffers[2]));
    CHECK(hipblasDcopy(blas, n, b.values, 1, r.values, 1));

    const double goal = 1e-10 * norm(n, b);
    double last_rho = 1;
    int iterations = 0;
    for (; iterations < n && norm(n, r) > goal; ++iterations) {
        CHECK(hipsparseSpSV_solve(sparse, as_is, &one, l, r.descr, z.descr, HIP_R_64F,
                                  HIPSPARSE_SPSV_ALG_DEFAULT, forward));
        CHECK(hipsparseSpSV_solve(sparse, transposed, &one, l, z.descr, z.descr, HIP_R_64F,
                                  HIPSPARSE_SPSV_ALG_DEFAULT, backward));
        const double rho = dot(n, r, z);
        const double beta = rho / last_rho;
        last_rho = rho;
        CHECK(hipblasDscal(blas, n, &beta, p.values, 1));
        CHECK(hipblasDaxpy(blas, n, &one, z.values, 1, p.values, 1));
        CHECK(hipsparseSpMV(sparse, as_is, &one, a, p.descr, &zero, q.descr, HIP_R_64F,
                            HIPSPARSE_SPMV_ALG_DEFAULT, buffers[2]));
        const double alpha = rho / dot(n, p, q);
        const double minus_alpha = -alpha;
        CHECK(hipblasDaxpy(blas, n, &alpha, p.values, 1, x.values, 1));
        CHECK(hipblasDaxpy(blas, n, &minus_alpha, q.values, 1, r.values, 1));
    }
    CHECK(hipsparseSpSV_destroyDescr(forward));
    CHECK(hipsparseSpSV_destroyDescr(backward));
    for (int i = 0; i < 3; ++i) {
        CHECK(hipFree(buffers[i]));
    }
    return iterations;
}

/* The largest element of 1 - a * x, found on the host. */
static double true_residual(const Csr* a, const double* x) {
    double largest = 0;
    for (int row = 0; row < a->rows; ++row) {
        double rest = 1;
        for (int i = a->offsets[row]; i < a->offsets[row + 1]; ++i) {
            rest -= a->values[i] * x[a->columns[i]];
        }
        rest = rest < 0 ? -rest : rest;
        largest = rest <= largest ? largest : rest;
    }
    return largest;
}

static hipEvent_t now(void) {
    hipEvent_t event;
    CHECK(hipEventCreate(&event));
    CHECK(hipEventRecord(event, NULL));
    return event;
}

/* Waits for the device, and destroys the event. */
static float milliseconds_since(hipEvent_t start) {
    hipEvent_t end = now();
    float milliseconds = 0;
    CHECK(hipDeviceSynchronize());
    CHECK(hipEventElapsedTime(&milliseconds, start, end));
    CHECK(hipEventDestroy(start));
    CHECK(hipEventDestroy(end));
    return milliseconds;
}

int main(int argc, char** argv) {
    const long side = argc > 1 ? strtol(argv[1], NULL, 10) : 40;
    if (side < 2 || side > 600) {
        fputs("the side must be a number from 2 to 600\n", stderr);
        return EXIT_FAILURE;
    }
    CHECK(hipsparseCreate(&sparse));
    CHECK(hipblasCreate(&blas));
    /* A, and a copy that becomes L. A descriptor names the lower triangle by default. */
    const Csr matrices[2] = {laplacian((int)side), laplacian((int)side)};
    hipsparseSpMatDescr_t descrs[2] = {describe(&matrices[0]), describe(&matrices[1])};
    const int n = matrices[0].rows;
    /* b, x, and four to work in. */
    Vector vectors[6];
    for (int i = 0; i < 6; ++i) {
        vectors[i] = vector(n, i == 0 ? 1 : 0);
    }

    factorise(&matrices[1]);
    hipEvent_t start = now();
    const int iterations = solve(n, descrs[0], descrs[1], vectors[0], vectors[1], &vectors[2]);
    const float milliseconds = milliseconds_since(start);
    const double residual = true_residual(&matrices[0], vectors[1].values);
    printf("%d unknowns, %d iterations, largest residual %.1e, %.1f ms with the analyses\n", n,
           iterations, residual, milliseconds);

    for (int i = 0; i < 6; ++i) {
        CHECK(hipsparseDestroyDnVec(vectors[i].descr));
        CHECK(hipFree(vectors[i].values));
    }
    for (int i = 0; i < 2; ++i) {
        CHECK(hipsparseDestroySpMat(descrs[i]));
        CHECK(hipFree(matrices[i].offsets));
        CHECK(hipFree(matrices[i].columns));
        CHECK(hipFree(matrices[i].values));
    }
    CHECK(hipblasDestroy(blas));
    CHECK(hipsparseDestroy(sparse));
    return residual < 1e-7 ? EXIT_SUCCESS : EXIT_FAILURE;
}
