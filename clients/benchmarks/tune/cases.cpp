#include "benchmarks/tune/cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <sstream>

namespace rukh::bench {
namespace {

// Short rows have under 16 entries on average, and narrow dense rows at most 32 elements.
constexpr TuningCase kTuningCases[] = {
    {"spmm", "short_narrow", "-f spmm -n 32 --power-law 8 -m {rows}", 3000},
    {"spmm", "short_wide", "-f spmm -n 128 --power-law 8 -m {rows}", 1000},
    {"spmm", "long_narrow", "-f spmm -n 32 --power-law 48 -m {rows}", 750},
    {"spmm", "long_wide", "-f spmm -n 128 --power-law 48 -m {rows}", 500},
    {"sddmm", "short_narrow", "-f sddmm --transposeB T -k 32 --power-law 8 -m {rows}", 3000},
    {"sddmm", "short_wide", "-f sddmm --transposeB T -k 128 --power-law 8 -m {rows}", 1000},
    {"sddmm", "long_narrow", "-f sddmm --transposeB T -k 32 --power-law 48 -m {rows}", 750},
    {"sddmm", "long_wide", "-f sddmm --transposeB T -k 128 --power-law 48 -m {rows}", 500},
    {"spmm", "long_narrow", "-f spmm -r h --format 6 --blockdim 64 -n 32 --dimx {rows} --dimy 1",
     512, "spmm.matrix_unit_rows"},
    {"spmm", "long_wide", "-f spmm -r h --format 6 --blockdim 64 -n 128 --dimx {rows} --dimy 1",
     512, "spmm.matrix_unit_rows"},
    {"sddmm", "long_narrow",
     "-f sddmm -r h --format 6 --blockdim 64 --transposeB T -k 32 --dimx {rows} --dimy 1", 256,
     "sddmm.matrix_unit_rows"},
    {"sddmm", "long_wide",
     "-f sddmm -r h --format 6 --blockdim 64 --transposeB T -k 128 --dimx {rows} --dimy 1", 256,
     "sddmm.matrix_unit_rows"},
    {"spmv", "short_narrow", "-f spmv -r d --dimx {square} --dimy {square}", 6000},
    {"spmv", "long_narrow", "-f spmv -r d --dimx {cube} --dimy {cube} --dimz {cube}", 2000},
    {"spmv", "short_narrow", "-f spmv -r d --format 6 --dimx {square} --dimy {square}", 4000,
     "spmv.values_per_lane"},
    {"spmv", "long_narrow",
     "-f spmv -r d --format 6 --blockdim 4 --dimx {cube} --dimy {cube} --dimz {cube}", 1000,
     "spmv.values_per_lane"},
    {"gspmm", "short_narrow", "-f gspmm --op copy_lhs -n 32 --power-law 8 -m {rows}", 3000},
    {"gspmm", "short_wide", "-f gspmm --op copy_lhs -n 128 --power-law 8 -m {rows}", 1000},
    {"gspmm", "long_narrow", "-f gspmm --op copy_lhs -n 32 --power-law 48 -m {rows}", 500},
    {"gspmm", "long_wide", "-f gspmm --op copy_lhs -n 128 --power-law 48 -m {rows}", 250},
    {"gspmm", "short_narrow", "-f gspmm --op copy_lhs -n 32 --power-law 8 -m {rows}", 100,
     "gspmm.shortest_tile"},
    {"gspmm", "short_wide", "-f gspmm --op copy_lhs -n 128 --power-law 8 -m {rows}", 100,
     "gspmm.shortest_tile"},
    {"gspmm", "long_narrow", "-f gspmm --op copy_lhs -n 32 --power-law 48 -m {rows}", 20,
     "gspmm.shortest_tile"},
    {"gspmm", "long_wide", "-f gspmm --op copy_lhs -n 128 --power-law 48 -m {rows}", 20,
     "gspmm.shortest_tile"},
    {"gsddmm", "short_narrow", "-f gsddmm -n 16 --power-law 8 -m {rows}", 1000},
    {"gsddmm", "short_wide", "-f gsddmm -n 64 --power-law 8 -m {rows}", 300},
    {"gsddmm", "long_narrow", "-f gsddmm -n 16 --power-law 48 -m {rows}", 200},
    {"gsddmm", "long_wide", "-f gsddmm -n 64 --power-law 48 -m {rows}", 60},
    {"gsddmm", "short_narrow", "-f gsddmm -n 16 --power-law 8 -m {rows}", 40,
     "gsddmm.fewest_rounds"},
    {"gsddmm", "short_wide", "-f gsddmm -n 64 --power-law 8 -m {rows}", 40, "gsddmm.fewest_rounds"},
    {"attention", "short_narrow", "-f attention --heads 4 -n 8 --power-law 8 -m {rows}", 1500},
    {"attention", "short_wide", "-f attention --heads 8 -n 16 --power-law 8 -m {rows}", 500},
    {"attention", "long_narrow", "-f attention --heads 4 -n 8 --power-law 48 -m {rows}", 500},
    {"attention", "long_wide", "-f attention --heads 8 -n 16 --power-law 48 -m {rows}", 200},
    {"edge_softmax", "short_narrow", "-f edge_softmax --heads 4 --power-law 8 -m {rows}", 3000},
    {"edge_softmax", "long_narrow", "-f edge_softmax --heads 4 --power-law 48 -m {rows}", 500},
    {"solve", "short_narrow", "-f csrsv -r d --dimx {square} --dimy {square}", 2000},
    {"solve", "long_narrow", "-f csrsv -r d --power-law 48 -m {rows}", 300},
    {"solve", "short_wide", "-f csrsm -r d -n 64 --dimx {square} --dimy {square}", 300},
    {"solve", "long_wide", "-f csrsm -r d -n 64 --power-law 48 -m {rows}", 100},
    {"factorise", "long_narrow", "-f csrilu0 -r d --power-law 96 -m {rows}", 20},
    {"spgemm", "short_narrow", "-f csrgemm -r d --dimx {square} --dimy {square}", 1000},
    {"spgemm", "long_narrow", "-f csrgemm -r d --dimx {cube} --dimy {cube} --dimz {cube}", 200}};

}  // namespace

bool TuningCase::times(std::string_view setting) const {
    if (!only_setting.empty()) {
        return setting == only_setting;
    }
    return setting.substr(0, setting.find('.')) == operation &&
           std::ranges::count(kTuningCases, setting, &TuningCase::only_setting) == 0;
}

Options TuningCase::options(int64_t rows) const {
    std::istringstream text(fmt::format(fmt::runtime(flags), fmt::arg("rows", rows),
                                        fmt::arg("square", std::lround(std::sqrt(rows))),
                                        fmt::arg("cube", std::lround(std::cbrt(rows)))));
    // A case is CSR with row-major dense operands, unless it says otherwise.
    Words words{"--format", "2", "--order", "0", "--orderB", "0", "--orderC", "0"};
    words.insert(words.end(), std::istream_iterator<std::string>(text), {});
    return parse_options(words, RepeatedFlag::last_counts);
}

std::span<const TuningCase> tuning_cases() {
    return kTuningCases;
}

}  // namespace rukh::bench
