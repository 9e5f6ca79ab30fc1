#include "benchmarks/tune/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "benchmarks/output_file.hpp"
#include "common/device.hpp"

namespace rukh::bench {
namespace {

nlohmann::json empty_table() {
    return {{"format", 1}, {"architectures", nlohmann::json::object()}};
}

/// It is empty if there is no such file, and one byte too long if the file is.
std::string text_in(const std::filesystem::path& path) {
    constexpr size_t kMaxTableBytes = 1 << 20;
    std::string text(std::filesystem::is_regular_file(path) ? kMaxTableBytes + 1 : 0, '\0');
    if (!text.empty()) {
        std::ifstream file(path);
        if (!file) {
            throw std::system_error(errno, std::generic_category(), "cannot read " + path.string());
        }
        text.resize(file.read(text.data(), std::ssize(text)).gcount());
    }
    return text;
}

}  // namespace

Tunables::Tunables(rocsparse_handle handle) {
    const auto note = [](const char* card, const char* setting, int value, void* context) {
        auto& all = *static_cast<Tunables*>(context);
        all.architecture = card;
        all.settings[setting].push_back(value);
    };
    client::check(rukh_list_tuning(handle, note, this));
}

void apply_choices(rocsparse_handle handle, const std::string& architecture,
                   const Choices& choices) {
    nlohmann::json table = empty_table();
    for (const auto& [setting, value] : choices) {
        for (const char* name : {"short_narrow", "short_wide", "long_narrow", "long_wide"}) {
            table["architectures"][architecture][setting][name] = value;
        }
    }
    client::check(rukh_set_tuning(handle, table.dump().c_str()));
}

void require_table_or_nothing(rocsparse_handle handle, const std::filesystem::path& path) {
    std::string text = text_in(path);
    // A NUL would end the text early, and no table has one.
    std::ranges::replace(text, '\0', '\1');
    if (!text.empty() && rukh_set_tuning(handle, text.c_str()) != rocsparse_status_success) {
        throw std::invalid_argument(fmt::format("{} would be lost; remove it or name another ({})",
                                                path.string(), rukh_last_error()));
    }
}

void save_choices(const std::filesystem::path& path, const std::string& architecture,
                  const std::string& problem_class, const Choices& choices) {
    const std::string text = text_in(path);
    nlohmann::json table = text.empty() ? empty_table() : nlohmann::json::parse(text);
    for (const auto& [setting, value] : choices) {
        table["architectures"][architecture][setting][problem_class] = value;
    }
    write_whole_file(path, table.dump(2) + '\n');
}

}  // namespace rukh::bench
