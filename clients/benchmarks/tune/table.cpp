#include "benchmarks/tune/table.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "benchmarks/output_file.hpp"
#include "common/device.hpp"

namespace rukh::bench {
namespace {

nlohmann::json empty_table() {
    return {{"format", 1}, {"architectures", nlohmann::json::object()}};
}

/// The library judges whether a file is a table.
nlohmann::json table_in(rocsparse_handle handle, const std::filesystem::path& path) {
    constexpr size_t kMaxTableBytes = 1 << 20;
    if (!std::filesystem::is_regular_file(path)) {
        return empty_table();
    }
    std::string text(kMaxTableBytes + 1, '\0');
    text.resize(std::ifstream(path).read(text.data(), std::ssize(text)).gcount());
    const bool is_table = rukh_set_tuning(handle, text.c_str()) == rocsparse_status_success;
    return is_table ? nlohmann::json::parse(text) : empty_table();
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

void save_table(rocsparse_handle handle, const std::filesystem::path& path,
                const std::string& architecture, const std::map<std::string, Choices>& by_class) {
    nlohmann::json table = table_in(handle, path);
    for (const auto& [problem_class, choices] : by_class) {
        for (const auto& [setting, value] : choices) {
            table["architectures"][architecture][setting][problem_class] = value;
        }
    }
    write_whole_file(path, table.dump(2) + '\n');
}

}  // namespace rukh::bench
