#pragma once

#include <filesystem>

#include "matrices/matrix.hpp"

namespace rukh::client {

// Every reader takes plain or gzip files and returns sorted columns, with symmetry expanded and
// duplicates summed. A pattern's values are 1. A bad file throws std::runtime_error with the text
// "path:line: cause", or "path: cause" where there is no line.

/// Chooses the format by the extension: .mtx, .smtx or .csr, each with or without .gz.
Matrix read_matrix(const std::filesystem::path& path);

Matrix read_matrix_market(const std::filesystem::path& path);

/// The text CSR patterns of the Deep Learning Matrix Collection.
Matrix read_smtx(const std::filesystem::path& path);

/// rocALUTION's binary CSR. Its length tells whether it is real or complex.
Matrix read_rocalution(const std::filesystem::path& path);

}  // namespace rukh::client
