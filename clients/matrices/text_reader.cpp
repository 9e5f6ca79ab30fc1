#include "matrices/text_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace rukh::client {
namespace {

constexpr size_t kBufferBytes = 1 << 16;
constexpr size_t kLongestWord = 2048;  // Holds any double written out in full.
constexpr size_t kLongestLine = 1 << 16;

bool ends_line(int c) {
    return c == '\n' || c == '\r' || c == EOF;
}

/// Without a byte order mark, the first character gives it away by its zero byte.
bool is_utf16(std::string_view start) {
    const std::string_view first = start.substr(0, 2);
    const bool has_mark = first == "\xFF\xFE" || first == "\xFE\xFF";
    return has_mark || std::count(first.begin(), first.end(), '\0') == 1;
}

template <class Number>
std::errc parse_whole(std::string_view text, Number& value) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    const auto result = std::from_chars(text.data(), text.data() + text.size(), value);
    return result.ptr == text.data() + text.size() ? result.ec : std::errc::invalid_argument;
}

}  // namespace

TextReader::TextReader(const std::filesystem::path& path, Commas commas)
    : file_(path), commas_(commas) {
    if (!refill()) {
        fail("the file is empty");
    }
    const std::string_view start(buffer_.data(), buffer_.size());
    if (is_utf16(start)) {
        fail("the file is UTF-16 text; save it as UTF-8 or ASCII");
    }
    if (const std::string_view utf8_mark = "\xEF\xBB\xBF"; start.starts_with(utf8_mark)) {
        position_ = utf8_mark.size();
    }
}

bool TextReader::refill() {
    buffer_.resize(kBufferBytes);
    buffer_.resize(file_.read(buffer_.data(), buffer_.size()));
    position_ = 0;
    return !buffer_.empty();
}

inline int TextReader::peek() {
    if (position_ == buffer_.size() && !refill()) {
        return EOF;
    }
    return static_cast<unsigned char>(buffer_[position_]);
}

inline bool TextReader::is_blank(int c) const {
    return c == ' ' || c == '\t' || (c == ',' && commas_ == Commas::separate_words);
}

void TextReader::skip_blanks() {
    while (is_blank(peek())) {
        ++position_;
    }
}

void TextReader::skip_character() {
    const int c = peek();
    ++position_;
    if (c == '\n' || (c == '\r' && peek() != '\n')) {
        ++line_;
    }
}

bool TextReader::skip_blank_lines() {
    for (int c = peek(); c != EOF; c = peek()) {
        if (!is_blank(c) && !ends_line(c)) {
            return true;
        }
        skip_character();
    }
    return false;
}

bool TextReader::find_word() {
    while (skip_blank_lines()) {
        if (peek() != '%') {
            return true;
        }
        while (!ends_line(peek())) {
            ++position_;
        }
    }
    return false;
}

std::string_view TextReader::word() {
    skip_blanks();
    last_word_line_ = line_;
    word_.clear();
    for (int c = peek(); !is_blank(c) && !ends_line(c); c = peek()) {
        if (word_.size() == kLongestWord) {
            fail(fmt::format("{} is too long to be a word or a number", quote(word_)));
        }
        word_.push_back(static_cast<char>(c));
        ++position_;
    }
    return word_;
}

std::string_view TextReader::number_word(std::string_view what) {
    if (word().empty()) {
        fail(fmt::format("the {} ends before the {}", peek() == EOF ? "file" : "line", what));
    }
    return word_;
}

int64_t TextReader::integer(std::string_view what, int64_t least, int64_t most) {
    return to_integer(number_word(what), what, least, most);
}

double TextReader::real(std::string_view what) {
    return to_real(number_word(what), what);
}

int64_t TextReader::to_integer(std::string_view text, std::string_view what, int64_t least,
                               int64_t most) {
    int64_t value = 0;
    const std::errc error = parse_whole(text, value);
    if (error == std::errc::invalid_argument) {
        fail(fmt::format("the {} {} is not an integer", what, quote(text)));
    }
    if (error != std::errc() || value < least || value > most) {
        fail(fmt::format("the {} {} is outside {} to {}", what, quote(text), least, most));
    }
    return value;
}

double TextReader::to_real(std::string_view text, std::string_view what) {
    double value = 0;
    if (parse_whole(text, value) == std::errc()) {
        return value;
    }

    // Fortran writes 1.0D+00.
    std::string respelled = lower_case(text);
    std::replace(respelled.begin(), respelled.end(), 'd', 'e');
    const std::errc error = parse_whole(respelled, value);
    if (error == std::errc::invalid_argument) {
        const bool has_comma = text.find(',') != std::string_view::npos;
        fail(fmt::format("the {} {} is not a number{}", what, quote(text),
                         has_comma ? "; write a decimal point and no commas" : ""));
    }
    if (error == std::errc::result_out_of_range) {
        // from_chars does not tell underflow, which is harmless, from overflow.
        value = std::strtod(respelled.c_str(), nullptr);
        if (std::isinf(value)) {
            fail(fmt::format("the {} {} is too large for a double", what, quote(text)));
        }
    }
    return value;
}

void TextReader::end_line(std::string_view after_what) {
    skip_blanks();
    if (!ends_line(peek()) && peek() != '%') {
        fail(fmt::format("unexpected {} after {}", quote(word()), after_what));
    }
}

std::optional<std::string_view> TextReader::line() {
    if (peek() == EOF) {
        return std::nullopt;
    }
    last_word_line_ = line_;
    word_.clear();
    for (int c = peek(); !ends_line(c); c = peek()) {
        if (word_.size() == kLongestLine) {
            fail(fmt::format("the line is longer than {} bytes", kLongestLine));
        }
        word_.push_back(static_cast<char>(c));
        ++position_;
    }
    while (line_ == last_word_line_ && peek() != EOF) {
        skip_character();
    }
    return word_;
}

std::optional<std::string_view> TextReader::filled_line() {
    std::optional<std::string_view> next = line();
    while (next && trimmed(*next).empty()) {
        next = line();
    }
    return next;
}

void TextReader::check_promise(double numbers, double rows, double nnz) {
    constexpr double kMinBytesPerNumber = 2;
    file_.check_promise(numbers * kMinBytesPerNumber, rows, nnz, last_word_line_);
}

void TextReader::fail(std::string_view cause) {
    file_.fail(cause, last_word_line_);
}

void TextReader::fail_as_a_whole(std::string_view cause) {
    file_.fail(cause);
}

std::string quote(std::string_view word) {
    constexpr size_t kMaxShown = 32;
    std::string shown;
    for (const unsigned char c : word.substr(0, kMaxShown)) {
        shown += std::isprint(c) ? std::string(1, c) : fmt::format("\\x{:02x}", c);
    }
    return fmt::format("'{}{}'", shown, word.size() > kMaxShown ? "..." : "");
}

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    }
    return result;
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

void split_at_blanks(std::string_view text, std::vector<std::string_view>& words) {
    words.clear();
    for (text = trimmed(text); !text.empty(); text = trimmed(text)) {
        words.push_back(text.substr(0, text.find_first_of(" \t")));
        text.remove_prefix(words.back().size());
    }
}

}  // namespace rukh::client
