#pragma once

#include <filesystem>
#include <string_view>

#include "matrices/matrix.hpp"

namespace rukh::client {

// Every reader returns sorted columns, with symmetry expanded and
// duplicates summed. A pattern's values are 1. A bad file throws std::runtime_error with the text
// "path:line: cause", or "path: cause" where there is no line. All but read_npz also take gzip
// files.

/// Chooses the format by the extension, which .gz may follow.
Matrix read_matrix(const std::filesystem::path& path);

Matrix read_matrix_market(const std::filesystem::path& path);

/// What scipy.sparse.save_npz writes.
Matrix read_npz(const std::filesystem::path& path);

/// An assembled matrix in Harwell-Boeing or Rutherford-Boeing form.
Matrix read_harwell_boeing(const std::filesystem::path& path);

/// Whether three lower-case letters, such as rsa, are a type. It also serves as the extension.
bool is_harwell_boeing_type(std::string_view type);

/// A directed edge on each line. Ids are zero-based indices, and the largest sets both sizes.
Matrix read_edge_list(const std::filesystem::path& path);

/// The text CSR patterns of the Deep Learning Matrix Collection.
Matrix read_smtx(const std::filesystem::path& path);

/// rocALUTION's binary CSR. Its length tells whether it is real or complex.
Matrix read_rocalution(const std::filesystem::path& path);

}  // namespace rukh::client
