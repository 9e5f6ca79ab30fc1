#include "matrices/fortran_fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace rukh::client {
namespace {

/// Takes the parts of a format from its front.
class FormatScanner {
public:
    explicit FormatScanner(std::string_view format) : rest_(format) {}

    bool take(std::string_view prefix) {
        const bool is_there = rest_.starts_with(prefix);
        rest_.remove_prefix(is_there ? prefix.size() : 0);
        return is_there;
    }

    /// Takes a number only if `suffix` follows it. A short one keeps sums of widths in range.
    std::optional<int> take_number(std::string_view suffix = "") {
        int16_t number = 0;
        const auto result = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
        const std::string_view after = rest_.substr(result.ptr - rest_.data());
        if (result.ec != std::errc() || !after.starts_with(suffix)) {
            return std::nullopt;
        }
        rest_ = after.substr(suffix.size());
        return number;
    }

    void take_scale(int& scale) {
        scale = take_number("p").value_or(scale);
        take(",");
    }

    bool take_descriptor() {
        return take("es") || take("en") || take("e") || take("d") || take("f") || take("g") ||
               take("i");
    }

    std::string_view rest() const {
        return rest_;
    }

private:
    std::string_view rest_;
};

/// Fortran may write an exponent as `E 05`, and drops the letter from one of three digits.
std::string with_plain_exponent(std::string_view field) {
    std::string number(field);
    const size_t sign = number.find_first_of("+- ", 1);
    if (sign == std::string::npos) {
        return number;
    }
    const bool has_letter = std::string_view("EeDd").find(number[sign - 1]) != std::string::npos;
    if (has_letter && number[sign] == ' ') {
        number[sign] = '+';
    } else if (!has_letter && number[sign] != ' ') {
        number.insert(sign, 1, 'E');
    }
    return number;
}

}  // namespace

FortranFormat parse_fortran_format(TextReader& text, std::string_view spelling) {
    std::string compact = lower_case(spelling);
    std::erase(compact, ' ');
    FormatScanner scanner(compact);
    FortranFormat format;

    scanner.take("(");
    scanner.take_scale(format.scale);
    format.fields_per_line = scanner.take_number().value_or(1);
    const bool is_group = scanner.take("(");
    const int gap = scanner.take_number("x,").value_or(0);
    scanner.take_scale(format.scale);
    const int width = scanner.take_descriptor() ? scanner.take_number().value_or(0) : 0;
    format.width = gap + width;
    if (scanner.take(".")) {
        format.decimals = scanner.take_number().value_or(0);
    }
    if (scanner.take("e")) {
        scanner.take_number();  // The exponent's digits matter only for writing.
    }
    const bool is_closed = scanner.rest() == (is_group ? "))" : ")");
    if (!is_closed || format.fields_per_line < 1 || width < 1 || gap < 0) {
        text.fail(
            fmt::format("the format {} does not repeat one number, as (16I5) and (1P,4D20.12) do",
                        quote(spelling)));
    }
    return format;
}

FortranFields::FortranFields(TextReader& text, FortranFormat format, int64_t count,
                             std::string_view what)
    : text_(text), format_(format), unread_(count), what_(what) {}

int64_t FortranFields::integer(int64_t least, int64_t most) {
    return text_.to_integer(next_field(), what_, least, most);
}

double FortranFields::real() {
    const std::string_view field = next_field();
    const std::string number = with_plain_exponent(field);
    const double value = text_.to_real(number, what_);
    if (value == 0 || !std::isfinite(value)) {
        return value;
    }
    if (format_.decimals > 0 && field.find('.') == std::string_view::npos) {
        text_.fail(
            fmt::format("the {} {} has no decimal point, so Fortran would divide it by "
                        "1e{} and other readers would not; write the point",
                        what_, quote(field), format_.decimals));
    }
    // A scale factor changes only a number that has no exponent.
    if (format_.scale != 0 && number.find_first_of("EeDd") == std::string::npos) {
        return text_.to_real(fmt::format("{}E{}", number, -format_.scale), what_);
    }
    return value;
}

std::string_view FortranFields::next_field() {
    if (next_ == fields_.size()) {
        const std::optional<std::string_view> line = text_.filled_line();
        if (!line) {
            text_.fail(fmt::format("the file ends before the last {}", what_));
        }
        const size_t count = std::min<int64_t>(unread_, format_.fields_per_line);
        // Many writers keep the numbers apart, but not to the widths that they declare.
        split_at_blanks(*line, fields_);
        if (fields_.size() != count) {
            cut_by_columns(*line, count);
        }
        unread_ -= count;
        next_ = 0;
    }
    return fields_[next_++];
}

void FortranFields::cut_by_columns(std::string_view line, size_t count) {
    size_t width = format_.width;
    // SciPy writes reals one column narrower than it declares.
    if (format_.decimals > 0 && line.size() == count * (width - 1)) {
        --width;
    }
    // Punched cards have a serial number after column 72.
    constexpr size_t kCardColumns = 72;
    line = line.substr(0, std::max(kCardColumns, format_.fields_per_line * width));

    fields_.clear();
    while (fields_.size() < count) {
        const std::string_view field = line.substr(0, width);
        if (trimmed(field).empty()) {
            text_.fail(fmt::format("expected {} numbers of {} columns each, but {} {} is blank",
                                   count, width, what_, fields_.size() + 1));
        }
        fields_.push_back(trimmed(field));
        line.remove_prefix(field.size());
    }
    if (!trimmed(line).empty()) {
        text_.fail(
            fmt::format("unexpected {} after the line's last {}", quote(trimmed(line)), what_));
    }
}

}  // namespace rukh::client
