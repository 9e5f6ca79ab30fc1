#include <fmt/format.h>

#include "matrices/entries.hpp"
#include "matrices/matrix_file.hpp"
#include "matrices/npy_array.hpp"
#include "matrices/text_reader.hpp"

namespace rukh::client {
namespace {

/// Shapes are held against each other and the memory before any long array is decompressed.
class NpzReader {
public:
    explicit NpzReader(const std::filesystem::path& path) : file_(path) {}

    Matrix read() {
        if (!ZipMember::exists(file_, "format.npy")) {
            file_.fail("the archive has no format.npy, so scipy.sparse.save_npz did not write it");
        }
        const std::string format = NpyArray(file_, "format", 0).text();
        read_shape();
        return assemble(rows_, cols_, read_entries(format));
    }

private:
    void read_shape() {
        NpyArray shape(file_, "shape", 1);
        if (shape.size() != 2) {
            shape.fail(fmt::format("a matrix has 2 dimensions, not {}", shape.size()));
        }
        rows_ = shape.integer("row count", 0, INT64_MAX - 1);
        cols_ = shape.integer("column count", 0, INT64_MAX - 1);
    }

    std::vector<Entry> read_entries(const std::string& format) {
        if (format == "csr" || format == "csc" || format == "coo") {
            NpyArray data = open_data(1);
            std::vector<Entry> entries = read_pattern(format, data.size());
            for (Entry& entry : entries) {
                entry.value = data.number();
            }
            return entries;
        }
        if (format == "bsr") {
            return read_blocks();
        }
        if (format == "dia") {
            return read_diagonals();
        }
        file_.fail(fmt::format("the format {} is not csr, csc, coo, bsr or dia", quote(format)));
    }

    NpyArray open_data(size_t dimensions) {
        NpyArray data(file_, "data", dimensions);
        file_.check_promise(0, rows_, data.size());
        return data;
    }

    NpyArray open_list(const std::string& name, int64_t length) {
        NpyArray list(file_, name, 1);
        list.require_shape({length});
        return list;
    }

    std::vector<Entry> read_pattern(const std::string& format, int64_t nnz) {
        if (format == "csr") {
            return read_compressed(rows_, cols_, nnz);
        }
        if (format == "csc") {
            std::vector<Entry> entries = read_compressed(cols_, rows_, nnz);
            for (Entry& entry : entries) {
                std::swap(entry.row, entry.column);
            }
            return entries;
        }
        return ZipMember::exists(file_, "coords.npy") ? read_coords(nnz) : read_row_and_col(nnz);
    }

    std::vector<Entry> read_compressed(int64_t rows, int64_t cols, int64_t nnz) {
        NpyArray offsets = open_list("indptr", rows + 1);
        NpyArray indices = open_list("indices", nnz);
        std::vector<Entry> entries;
        entries.reserve(nnz);
        offsets.integer("offset", 0, 0);
        for (int64_t row = 0; row < rows; ++row) {
            const int64_t end = offsets.integer("offset", std::ssize(entries), nnz);
            while (std::ssize(entries) < end) {
                entries.push_back({row, indices.integer("index", 0, cols - 1), 0});
            }
        }
        if (std::ssize(entries) != nnz) {
            offsets.fail(fmt::format("the last offset is {}, but there are {} indices",
                                     entries.size(), nnz));
        }
        return entries;
    }

    std::vector<Entry> read_row_and_col(int64_t nnz) {
        NpyArray rows = open_list("row", nnz);
        NpyArray columns = open_list("col", nnz);
        std::vector<Entry> entries;
        entries.reserve(nnz);
        while (std::ssize(entries) < nnz) {
            const int64_t row = rows.integer("index", 0, rows_ - 1);
            entries.push_back({row, columns.integer("index", 0, cols_ - 1), 0});
        }
        return entries;
    }

    std::vector<Entry> read_coords(int64_t nnz) {
        NpyArray coords(file_, "coords", 2);
        coords.require_shape({2, nnz});
        std::vector<Entry> entries(nnz);
        for (int64_t i = 0; i < coords.size(); ++i) {
            Entry& entry = entries[coords.index(1)];
            if (coords.index(0) == 0) {
                entry.row = coords.integer("row index", 0, rows_ - 1);
            } else {
                entry.column = coords.integer("column index", 0, cols_ - 1);
            }
        }
        return entries;
    }

    std::vector<Entry> read_blocks() {
        NpyArray data = open_data(3);
        const int64_t height = data.shape()[1];
        const int64_t width = data.shape()[2];
        if (height == 0 || width == 0 || rows_ % height != 0 || cols_ % width != 0) {
            data.fail(fmt::format("blocks of {} x {} do not tile a matrix of {} x {}", height,
                                  width, rows_, cols_));
        }
        const std::vector<Entry> blocks =
            read_compressed(rows_ / height, cols_ / width, data.shape()[0]);
        std::vector<Entry> entries;
        entries.reserve(data.size());
        while (std::ssize(entries) < data.size()) {
            const Entry& block = blocks[data.index(0)];
            const int64_t row = block.row * height + data.index(1);
            const int64_t column = block.column * width + data.index(2);
            entries.push_back({row, column, data.number()});
        }
        return entries;
    }

    // Element (d, j) is in column j of diagonal d. SciPy takes the zeros for padding.
    std::vector<Entry> read_diagonals() {
        NpyArray data = open_data(2);
        NpyArray list = open_list("offsets", data.shape()[0]);
        std::vector<int64_t> offsets;
        while (data.size() > 0 && std::ssize(offsets) < list.size()) {
            offsets.push_back(list.integer("offset", INT64_MIN / 2, INT64_MAX));
        }
        std::vector<Entry> entries;
        for (int64_t i = 0; i < data.size(); ++i) {
            const int64_t column = data.index(1);
            const int64_t row = column - offsets[data.index(0)];
            const std::complex<double> value = data.number();
            if (row >= 0 && row < rows_ && column < cols_ && value != 0.0) {
                entries.push_back({row, column, value});
            }
        }
        return entries;
    }

    InputFile file_;
    int64_t rows_ = 0;
    int64_t cols_ = 0;
};

}  // namespace

Matrix read_npz(const std::filesystem::path& path) {
    return NpzReader(path).read();
}

}  // namespace rukh::client
