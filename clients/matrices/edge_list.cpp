#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "matrices/entries.hpp"
#include "matrices/matrix_file.hpp"
#include "matrices/text_reader.hpp"

namespace rukh::client {
namespace {

using LineCells = std::vector<std::string_view>;

std::string_view without_comment(std::string_view line) {
    bool is_quoted = false;
    for (size_t i = 0; i < line.size(); ++i) {
        is_quoted ^= line[i] == '"';
        const bool starts_word = i == 0 || line[i - 1] == ' ' || line[i - 1] == '\t';
        if (!is_quoted && starts_word && (line[i] == '#' || line[i] == '%')) {
            return line.substr(0, i);
        }
    }
    return line;
}

std::string_view unquoted(std::string_view cell) {
    const bool is_quoted = cell.size() >= 2 && cell.starts_with('"') && cell.ends_with('"');
    return is_quoted ? cell.substr(1, cell.size() - 2) : cell;
}

/// A space as the separator stands for any run of blanks. Empty cells at the end are dropped.
void split_cells(std::string_view line, char separator, LineCells& cells) {
    cells.clear();
    bool is_quoted = false;
    size_t start = 0;
    for (size_t i = 0; i <= line.size(); ++i) {
        const bool is_end = i == line.size();
        is_quoted ^= !is_end && line[i] == '"';
        const bool separates =
            !is_end && (line[i] == separator || (separator == ' ' && line[i] == '\t'));
        if (is_end || (separates && !is_quoted)) {
            const std::string_view cell = trimmed(line.substr(start, i - start));
            if (!cell.empty() || separator != ' ') {
                cells.push_back(unquoted(cell));
            }
            start = i + 1;
        }
    }
    while (!cells.empty() && cells.back().empty()) {
        cells.pop_back();
    }
}

/// What follows the first number, so that a decimal comma further on is not taken for it.
char separator_of_edge(std::string_view line) {
    line = trimmed(line);
    const size_t number_end = std::min(line.find_first_of(",; \t"), line.size());
    const std::string_view rest = trimmed(line.substr(number_end));
    return rest.starts_with(',') || rest.starts_with(';') ? rest.front() : ' ';
}

/// Names may hold spaces, so any other separator comes first.
char separator_of_header(std::string_view line) {
    const size_t position = line.find_first_of(",;\t");
    return position == std::string_view::npos ? ' ' : line[position];
}

bool starts_like_a_number(std::string_view cell) {
    return cell.find_first_of("+-.0123456789") == 0;
}

std::optional<size_t> find_column(const LineCells& header,
                                  std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
        for (size_t column = 0; column < header.size(); ++column) {
            if (lower_case(header[column]) == name) {
                return column;
            }
        }
    }
    return std::nullopt;
}

/// NetworkX ends a line with a dictionary, such as {'weight': 2} or {'weight': np.float64(2.0)}.
std::optional<std::string_view> weight_attribute(std::string_view attributes) {
    constexpr std::string_view kKey = "'weight':";
    const size_t key = attributes.find(kKey);
    if (key == std::string_view::npos) {
        return std::nullopt;
    }
    std::string_view weight = attributes.substr(key + kKey.size());
    weight = trimmed(weight.substr(0, weight.find_first_of(",})")));
    return weight.starts_with("np.") ? weight.substr(weight.find('(') + 1) : weight;
}

class EdgeListReader {
public:
    explicit EdgeListReader(const std::filesystem::path& path)
        : text_(path, TextReader::Commas::are_text) {}

    Matrix read() {
        std::optional<std::string_view> line = next_line();
        if (line && read_header(*line)) {
            line = next_line();
        }
        if (!line) {
            text_.fail("the file has no edges");
        }
        if (!has_header_) {
            choose_columns_by_edge(*line);
        } else if (unnamed_weight_) {
            // The last column may also be a label, such as Gephi's Type.
            split_cells(*line, separator_, cells_);
            if (*unnamed_weight_ < cells_.size() &&
                starts_like_a_number(cells_[*unnamed_weight_])) {
                weight_ = unnamed_weight_;
            }
        }
        for (; line; line = next_line()) {
            read_edge(*line);
        }
        check_memory();
        return assemble(nodes_, nodes_, std::move(entries_));
    }

private:
    /// Skips comments, and the empty rows of a spreadsheet.
    std::optional<std::string_view> next_line() {
        while (const std::optional<std::string_view> line = text_.filled_line()) {
            const std::string_view content = without_comment(*line);
            if (content.find_first_not_of(",; \t\"") != std::string_view::npos) {
                return content;
            }
            // Its banner would pass for a comment, and its sizes for an edge.
            if (entries_.empty() && lower_case(*line).find("%matrixmarket") != std::string::npos) {
                text_.fail("this is Matrix Market, not an edge list; name it .mtx, or use --mtx");
            }
        }
        return std::nullopt;
    }

