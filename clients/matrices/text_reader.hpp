#pragma once

#include <optional>
#include <string>
#include <vector>

#include "matrices/input_file.hpp"

namespace rukh::client {

/// Reads the words and numbers of a text file, line by line, in constant memory. A line ends at LF,
/// CRLF or CR, and `%` starts a comment. Errors name the line; `what` names the expected item.
class TextReader {
public:
    enum class Commas { are_text, separate_words };

    TextReader(const std::filesystem::path& path, Commas commas);

    /// Moves past blanks and line ends, but not comments. False at the end of the file.
    bool skip_blank_lines();
    /// Moves past blanks, line ends and comments. False at the end of the file.
    bool find_word();

    /// The next word of this line, valid until the next call; empty if there is none.
    std::string_view word();
    int64_t integer(std::string_view what, int64_t least = 0, int64_t most = INT64_MAX);
    double real(std::string_view what);
    /// Refuses anything but a comment on the rest of this line.
    void end_line(std::string_view after_what);

    /// Takes the rest of this line, comments too, valid until the next call. None at the file's
    /// end.
    std::optional<std::string_view> line();
    /// The same for the next line that is not blank.
    std::optional<std::string_view> filled_line();
    /// For the numbers in such a line.
    int64_t to_integer(std::string_view text, std::string_view what, int64_t least = 0,
                       int64_t most = INT64_MAX);
    double to_real(std::string_view text, std::string_view what);

    /// Refuses a header whose `numbers` cannot fit in this file or whose matrix exceeds memory.
    void check_promise(double numbers, double rows, double nnz);
    [[noreturn]] void fail(std::string_view cause);
    /// For a fault that is in no one line.
    [[noreturn]] void fail_as_a_whole(std::string_view cause);

private:
    int peek();
    bool refill();
    bool is_blank(int c) const;
    void skip_blanks();
    void skip_character();
    std::string_view number_word(std::string_view what);

    InputFile file_;
    Commas commas_;
    std::vector<char> buffer_;
    size_t position_ = 0;
    int64_t line_ = 1;
    int64_t last_word_line_ = 1;
    std::string word_;
};

/// A word from a file in quotes, shortened and with unprintable bytes escaped, for a message.
std::string quote(std::string_view word);

std::string lower_case(std::string_view text);

/// Without the spaces and tabs at its ends.
std::string_view trimmed(std::string_view text);

/// Replaces `words`, so that a loop over lines can keep their memory.
void split_at_blanks(std::string_view text, std::vector<std::string_view>& words);

}  // namespace rukh::client
