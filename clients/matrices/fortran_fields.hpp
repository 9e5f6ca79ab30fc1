#pragma once

#include "matrices/text_reader.hpp"

namespace rukh::client {

/// A Fortran format that repeats one field, such as (16I5), (1P,4D20.12) or (3(1X,E25.16)).
struct FortranFormat {
    int fields_per_line = 1;
    int width = 0;
    int decimals = 0;
    int scale = 0;
};

FortranFormat parse_fortran_format(TextReader& text, std::string_view spelling);

/// Reads the `count` numbers that one Fortran WRITE has put on the next lines.
class FortranFields {
public:
    FortranFields(TextReader& text, FortranFormat format, int64_t count, std::string_view what);

    int64_t integer(int64_t least, int64_t most);
    double real();

private:
    std::string_view next_field();
    void cut_by_columns(std::string_view line, size_t count);

    TextReader& text_;
    FortranFormat format_;
    int64_t unread_;
    std::string_view what_;
    std::vector<std::string_view> fields_;
    size_t next_ = 0;
};

}  // namespace rukh::client
