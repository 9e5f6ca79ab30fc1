/* Gives each C snippet of the manual its operands, and checks its result. manual_test.py writes the
 * snippets to the files that are included here, by page and position. */
#include <math.h>
#include <rukh/rukh.h>
#include <stdio.h>
#include <stdlib.h>

static const rocsparse_operation none = rocsparse_operation_none;
static const rocsparse_datatype f32 = rocsparse_datatype_f32_r;
static const rocsparse_indextype i32 = rocsparse_indextype_i32;
static const float one = 1;
static rocsparse_handle handle;

/* The pattern [x x; 0 x]. */
static int upper_offsets[] = {0, 2, 3};
static int upper_columns[] = {0, 1, 1};

#define FLOATS(...) ((float[]){__VA_ARGS__})
#define TENSOR(values, ...) \
    tensor(values, sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t), (int64_t[]){__VA_ARGS__})
#define EXPECT(values, ...) \
    expect(__func__, values, FLOATS(__VA_ARGS__), sizeof FLOATS(__VA_ARGS__) / sizeof(float))

static rocsparse_dnmat_descr tensor(float* values, int rank, const int64_t* shape) {
    rocsparse_dnmat_descr descr;
    rukh_create_tensor_descr(&descr, rank, shape, NULL, values, f32);
    return descr;
}

static rocsparse_spmat_descr csr(int nnz, int* offsets, int* columns, float* values) {
    rocsparse_spmat_descr descr;
    rocsparse_create_csr_descr(&descr, 2, 2, nnz, offsets, columns, values, i32, i32,
                               rocsparse_index_base_zero, f32);
    return descr;
}

static rocsparse_spmat_descr upper(float* values) {
    return csr(3, upper_offsets, upper_columns, values);
}

/* The snippets drop their statuses, but a refusal leaves its reason. */
static void expect(const char* snippet, const float* values, const float* wanted, size_t count) {
    if (*rukh_last_error() != '\0') {
        fprintf(stderr, "%s: %s\n", snippet, rukh_last_error());
        exit(EXIT_FAILURE);
    }
    for (size_t i = 0; i < count; ++i) {
        if (!(fabsf(values[i] - wanted[i]) < 1e-4f)) {
            fprintf(stderr, "%s: value %zu is %g, not %g\n", snippet, i, values[i], wanted[i]);
            exit(EXIT_FAILURE);
        }
    }
}

static void elementwise(void) {
    const int64_t batch = 2, rows = 1, cols = 2;
    float x_values[] = {1, 2, 3, 4}, bias_values[] = {10, 20};
    rocsparse_dnmat_descr x, bias;
#include "dense-1.c"
    EXPECT(x_values, 11, 22, 13, 24);
}

static void dot(void) {
    float result[2];
    rocsparse_dnmat_descr x = TENSOR(FLOATS(1, 2, 3, 4), 2, 2), y = x, out = TENSOR(result, 2);
#include "dense-2.c"
    EXPECT(result, 5, 25);
}

static void addmm(void) {
    float result[2], of_bias[1], of_x[3];
    rocsparse_spmat_descr x = upper(FLOATS(1, 2, 3)), grad_x = upper(of_x);
    rocsparse_dnmat_descr y = TENSOR(FLOATS(4, 5), 2, 1), bias = TENSOR(FLOATS(10), 1);
    rocsparse_dnmat_descr out = TENSOR(result, 2, 1), grad_out = TENSOR(FLOATS(1, 2), 2, 1);
    rocsparse_dnmat_descr grad_bias = TENSOR(of_bias, 1);
    size_t size;
    rukh_addmm(handle, &one, x, y, &one, bias, out, rukh_stage_buffer_size, &size, NULL);
    void* buffer = malloc(size);
    rukh_addmm_backward(handle, &one, x, y, &one, grad_out, grad_bias, grad_x, NULL,
                        rukh_stage_buffer_size, &size, NULL);
    void* backward_buffer = malloc(size);
#include "dense-3.c"
    EXPECT(result, 24, 25);
    EXPECT(of_bias, 3);
    EXPECT(of_x, 4, 5, 10);
}

static void gspmm(void) {
    const int64_t nodes = 2, edges = 3;
    const int *offsets = upper_offsets, *sources = upper_columns;
    float result[4];
    rocsparse_spmat_descr graph;
    rocsparse_dnmat_descr x = TENSOR(FLOATS(1, 2, 3, 4), nodes, 1, 2);
    rocsparse_dnmat_descr w = TENSOR(FLOATS(1, 2, 3), edges, 1, 1);
    rocsparse_dnmat_descr out = TENSOR(result, nodes, 1, 2);
    size_t size;
#include "graph-1.c"
    EXPECT(result, 7, 10, 9, 12);
}

/* Each node has one edge, which dropout keeps under this seed. */
static void attention(void) {
    const uint64_t step = 1;
    float result[2], logarithms[2];
    rocsparse_spmat_descr graph = csr(2, (int[]){0, 1, 2}, (int[]){1, 0}, FLOATS(0, 0));
    rocsparse_dnmat_descr q = TENSOR(FLOATS(4, 8), 2, 1, 1), k = TENSOR(FLOATS(1, 3), 2, 1, 1);
    rocsparse_dnmat_descr v = TENSOR(FLOATS(9, 18), 2, 1, 1), out = TENSOR(result, 2, 1, 1);
    rocsparse_dnmat_descr logsumexp = TENSOR(logarithms, 2, 1);
    size_t size;
#include "graph-2.c"
    EXPECT(result, 20, 10);
    EXPECT(logarithms, 3, 2);
}

static void spgemm(void) {
    int offsets[3];
    rocsparse_spmat_descr A = upper(FLOATS(1, 2, 3)), B = A, C = csr(0, offsets, NULL, NULL);
    size_t size;
    int64_t nnz;
    void* values = NULL;
#include "conversions-1.c"
    rocsparse_spmat_get_values(C, &values);
    EXPECT(values, 1, 8, 9);
}

int main(void) {
    rukh_create_handle(&handle, rukh_backend_cpu);
    elementwise();
    dot();
    addmm();
    gspmm();
    attention();
    spgemm();
    puts("passed");
    return EXIT_SUCCESS;
}
