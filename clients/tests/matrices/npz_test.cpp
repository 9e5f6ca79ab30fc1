#include <fmt/format.h>

#include <numeric>

#include "tests/matrices/matrix_file_fixture.hpp"
#include "tests/matrices/zip_writer.hpp"

namespace rukh::client {
namespace {

template <class T>
std::string bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

std::string npy(const std::string& dtype, const std::string& shape, const std::string& bytes,
                bool is_column_major = false) {
    const std::string header =
        fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': ({}), }}\n", dtype,
                    is_column_major ? "True" : "False", shape);
    return "\x93NUMPY" + zip_fields({{1, 2}, {header.size(), 2}}) + header + bytes;
}

std::string integers(const std::vector<int32_t>& values) {
    return npy("<i4", fmt::format("{},", values.size()), bytes_of(values));
}

std::string reals(const std::string& shape, const std::vector<double>& values,
                  bool is_column_major = false) {
    return npy("<f8", shape, bytes_of(values), is_column_major);
}

/// A matrix of 2 x 4, unless `arrays` has a shape.
ZipMembers sparse(const std::string& format, ZipMembers arrays) {
    arrays.emplace("format.npy", npy("|S3", "", format));
    arrays.emplace("shape.npy", npy("<i8", "2,", bytes_of<int64_t>({2, 4})));
    return arrays;
}

/// Has entries at (0, 3) and (1, 0), unless `arrays` says otherwise.
ZipMembers csr(ZipMembers arrays) {
    arrays.emplace("indptr.npy", integers({0, 1, 2}));
    arrays.emplace("indices.npy", integers({3, 0}));
    arrays.emplace("data.npy", reals("2,", {5, 6}));
    return sparse("csr", arrays);
}

using Npz = MatrixFile;

TEST_F(Npz, ReadsEveryFormat) {
    const std::vector<ZipMembers> cases = {
        csr({}),
        csr({{"format.npy", npy("<U3", "", bytes_of<char32_t>({'c', 's', 'r'}))},
             {"indices.npy", npy("<i8", "2L,", bytes_of<int64_t>({3, 0}))},
             {"_is_array.npy", npy("|b1", "", "\1")}}),
        sparse("csc", {{"indptr.npy", integers({0, 1, 1, 1, 2})},
                       {"indices.npy", integers({1, 0})},
                       {"data.npy", reals("2,", {6, 5})}}),
        sparse("coo", {{"row.npy", integers({1, 0, 1})},
                       {"col.npy", integers({0, 3, 0})},
                       {"data.npy", reals("3,", {2, 5, 4})}}),
        sparse("coo", {{"coords.npy", npy("<i4", "2, 2", bytes_of<int32_t>({0, 1, 3, 0}))},
                       {"data.npy", reals("2,", {5, 6})}}),
        sparse("dia", {{"offsets.npy", integers({3, -1})},
                       {"data.npy", reals("2, 5", {9, 9, 9, 5, 9, 6, 9, 9, 9, 9})}}),
        sparse("dia", {{"offsets.npy", integers({-1, 0, 3})},
                       {"data.npy", reals("3, 4", {6, 0, 9, 9, 0, 9, 9, 9, 9, 9, 9, 5}, true)}}),
    };
    for (const ZipMembers& members : cases) {
        for (const ZipMethod method : {ZipMethod::store, ZipMethod::deflate}) {
            const Matrix matrix = read_matrix(write("a.npz", zip_archive(members, method)));
            EXPECT_EQ(matrix.rows, 2);
            EXPECT_EQ(matrix.cols, 4);
            EXPECT_EQ(entries_of(matrix), (Entries{{0, 3, 5}, {1, 0, 6}}));
        }
    }
}

TEST_F(Npz, ReadsBlocksInEitherOrder) {
    for (const std::string& data :
         {reals("1, 2, 2", {1, 2, 0, 4}), reals("1, 2, 2", {1, 0, 2, 4}, true)}) {
        const ZipMembers members = sparse(
            "bsr",
            {{"indptr.npy", integers({0, 1})}, {"indices.npy", integers({1})}, {"data.npy", data}});
        EXPECT_EQ(read("a.npz", zip_archive(members)),
                  (Entries{{0, 2, 1}, {0, 3, 2}, {1, 2, 0}, {1, 3, 4}}));
    }
}

TEST_F(Npz, ReadsEveryDtype) {
    const std::vector<std::tuple<std::string, std::string, Complex, Complex>> cases = {
        {"|b1", bytes_of<uint8_t>({1, 0}), 1, 0},
        {"|i1", bytes_of<int8_t>({-128, 5}), -128, 5},
        {"|u1", bytes_of<uint8_t>({200, 5}), 200, 5},
        {"<i2", bytes_of<int16_t>({-300, 5}), -300, 5},
        {">i2", bytes_of<uint8_t>({0xFF, 0xFE, 1, 0}), -2, 256},
        {"<u4", bytes_of<uint32_t>({4000000000, 5}), 4e9, 5},
        {"<i8", bytes_of<int64_t>({INT64_MIN, 5}), -0x1p63, 5},
        {"<u8", bytes_of<uint64_t>({UINT64_MAX, 5}), 0x1p64, 5},
        {"<f2", bytes_of<uint16_t>({0xBE00, 1}), -1.5, 0x1p-24},
        {"<f4", bytes_of<float>({-1.5, 5}), -1.5, 5},
        {"<f16", bytes_of<long double>({-1.5, 5}), -1.5, 5},
        {"<c8", bytes_of<float>({1, 2, 3, 4}), 1.0 + 2i, 3.0 + 4i},
        {">c8", bytes_of<uint32_t>({0x803F, 0x40, 0, 0x80BF}), 1.0 + 2i, -1i},
        {"<c16", bytes_of<double>({1, 2, 3, 4}), 1.0 + 2i, 3.0 + 4i},
        {"<c32", bytes_of<long double>({1, 2, 3, 4}), 1.0 + 2i, 3.0 + 4i},
    };
    for (const auto& [dtype, bytes, first, second] : cases) {
        EXPECT_EQ(read("a.npz", zip_archive(csr({{"data.npy", npy(dtype, "2,", bytes)}}))),
                  (Entries{{0, 3, first}, {1, 0, second}}))
            << dtype;
    }
}

TEST_F(Npz, ReadsArraysOfManyPiecesAndNoticesDamage) {
    constexpr int count = 10000;
    std::vector<int32_t> columns(count);
    std::iota(columns.begin(), columns.end(), 0);
    Entries expected;
    for (const int32_t column : columns) {
        expected.emplace_back(0, column, column);
    }
    const ZipMembers members = csr({{"shape.npy", integers({1, count})},
                                    {"indptr.npy", integers({0, count})},
                                    {"indices.npy", integers(columns)},
                                    {"data.npy", integers(columns)}});
    for (const ZipMethod method : {ZipMethod::store, ZipMethod::deflate}) {
        const std::string archive = zip_archive(members, method);
        EXPECT_EQ(read("a.npz", archive), expected);
        expect_refused(write("a.npz", archive.substr(0, archive.size() - 30)),
                       ": the file is not a zip archive, or is truncated");
        expect_refused(
            write("a.npz", std::string(archive).replace(archive.size() / 4, 6, "damage")),
            ": data.npy: the zip data is corrupt");
        expect_refused(
            write("a.npz", std::string(archive).replace(archive.size() * 5 / 8, 6, "damage")),
            ": indices.npy: the zip data is corrupt");
    }
}

TEST_F(Npz, RefusesBadFiles) {
    const std::vector<std::pair<ZipMembers, std::string>> cases = {
        {{{"arr_0.npy", integers({1})}}, ": the archive has no format.npy, so"},
        {sparse("csr", {}), ": the archive has no data.npy"},
        {sparse("lil", {}), ": the format 'lil' is not"},
        {csr({{"shape.npy", integers({4})}}), ": shape.npy: a matrix has 2 dimensions, not 1"},
        {csr({{"shape.npy", integers({-2, 4})}}), ": shape.npy: the row count -2"},
        {csr({{"data.npy", "0.5, 1.5, 2.5"}}), ": data.npy: it is not a NumPy array"},
        {csr({{"data.npy", integers({1}).substr(0, 20)}}), ": data.npy: it ends too early"},
        {csr({{"data.npy", npy("|O", "2,", "")}}), ": data.npy: the dtype '|O' is not read"},
        {csr({{"data.npy", reals("-2,", {})}}), ": data.npy: the shape '-2,' is not"},
        {csr({{"data.npy", reals("2, 1", {5, 6})}}), ": data.npy: it has 2 dimensions, not 1"},
        {csr({{"data.npy", reals("9000,", {5})}}), ": data.npy: its header promises 72000 bytes"},
        {csr({{"indices.npy", reals("2,", {0, 1})}}), ": indices.npy: the dtype '<f8' is not an"},
        {csr({{"indices.npy", integers({0, 4})}}), ": indices.npy: the index 4 at position 1"},
        {csr({{"indptr.npy", integers({0, 2})}}), ": indptr.npy: its shape is (2), but"},
        {csr({{"indptr.npy", integers({1, 2, 2})}}), ": indptr.npy: the offset 1 at position 0"},
        {csr({{"indptr.npy", integers({0, 2, 1})}}), ": indptr.npy: the offset 1 at position 2"},
        {csr({{"indptr.npy", integers({0, 1, 1})}}), ": indptr.npy: the last offset is 1"},
        {sparse("bsr", {{"data.npy", reals("0, 2, 3", {})}}), ": data.npy: blocks of 2 x 3 do not"},
    };
    for (const auto& [members, message] : cases) {
        expect_refused(write("a.npz", zip_archive(members)), message);
    }
    expect_refused(write("a.npz", zip_archive(csr({}), ZipMethod::bzip2)),
                   ": format.npy: it is encrypted, or compressed by another method");
    expect_refused(folder / "missing.npz", ": cannot open: No such file");
}

TEST_F(Npz, RefusesFilesThatPromiseTooMuch) {
    expect_refused(write("a.npz", zip_archive(csr({}), ZipMethod::deflate, 1 << 30)),
                   ": the header promises more than a file of");
    const std::string tall = npy("<i8", "2,", bytes_of<int64_t>({100000000000000, 4}));
    expect_refused(write("a.npz", zip_archive(csr({{"shape.npy", tall}}))),
                   ": a matrix of 100000000000000 rows and 2 entries needs");

    const std::string zeros = npy("|i1", "100000,", std::string(100000, '\0'));
    const ZipMembers bomb =
        sparse("coo", {{"row.npy", zeros}, {"col.npy", zeros}, {"data.npy", zeros}});
    const fs::path path = write("a.npz", zip_archive(bomb, ZipMethod::deflate));
    const ScopedMemoryLimit limit(1 << 20);
    expect_refused(path, ": a matrix of 2 rows and 100000 entries needs");
}

}  // namespace
}  // namespace rukh::client
