#include <fmt/format.h>

#include "matrices/fortran_fields.hpp"
#include "matrices/matrix_file.hpp"
#include "matrices/symmetry.hpp"

namespace rukh::client {
namespace {

/// Rutherford-Boeing differs only in having more types and no right-hand sides.
class HarwellBoeingReader {
public:
    explicit HarwellBoeingReader(const std::filesystem::path& path)
        : text_(path, TextReader::Commas::are_text) {}

    Matrix read() {
        text_.line();  // The title.
        read_line_counts();
        read_type();
        read_sizes();
        read_formats();
        if (has_right_hand_sides_) {
            text_.filled_line();  // Their kind and number.
        }
        read_pattern();
        read_values();
        read_to_the_end();
        expand_symmetry(text_, symmetry_, "make U the second letter of the type", entries_);
        return assemble(rows_, cols_, std::move(entries_));
    }

private:
    void start_header_line(std::string_view what) {
        if (!text_.skip_blank_lines()) {
            text_.fail(fmt::format("the file ends before the header's {}", what));
        }
    }

    // The sizes and the formats say where each part ends, so only the last count matters.
    void read_line_counts() {
        start_header_line("line counts");
        text_.integer("total line count");
        text_.integer("count of pointer lines");
        text_.integer("count of index lines");
        text_.integer("count of value lines");
        const std::string_view last = text_.word();
        has_right_hand_sides_ =
            !last.empty() && text_.to_integer(last, "count of right-hand side lines") > 0;
        text_.end_line("the line counts");
    }

    void read_type() {
        start_header_line("type");
        const std::string_view word = text_.word();
        const std::string type = lower_case(word);
        if (!is_harwell_boeing_type(type)) {
            text_.fail(
                fmt::format("the type {} is not one of R, C, I, P and Q, then one of U, R, "
                            "S, Z and H, then A",
                            quote(word)));
        }
        if (type[2] == 'e') {
            text_.fail(fmt::format(
                "the type {} is of an elemental matrix; only assembled matrices are read",
                quote(word)));
        }
        is_pattern_ = type[0] == 'p' || type[0] == 'q';
        is_complex_ = type[0] == 'c';
        if (type[1] == 's') {
            symmetry_ = Symmetry::symmetric;
        } else if (type[1] == 'z') {
            symmetry_ = Symmetry::skew;
        } else if (type[1] == 'h') {
            symmetry_ = Symmetry::hermitian;
        }
    }

    void read_sizes() {
        rows_ = text_.integer("row count");
        cols_ = text_.integer("column count", 0, INT64_MAX - 1);
        stored_ = text_.integer("entry count");
        text_.word();  // The count of elemental values.
        text_.end_line("the sizes");
        check_shape(text_, symmetry_, rows_, cols_);

        // Fields may touch, so a number may take half the bytes of a word.
        const double words = (static_cast<double>(cols_) + stored_) / 2;
        const double expanded = (symmetry_ == Symmetry::general ? 1.0 : 2.0) * stored_;
        text_.check_promise(words, std::max(rows_, cols_), expanded);
        entries_.reserve(static_cast<size_t>(expanded));
    }

    void read_formats() {
        start_header_line("formats");
        std::string_view line = *text_.line();
        pointer_format_ = take_format(line, "column pointers");
        index_format_ = take_format(line, "row indices");
        if (!is_pattern_) {
            value_format_ = take_format(line, "values");
        }
    }

    /// Goes by the parentheses, since not every writer keeps the formats to their columns.
    FortranFormat take_format(std::string_view& line, std::string_view what) {
        line = trimmed(line);
        if (!line.starts_with('(')) {
            text_.fail(fmt::format("expected the format of the {} in parentheses, found {}", what,
                                   quote(line)));
        }
        size_t length = 1;
        for (int depth = 1; depth > 0 && length < line.size(); ++length) {
            if (line[length] == '(') {
                ++depth;
            } else if (line[length] == ')') {
                --depth;
            }
        }
        const std::string_view spelling = line.substr(0, length);
        line.remove_prefix(length);
        return parse_fortran_format(text_, spelling);
    }

    std::vector<int64_t> read_pointers() {
        FortranFields fields(text_, pointer_format_, cols_ + 1, "column pointer");
        std::vector<int64_t> pointers = {fields.integer(0, INT64_MAX)};
        if (pointers.front() != 1) {
            text_.fail(fmt::format("the first column pointer is {}, not 1", pointers.front()));
        }
        for (int64_t column = 0; column < cols_; ++column) {
            pointers.push_back(fields.integer(pointers.back(), stored_ + 1));
        }
        if (pointers.back() != stored_ + 1) {
            text_.fail(
                fmt::format("the last column pointer is {}, but the header declares {} entries",
                            pointers.back(), stored_));
        }
        return pointers;
    }

    void read_pattern() {
        const std::vector<int64_t> pointers = read_pointers();
        FortranFields fields(text_, index_format_, stored_, "row index");
        for (int64_t column = 0; column < cols_; ++column) {
            for (int64_t p = pointers[column]; p < pointers[column + 1]; ++p) {
                entries_.push_back({fields.integer(1, rows_) - 1, column, 1});
                if (is_pattern_) {
                    check_diagonal(text_, symmetry_, entries_.back());
                }
            }
        }
    }

    void read_values() {
        if (is_pattern_) {
            return;
        }
        FortranFields fields(text_, value_format_, is_complex_ ? 2 * stored_ : stored_, "value");
        for (Entry& entry : entries_) {
            entry.value = fields.real();
            if (is_complex_) {
                entry.value.imag(fields.real());
            }
            check_diagonal(text_, symmetry_, entry);
        }
    }

    // Right-hand sides are not used, but the checksum of gzip comes after them.
    void read_to_the_end() {
        while (const std::optional<std::string_view> line = text_.filled_line()) {
            if (!has_right_hand_sides_) {
                text_.fail(fmt::format("unexpected {} after the matrix", quote(trimmed(*line))));
            }
        }
    }

    TextReader text_;
    bool has_right_hand_sides_ = false;
    bool is_pattern_ = false;
    bool is_complex_ = false;
    Symmetry symmetry_ = Symmetry::general;
    int64_t rows_ = 0;
    int64_t cols_ = 0;
    int64_t stored_ = 0;
    FortranFormat pointer_format_;
    FortranFormat index_format_;
    FortranFormat value_format_;
    std::vector<Entry> entries_;
};

}  // namespace

bool is_harwell_boeing_type(std::string_view type) {
    return type.size() == 3 && type.find_first_of("rcipq") == 0 &&
           type.find_first_of("urszh", 1) == 1 && type.find_first_of("ae", 2) == 2;
}

Matrix read_harwell_boeing(const std::filesystem::path& path) {
    return HarwellBoeingReader(path).read();
}

}  // namespace rukh::client
