#include <fmt/ranges.h>

#include "matrices/entries.hpp"
#include "matrices/matrix_file.hpp"
#include "matrices/symmetry.hpp"
#include "matrices/text_reader.hpp"

namespace rukh::client {
namespace {

enum class Field { real, complex, pattern };

class MatrixMarketReader {
public:
    explicit MatrixMarketReader(const std::filesystem::path& path)
        : text_(path, TextReader::Commas::are_text) {}

    Matrix read() {
        read_banner();
        read_sizes();
        if (is_array_) {
            read_array();
        } else {
            read_coordinates();
        }
        if (text_.find_word()) {
            text_.fail(fmt::format("more entries than the {} that the header declares: found {}",
                                   declared_, quote(text_.word())));
        }
        expand_symmetry(text_, symmetry_, "write 'general' in the banner", entries_);
        return assemble(rows_, cols_, std::move(entries_));
    }

private:
    template <class Meaning>
    using Keywords = std::initializer_list<std::pair<std::string_view, Meaning>>;

    template <class Meaning>
    Meaning keyword(std::string_view what, Keywords<Meaning> keywords) {
        const std::string word = lower_case(text_.word());
        std::vector<std::string_view> names;
        for (const auto& [name, meaning] : keywords) {
            if (name == word) {
                return meaning;
            }
            names.push_back(name);
        }
        text_.fail(fmt::format("the banner's {} is {}; expected one of: {}", what,
                               word.empty() ? "missing" : quote(word), fmt::join(names, ", ")));
    }

    void read_banner() {
        text_.skip_blank_lines();
        const std::string_view first = text_.word();
        // Some collections write the banner with one percent sign.
        if (lower_case(first) != "%%matrixmarket" && lower_case(first) != "%matrixmarket") {
            text_.fail(fmt::format("expected the banner %%MatrixMarket, found {}", quote(first)));
        }
        keyword<bool>("object", {{"matrix", true}});
        is_array_ = keyword<bool>("format", {{"coordinate", false}, {"array", true}});
        field_ = keyword<Field>("field", {{"real", Field::real},
                                          {"double", Field::real},
                                          {"integer", Field::real},
                                          {"unsigned-integer", Field::real},
                                          {"complex", Field::complex},
                                          {"pattern", Field::pattern}});
        symmetry_ = keyword<Symmetry>("symmetry", {{"general", Symmetry::general},
                                                   {"symmetric", Symmetry::symmetric},
                                                   {"skew-symmetric", Symmetry::skew},
                                                   {"hermitian", Symmetry::hermitian}});
        text_.end_line("the banner");
        if (is_array_ && field_ == Field::pattern) {
            text_.fail("an array cannot have the field 'pattern'");
        }
    }

    void read_sizes() {
        if (!text_.find_word()) {
            text_.fail("the file ends before the size line");
        }
        rows_ = text_.integer("row count");
        cols_ = text_.integer("column count");
        const double stored = is_array_ ? array_length() : text_.integer("entry count");
        text_.end_line("the sizes");

        check_shape(text_, symmetry_, rows_, cols_);
        const double expanded = symmetry_ == Symmetry::general ? stored : 2 * stored;
        text_.check_promise(stored, rows_, expanded);
        declared_ = static_cast<int64_t>(stored);
        entries_.reserve(static_cast<size_t>(expanded));
    }

    double array_length() const {
        const auto rows = static_cast<double>(rows_);
        if (symmetry_ == Symmetry::general) {
            return rows * cols_;
        }
        return rows * (symmetry_ == Symmetry::skew ? rows - 1 : rows + 1) / 2;
    }

    int64_t first_stored_row(int64_t column) const {
        if (symmetry_ == Symmetry::general) {
            return 0;
        }
        return symmetry_ == Symmetry::skew ? column + 1 : column;
    }

    void read_array() {
        for (int64_t column = 0; seen_ < declared_; ++column) {
            for (int64_t row = first_stored_row(column); row < rows_; ++row) {
                start_entry();
                if (const std::complex<double> value = read_value(); value != 0.0) {
                    add({row, column, value});
                }
            }
        }
    }

    void read_coordinates() {
        while (seen_ < declared_) {
            start_entry();
            const int64_t row = text_.integer("row index", 1, rows_) - 1;
            const int64_t column = text_.integer("column index", 1, cols_) - 1;
            add({row, column, read_value()});
        }
    }

    void start_entry() {
        if (!text_.find_word()) {
            text_.fail(fmt::format("the file ends after {} of {} entries", seen_, declared_));
        }
        ++seen_;
    }

    std::complex<double> read_value() {
        if (field_ == Field::pattern) {
            text_.end_line("the indices; the banner says that there are no values");
            return 1;
        }
        const double real = text_.real("value");
        if (field_ == Field::real) {
            text_.end_line("the value; the banner says that it is not complex");
            return real;
        }
        const double imaginary = text_.real("imaginary part");
        text_.end_line("the imaginary part");
        return {real, imaginary};
    }

    void add(const Entry& entry) {
        entries_.push_back(entry);
        check_diagonal(text_, symmetry_, entry);
    }

    TextReader text_;
    bool is_array_ = false;
    Field field_ = Field::real;
    Symmetry symmetry_ = Symmetry::general;
    int64_t rows_ = 0;
    int64_t cols_ = 0;
    int64_t declared_ = 0;
    int64_t seen_ = 0;
    std::vector<Entry> entries_;
};

}  // namespace

Matrix read_matrix_market(const std::filesystem::path& path) {
    return MatrixMarketReader(path).read();
}

}  // namespace rukh::client
