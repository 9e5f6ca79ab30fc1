// A case as the bench runs it, and what helps to build one from the flags and to count its bytes.
#pragma once

#include <variant>

#include "common/convert/conversion_cases.hpp"
#include "common/registry/case_options.hpp"
#include "common/registry/names.hpp"
#include "matrices/entries.hpp"

namespace rukh::client {

struct Column {
    std::string name;
    std::variant<std::string, int64_t, double> value;
};

void append(std::vector<Column>& columns, const std::vector<Column>& more);

struct Workload {
    std::string matrix_name = "random";
    std::vector<Column> columns{};  ///< These lead the bench's table.
    double flops = 0;
    double bytes = 0;          ///< Each operand counts once.
    bool is_in_place = false;  ///< The call overwrites its input, so each call needs a restore.
    std::unique_ptr<StagedCase> problem{};
};

/// Describes a call that only moves or checks the matrix of the flags, and so has no flops.
Workload workload_without_flops(const CaseOptions& options, bool names_format, double bytes,
                                std::unique_ptr<StagedCase> problem);

std::vector<Entry> entry_list(const Matrix& matrix);
Matrix transpose_of(const Matrix& matrix);

/// The batches of an operand whose own flag is `own`.
int batches_of(std::optional<int> own, const CaseOptions& options);

SparseLayout sparse_layout(const CaseOptions& options, bool is_one_based, int batches);

inline SparseLayout layout_of_a(const CaseOptions& options, int batches = 1) {
    return sparse_layout(options, options.base_a == 1, batches);
}

/// Clamps values of the type f16 to [-1, 1]. Many files have values that f16 cannot hold, and an
/// infinite result cannot be verified.
void clamp_f16_values(SparseOperand& a);

/// The shape with an axis for the batches in front, if there are several.
Shape batched(int batches, Shape shape);

/// A double, so that sizes from the flags cannot overflow.
double elements_of(const Shape& shape);

/// The stored values of one batch, with the padding of ELL and the zeros in blocks.
int64_t value_count(const SparseOperand& matrix);

/// The offsets and indices of one batch.
double pattern_bytes(const SparseOperand& matrix);

/// The patterns and values of all batches.
double sparse_bytes(const SparseOperand& matrix);

double bytes_of(const FlatArray& array);
double bytes_of(const ConversionTarget& target);

/// For a call on bare arrays, whose indices are all rocsparse_int.
void require_32_bit_indices(const CaseOptions& options);

/// Throws if dense operands of so many elements, which may each fit in memory, do not fit together.
/// Verifying takes one batch at a time.
void require_dense_memory(double in_all_batches, double in_one_batch, const CaseOptions& options);

}  // namespace rukh::client
