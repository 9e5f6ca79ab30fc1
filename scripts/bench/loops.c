/* The loops that a programmer would write without a library. `compare` builds them for the
 * processor that it runs on. All take a CSR matrix and row-major operands. */
#include <stddef.h>

enum { kRowsInATask = 64 };

void sddmm(int rows, int width, const int* offsets, const int* columns, const float* v,
           const float* u, float* out) {
#pragma omp parallel for schedule(dynamic, kRowsInATask)
    for (int row = 0; row < rows; ++row) {
        const float* left = v + (size_t)row * width;
        for (int entry = offsets[row]; entry < offsets[row + 1]; ++entry) {
            const float* right = u + (size_t)columns[entry] * width;
            float sum = 0;
            for (int k = 0; k < width; ++k) {
                sum += left[k] * right[k];
            }
            out[entry] = sum;
        }
    }
}

void spmm(int rows, int width, const int* offsets, const int* columns, const float* values,
          const float* u, float* out) {
#pragma omp parallel for schedule(dynamic, kRowsInATask)
    for (int row = 0; row < rows; ++row) {
        float* restrict sums = out + (size_t)row * width;
        for (int k = 0; k < width; ++k) {
            sums[k] = 0;
        }
        for (int entry = offsets[row]; entry < offsets[row + 1]; ++entry) {
            const float* restrict right = u + (size_t)columns[entry] * width;
            const float value = values[entry];
            for (int k = 0; k < width; ++k) {
                sums[k] += value * right[k];
            }
        }
    }
}

/* A row is so little work that handing out tasks would show, so the rows are divided evenly. */
void spmv(int rows, const int* offsets, const int* columns, const double* values, const double* u,
          double* out) {
#pragma omp parallel for schedule(static)
    for (int row = 0; row < rows; ++row) {
        double sum = 0;
        for (int entry = offsets[row]; entry < offsets[row + 1]; ++entry) {
            sum += values[entry] * u[columns[entry]];
        }
        out[row] = sum;
    }
}

/* The matrix is a sorted lower triangle, so a row ends with its diagonal. */
void spsv(int rows, const int* offsets, const int* columns, const double* values, const double* u,
          double* out) {
    for (int row = 0; row < rows; ++row) {
        const int last = offsets[row + 1] - 1;
        double rest = u[row];
        for (int entry = offsets[row]; entry < last; ++entry) {
            rest -= values[entry] * out[columns[entry]];
        }
        out[row] = rest / values[last];
    }
}
