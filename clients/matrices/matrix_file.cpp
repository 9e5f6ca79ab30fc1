#include "matrices/matrix_file.hpp"

#include <algorithm>

#include "matrices/text_reader.hpp"

namespace rukh::client {

namespace {

bool is_one_of(std::string_view extension, std::initializer_list<std::string_view> extensions) {
    return std::find(extensions.begin(), extensions.end(), extension) != extensions.end();
}

}  // namespace

Matrix read_matrix(const std::filesystem::path& path) {
    std::filesystem::path name = lower_case(path.filename().string());
    if (name.extension() == ".gz") {
        name = name.stem();
    }
    const std::string extension = name.extension().string().erase(0, 1);
    if (is_one_of(extension, {"mtx", "mm"})) {
        return read_matrix_market(path);
    }
    if (extension == "npz") {
        return read_npz(path);
    }
    if (is_one_of(extension, {"hb", "rb"}) || is_harwell_boeing_type(extension)) {
        return read_harwell_boeing(path);
    }
    if (is_one_of(extension, {"edges", "edgelist", "el", "txt", "csv", "tsv"})) {
        return read_edge_list(path);
    }
    if (extension == "smtx") {
        return read_smtx(path);
    }
    if (extension == "csr") {
        return read_rocalution(path);
    }
    InputFile file(path);
    if (std::filesystem::is_directory(path)) {
        file.fail("cannot read: Is a directory");
    }
    file.fail(
        "unknown format: the name must end in .mtx, .mm, .npz, .hb, .rb, a type such as .rua, "
        ".edges, .edgelist, .el, .txt, .csv, .tsv, .smtx or .csr; all but .npz may add .gz");
}

}  // namespace rukh::client