    /// False if the line is an edge.
    bool read_header(std::string_view line) {
        separator_ = separator_of_header(trimmed(line));
        split_cells(line, separator_, cells_);
        // pandas and R number the rows in a first column without a name. pandas also numbers
        // columns.
        const bool has_unnamed_first = cells_.size() > 2 && cells_.front().empty();
        if (!has_unnamed_first && std::any_of(cells_.begin(), cells_.end(), starts_like_a_number)) {
            return false;
        }
        has_header_ = true;
        columns_ = cells_.size();

        const auto source = find_column(cells_, {"source", "src", "from", "row"});
        const auto target =
            find_column(cells_, {"target", "dst", "destination", "to", "col", "column"});
        if (source && target) {
            source_ = *source;
            target_ = *target;
        } else if (columns_ > 2 &&
                   find_column(cells_, {"", "id", "index", "edge", "edge_id"}) == 0) {
            source_ = 1;
            target_ = 2;
        }
        const size_t next = std::max(source_, target_) + 1;
        if (columns_ < next) {
            text_.fail(
                fmt::format("expected an edge or the names of its columns, found {}", quote(line)));
        }
        weight_ = find_column(cells_, {"weight", "value"});
        if (weight_ == source_ || weight_ == target_) {
            text_.fail("the header does not say which columns are the source and the target");
        }
        if (!weight_ && columns_ == next + 1) {
            unnamed_weight_ = next;
        }
        return true;
    }

    void choose_columns_by_edge(std::string_view line) {
        separator_ = separator_of_edge(line);
        split_cells(line.substr(0, line.find('{')), separator_, cells_);
        columns_ = cells_.size();
        if (columns_ > 3) {
            text_.fail(
                fmt::format("an edge has 2 or 3 columns, not {}; to choose among more, name "
                            "them in a first line with source, target and weight",
                            columns_));
        }
        if (columns_ == 3) {
            weight_ = 2;
        }
    }

    void read_edge(std::string_view line) {
        const size_t attributes = has_header_ ? std::string_view::npos : line.find('{');
        split_cells(line.substr(0, attributes), separator_, cells_);
        Entry edge{node(source_, "source"), node(target_, "target"), 1};
        if (cells_.size() > columns_) {
            text_.fail(fmt::format("the line has {} columns, but the first has {}", cells_.size(),
                                   columns_));
        }
        if (weight_) {
            edge.value = text_.to_real(cell(*weight_, "weight"), "weight");
        } else if (attributes != std::string_view::npos) {
            edge.value = text_.to_real(weight_attribute(line).value_or("1"), "weight");
        }
        entries_.push_back(edge);
        nodes_ = std::max({nodes_, edge.row + 1, edge.column + 1});

        // No header gives the sizes, so they are checked as they grow.
        constexpr size_t kEdgesBetweenChecks = 1024;
        if (nodes_ / 2 > checked_nodes_ || entries_.size() % kEdgesBetweenChecks == 0) {
            check_memory();
        }
    }

    std::string_view cell(size_t column, std::string_view what) {
        if (column >= cells_.size()) {
            text_.fail(fmt::format("the line ends before the {}", what));
        }
        return cells_[column];
    }

    int64_t node(size_t column, std::string_view what) {
        const std::string_view id = cell(column, what);
        // NumPy and pandas write ids as 3.0 or 3.000e+00 when the weights are real.
        // But 3.000 may be three thousand.
        if (starts_like_a_number(id) &&
            (id.ends_with(".0") || id.find("e+") != std::string::npos)) {
            const double real = text_.to_real(id, what);
            if (real >= 0 && real < 0x1p53 && real == std::floor(real)) {
                return static_cast<int64_t>(real);
            }
        }
        return text_.to_integer(id, what, 0, INT64_MAX - 1);
    }

    void check_memory() {
        text_.check_promise(0, nodes_, entries_.size());
        checked_nodes_ = nodes_;
    }

    TextReader text_;
    bool has_header_ = false;
    char separator_ = ' ';
    size_t columns_ = 0;
    size_t source_ = 0;
    size_t target_ = 1;
    std::optional<size_t> weight_;
    std::optional<size_t> unnamed_weight_;
    LineCells cells_;
    int64_t nodes_ = 0;
    int64_t checked_nodes_ = 0;
    std::vector<Entry> entries_;
};

}  // namespace

Matrix read_edge_list(const std::filesystem::path& path) {
    return EdgeListReader(path).read();
}

}  // namespace rukh::client
