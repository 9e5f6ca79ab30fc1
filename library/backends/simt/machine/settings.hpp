// The environment variables of the simt back end. A value that is not allowed is an Error.
#pragma once

#include <charconv>
#include <cstdlib>
#include <iomanip>
#include <string_view>

#include "core/error.hpp"

namespace rukh::simt {

/// The order in which blocks, warps and lanes take their turns.
enum class Order { forward, reverse, shuffled };

inline std::string_view setting(const char* name, const char* usual) {
    const char* value = std::getenv(name);
    return value == nullptr || *value == '\0' ? usual : value;
}

inline int chosen_lanes() {
    const std::string_view lanes = setting("RUKH_SIMT_LANES", "32");
    if (lanes != "32" && lanes != "64") {
        fail(rocsparse_status_invalid_value, "RUKH_SIMT_LANES is ", std::quoted(lanes),
             ", not 32 or 64");
    }
    return lanes == "32" ? 32 : 64;
}

/// A small device lets small tests reach the paths for large problems.
inline int chosen_multiprocessors() {
    constexpr int kMax = 1024;
    const std::string text(setting("RUKH_SIMT_MULTIPROCESSORS", "1"));
    int count = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, count).ptr != end || count < 1 || count > kMax) {
        fail(rocsparse_status_invalid_value, "RUKH_SIMT_MULTIPROCESSORS is ", std::quoted(text),
             ", not a number from 1 to ", kMax);
    }
    return count;
}

inline bool is_strict() {
    const std::string_view strict = setting("RUKH_SIMT_STRICT", "0");
    if (strict != "0" && strict != "1") {
        fail(rocsparse_status_invalid_value, "RUKH_SIMT_STRICT is ", std::quoted(strict),
             ", not 0 or 1");
    }
    return strict == "1";
}

/// The types that the matrix units multiply. A T4's have only f16.
enum class MatrixUnits { none, f16, all };

inline MatrixUnits chosen_matrix_units() {
    const std::string_view units = setting("RUKH_SIMT_MATRIX_UNITS", "all");
    if (units == "none" || units == "f16") {
        return units == "none" ? MatrixUnits::none : MatrixUnits::f16;
    }
    if (units != "all") {
        fail(rocsparse_status_invalid_value, "RUKH_SIMT_MATRIX_UNITS is ", std::quoted(units),
             ", not all, f16 or none");
    }
    return MatrixUnits::all;
}

inline Order chosen_order() {
    const std::string_view order = setting("RUKH_SIMT_ORDER", "shuffled");
    if (order == "forward" || order == "reverse") {
        return order == "forward" ? Order::forward : Order::reverse;
    }
    if (order != "shuffled") {
        fail(rocsparse_status_invalid_value, "RUKH_SIMT_ORDER is ", std::quoted(order),
             ", not forward, reverse or shuffled");
    }
    return Order::shuffled;
}

}  // namespace rukh::simt
