#pragma once

#include "matrices/entries.hpp"
#include "matrices/text_reader.hpp"

namespace rukh::client {

/// How the entries that a file leaves out follow from those that it lists.
enum class Symmetry { general, symmetric, skew, hermitian };

/// Refuses a shape that the symmetry rules out.
void check_shape(TextReader& text, Symmetry symmetry, int64_t rows, int64_t cols);

/// Refuses a value on the diagonal that the symmetry rules out.
void check_diagonal(TextReader& text, Symmetry symmetry, const Entry& entry);

/// Adds the mirror images. `remedy` tells how this format declares a matrix without symmetry.
void expand_symmetry(TextReader& text, Symmetry symmetry, std::string_view remedy,
                     std::vector<Entry>& entries);

}  // namespace rukh::client
